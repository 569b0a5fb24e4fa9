"""Stepping through a game, on the same panes."""

from bisect import bisect_left, bisect_right

from textual import events
from textual.binding import Binding

from whomp.tui.client.dialogs.base import ChoiceDialog, ConfirmDialog
from whomp.tui.client.dialogs.review import ReviewDialog
from whomp.tui.client.games.presenter import Marks
from whomp.tui.client.games.review import Finding, GameReview
from whomp.tui.client.lines import Span, bold, line
from whomp.tui.client.screens.panes import VIEW_COMMANDS
from whomp.tui.client.screens.stepping import SteppingScreen
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.choices import Choice
from whomp.tui.client.widgets.map_pane import MapPane
from whomp.tui.protocol.errors import Unconfirmed
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import PlayOn
from whomp.tui.protocol.updates import Update

_COMMANDS = [
    Binding("right", "seek_forward('action')", "One action on; ← goes back"),
    Binding("down", "seek_forward('turn')", "One turn on; ↑ goes back"),
    Binding("]", "seek_forward('round')", "One round on; [ goes back"),
    Binding("end", "seek_forward('game')", "The end; home is the start"),
    Binding("p", "play_on", "Play on from here, as a new game with fresh dice"),
    Binding("r", "review", "Review a finished game"),
]


class ReplayScreen(SteppingScreen):
    BINDINGS = [
        *_COMMANDS,
        ("left", "seek_back('action')"),
        ("up", "seek_back('turn')"),
        ("pageup,[", "seek_back('round')"),
        ("pagedown", "seek_forward('round')"),
        ("home", "seek_back('game')"),
        ("?", "help"),
        ("escape,backspace,q", "app.back"),
    ]

    def __init__(self, session: Session, game: Update, review: bool = False) -> None:
        super().__init__(session, game)
        scene, self._playing, self._review_at_once = self.scene, False, review
        self._review = GameReview(self.presenter, self.link) if scene.state.over else None
        first = 0 if scene.from_position else 1  # before the deal there is nothing to see
        rounds = {scene.turn_began(start).round: start + 1 for start in reversed(scene.turn_starts)}
        self._stops = {
            # Steps with no events change nothing that can be seen, so they are passed over.
            "action": [first, *(n for n, events in enumerate(scene.steps, 1) if events)],
            "turn": [first, *(start + 1 for start in scene.turn_starts)],
            "round": [first, *sorted(rounds.values())],
            "game": [first],
        }

    async def on_mount(self) -> None:
        self._autoplay = self.set_interval(self.autoplay_seconds, self._advance, pause=True)
        if self._review_at_once:
            self.app.call_next(self.run_action, "review")
        else:
            await self.action_seek_back("game")

    def redraw(self) -> None:
        self.draw_panes(
            Marks(), self.latest_roll(), self.progress(range(len(self.scene.steps))), None
        )
        keys = [("left", ""), ("right", "step"), ("up", ""), ("down", "turn")]
        keys.append(("space", "stop" if self._playing else "play"))
        allows = self.scene.status.permissions.allows
        offered = {Right.PLAY_ON: ("p", "play on"), Right.REVIEW: ("r", "review")}
        keys += [key for right, key in offered.items() if allows(right)]
        keys += [("[", ""), ("]", "round")]
        self.prompt_bar.prompt = [bold("Replay")], keys, [("q", "back"), ("?", "help")]

    def on_key(self, event: events.Key) -> None:
        self.message = []
        self._set_playing(event.key == "space" and not self._playing)

    def on_map_pane_pointed(self, event: MapPane.Pointed) -> None:
        self.move_cursor(event.land, by_mouse=not event.clicked)

    def _set_playing(self, playing: bool) -> None:
        self._playing = playing
        self._autoplay.resume() if playing else self._autoplay.pause()
        self.redraw()

    async def _advance(self) -> None:
        if not await self.play_next(len(self.scene.steps)):
            self._set_playing(False)

    async def action_seek_back(self, stride: str) -> None:
        stops = self._stops[stride]
        await self.seek(stops[max(0, bisect_left(stops, self.scene.shown) - 1)])

    async def action_seek_forward(self, stride: str) -> None:
        stops, here = self._stops[stride], self.scene.shown
        # A move that today's rules refuse cannot be shown: go on to the next that can.
        for stop in (*stops[bisect_right(stops, here) :], len(self.scene.steps)):
            await self.seek(stop)
            if self.scene.shown > here:
                break

    async def action_help(self) -> None:
        keys = [("space", "play by itself, or stop")]
        await self.show_help(keys, [*_COMMANDS, *VIEW_COMMANDS], keys_first=True)

    async def action_play_on(self) -> None:
        self.scene.status.permissions.require(Right.PLAY_ON)
        text = line("Start a new game from here, with fresh dice? The original keeps its moves.")
        choice = Choice("Play on", PlayOn(self.scene.shown), "y")
        await self.open_dialog(ChoiceDialog("Play on from here", [choice], [text]), self._play_on)

    async def _play_on(self, request: PlayOn) -> None:
        try:
            await self.link.call(request)
        except Unconfirmed as cost:
            dialog = ConfirmDialog("Play on from here", str(cost), "Play on")
            await self.open_dialog(dialog, lambda _: self.link.call(PlayOn(request.step, True)))

    async def action_review(self) -> None:
        self.scene.status.permissions.require(Right.REVIEW)
        if self._review:
            await self.open_dialog(
                ReviewDialog(self._review, self.scene.game.players), self._show_finding
            )

    async def _show_finding(self, finding: Finding) -> None:
        self.message = [Span(finding.advice, "accent")] if finding.advice else []
        await self.seek(finding.step)
