"""Stepping through a recorded game."""

from bisect import bisect_left, bisect_right
from functools import partial

from msgspec.structs import replace

from whomp.core.packing import unpack_state
from whomp.saves.settings import Pace
from whomp.tui.client.lines import Keys, Line, bar, bold, dim, line
from whomp.tui.client.model.board import BoardSession, Change
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.commands import Scope, resolve
from whomp.tui.client.model.pages import PageAction, Work
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import OpenReplay, PlayOn, ReplayPosition, Seek
from whomp.tui.protocol.updates import Update

_AUTOPLAY_SECONDS = {"instant": 0.05, "fast": 0.15, "normal": 0.4, "slow": 1.0}


class Replay(BoardSession):
    def __init__(self, client: Client, game: Update) -> None:
        super().__init__(client, game)
        scene = self.scene
        self.last_state = scene.state
        self.request: OpenReplay | None = None  # which opened it
        self.whole_game = game
        self.reviewed_seat: int | None = None  # once another than the first has been chosen
        self.back: Work | None = None  # to the review, if that led here
        self.steps = range(len(scene.steps))  # those that it plays
        first = 0 if scene.from_position else 1  # before the deal there is nothing to see
        rounds = {scene.turn_began(start).round: start + 1 for start in reversed(scene.turn_starts)}
        self.stops = {
            # Steps with no events change nothing that can be seen, so they are passed over.
            "action": [first, *(n for n, events in enumerate(scene.steps, 1) if events)],
            "turn": [first, *(start + 1 for start in scene.turn_starts)],
            "round": [first, *sorted(rounds.values())],
            "game": [first],
        }

    @property
    def scopes(self) -> list[Scope]:
        return ["board", "replay"]

    @property
    def address(self) -> dict[str, str]:
        if (request := self.request) is None:
            return {}
        return {"result": request.result, "save": request.file, "step": str(self.scene.shown)}

    @property
    def pace(self) -> Pace:
        return self.client.settings.pace

    async def go_to(self, step: int) -> None:
        self._show(await self.call(Seek(step)))

    def _show(self, moment: ReplayPosition) -> None:
        self.scene.shown = moment.step
        self.scene.state = unpack_state(self.scene.game, moment.state)
        self.position_changed()

    async def advance(self) -> None:
        """Play out the next notable move, or stop if there is none."""
        scene, here, last = self.scene, self.scene.shown, self.steps.stop
        # A move that today's rules refuse cannot be shown: go on to the next that can.
        for step in range(here + 1, last + 1):
            is_notable = step == last or any(event.notable for event in scene.steps[step - 1])
            if is_notable and (moment := await self.call(Seek(step))).step > here:
                happened = partial(scene.events, here, moment.step)
                self.changes.append(Change(happened, partial(self._show, moment), self.pace))
                return
        self.autoplay_seconds = None

    def badges(self) -> Line:
        done = (self.scene.shown - self.steps.start) / len(self.steps) if self.steps else 1
        return line(bar(done, 1, 12, "accent"), dim(f" {done:4.0%}"))

    def prompt(self) -> tuple[Line, Keys]:
        keys = [("left", ""), ("right", "step"), ("up", ""), ("down", "turn")]
        keys += [("space", "stop" if self.autoplay_seconds else "play")]
        keys += [*self.keys_for("playon", "review"), ("[", ""), ("]", "round")]
        return [bold("Replay")], keys

    async def press(self, key: str) -> bool:
        if key != "space":
            self.autoplay_seconds = None
        return await super().press(key)

    async def run(self, word: str) -> None:
        if word != "autoplay":
            self.autoplay_seconds = None
        await super().run(word)


class Rewatch(Replay):
    """Plays the turns since the player's last once more, until they end or a key is pressed."""

    @property
    def scopes(self) -> list[Scope]:
        return []

    @property
    def pace(self) -> Pace:
        """The player's pace, but "fast" in place of "instant", so there is something to see."""
        return "fast" if super().pace == "instant" else super().pace

    async def advance(self) -> None:
        await super().advance()
        if self.autoplay_seconds is None:
            self.client.close(self)

    def prompt(self) -> tuple[Line, Keys]:
        return [bold("Since your last turn, again")], [("escape", "stop")]

    async def press(self, key: str) -> bool:
        self.client.close(self)
        return True

    async def run(self, word: str) -> None:
        self.client.close(self)


async def open_replay(client: Client, request: OpenReplay, review: bool = False) -> None:
    (await show_replay(client, await client.call(request), review)).request = request


async def show_replay(client: Client, game: Update, review: bool = False) -> Replay:
    replay = Replay(client, game)
    if review:
        replay.permissions.require(Right.REVIEW)
    else:
        await seek(replay, "game", -1)
    if isinstance(client.board, Replay):  # the server keeps only one
        client.close(client.board)
    client.show(replay)
    if review:
        await resolve("review.open_review")(replay)
    return replay


async def watch_again(table: BoardSession) -> None:
    if not (steps := table.pictures.news.steps):
        raise Refused("nobody has played since your last turn")
    game, seats = await table.call(OpenReplay()), table.scene.status.seats
    # With the table's own seats, the news is addressed to the same player.
    again = Rewatch(table.client, replace(game, status=replace(game.status, seats=seats)))
    again.steps = steps
    await again.go_to(steps.start + 1)
    await autoplay(again)
    table.client.show(again)


async def seek(replay: Replay, stride: str, direction: int) -> None:
    stops, here = replay.stops[stride], replay.scene.shown
    if direction < 0:
        await replay.go_to(stops[max(0, bisect_left(stops, here) - 1)])
        return
    # A move that today's rules refuse cannot be shown: go on to the next that can.
    for stop in (*stops[bisect_right(stops, here) :], len(replay.scene.steps)):
        await replay.go_to(stop)
        if replay.scene.shown > here:
            break


async def autoplay(replay: Replay) -> None:
    replay.autoplay_seconds = None if replay.autoplay_seconds else _AUTOPLAY_SECONDS[replay.pace]


async def play_on(replay: Replay) -> None:
    async def ask_to_play_on(confirmed: bool) -> None:
        await replay.call(PlayOn(replay.scene.shown, confirmed))

    start = partial(replay.client.confirm_if_costly, "Play on from here", "Play on", ask_to_play_on)
    text = "Start a new game from here, with fresh dice? The original keeps its moves."
    replay.client.offer("Play on from here", [PageAction("Play on", start, "y")], text)


async def leave(replay: Replay) -> None:
    if replay.back:
        await replay.back()
    else:
        replay.client.close(replay)
