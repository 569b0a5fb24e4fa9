"""The review of a finished game: chances over time, one's mistakes, and one's best turn."""

from collections.abc import Sequence
from functools import partial

from whomp.core.game import State
from whomp.core.packing import unpack_state
from whomp.core.practice.review import Fork, Review, of_teams, shares, turning_points
from whomp.tui.client.games.coaching import chances_of, when_of, why
from whomp.tui.client.games.ending import main_event
from whomp.tui.client.games.registry import presenter_for
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Span, dim, line, text_of
from whomp.tui.client.model.pages import Menu, PageAction
from whomp.tui.client.model.replay import Replay
from whomp.tui.client.model.study import Finding, Study
from whomp.tui.protocol.requests import Seek
from whomp.tui.protocol.solo import GetReview, RetryTurn

_NOT_A_MISTAKE = "This turn is not among your clear mistakes. The dice move the chances too."


class GameReview:
    """A game's review, as far as the server has got with it."""

    def __init__(self, replay: Replay) -> None:
        self.scene, self._replay = replay.scene, replay
        game = self.scene.game
        self.firsts = [team[0] for team in game.teams]  # each has a band of the chart
        self.found = Review(None)
        self.findings: list[Finding] = []  # the mistakes, and then any best turn
        self._starts: dict[int, State] = {}  # of forks, by step

    async def fetch_more(self, seat: int | None) -> None:
        replay, game = self._replay, self.scene.game
        found = await replay.call(GetReview(seat, self.found.progress))
        forks = [*found.mistakes, *filter(None, [found.best])]
        for fork in forks:
            if fork.step not in self._starts:
                moment = await replay.call(Seek(fork.step))
                self._starts[fork.step] = unpack_state(game, moment.state)
        self.found, self.findings = found, [*map(self._finding, range(len(forks)), forks)]

    def _finding(self, place: int, fork: Fork) -> Finding:
        start, title = self._starts[fork.step], f"Mistake {place + 1}"
        said = why(self._replay.presenter, start, fork)
        return Finding(title if fork.cost > 0 else "Best turn", fork, start, said)

    def chances(self) -> list[Sequence[float]]:
        """Return each player's chance as each turn starts, and last at the end."""
        game, chances = self.scene.game, list(self.found.chances)
        result = of_teams(game, shares(self._replay.last_state, game.players))
        last = chances[-1:] if self.scene.ended_early else [result]  # no turn caused it
        return chances + last if chances else []

    def marks(self) -> dict[int, str]:
        """Return the key of each finding, by the place in `chances` at which its turn is over."""
        return {
            sum(start <= each.fork.step for start in self.found.starts): _key_of(each)
            for each in self.findings
        }


def _key_of(finding: Finding) -> str:
    return finding.title[-1] if finding.fork.cost > 0 else "b"


async def open_review(replay: Replay, first_entry: int = 0) -> None:
    client, review = replay.client, GameReview(replay)
    replay.back = None  # so that closing the review and then the replay leaves for good
    side = "team" if replay.scene.game.has_teams else "player"

    async def page() -> Menu:
        return Menu(
            title=f"Review: each {side}'s chance of winning",
            figure=review,
            entries=_entries(replay, review),
            first_entry=first_entry,
            actions=_other_seats(replay, review),
            is_dialog=True,
        )

    async def work() -> None:
        while not review.found.is_done and opened in client.pages:
            await review.fetch_more(replay.reviewed_seat)
            opened.page = await page()
            client.on_change()

    await client.open(page)
    opened = client.pages[-1]
    client.spawn(work())


def _other_seats(replay: Replay, review: GameReview) -> list[PageAction]:
    """Where several people shared the keyboard, offer the next one's review."""
    scene, seat = replay.scene, review.found.seat
    if seat is None or len(own := review.found.seats) < 2 or seat not in own:
        return []

    async def switch() -> None:
        replay.reviewed_seat = following
        await open_review(replay)

    following = own[(own.index(seat) + 1) % len(own)]
    return [PageAction(f"switch to {scene.name(following)}", switch, "w")]


def _entries(replay: Replay, review: GameReview) -> list[PageAction]:
    found, entries = review.found, list[PageAction]()
    if found.seat is not None and (found.accuracy is not None or review.findings):
        accuracy = "" if found.accuracy is None else f": accuracy {found.accuracy:.0f}%"
        none = (
            ". No mistake made a clear difference" if found.is_done and not found.mistakes else ""
        )
        entries.append(PageAction(f"{replay.scene.name(found.seat)}{accuracy}{none}"))
    entries += [_entry(replay, review, place) for place in range(len(review.findings))]
    if found.is_done and (points := _turning_points(replay, review)):
        entries += [PageAction("Turning points, by the chart's rougher estimate"), *points]
    return entries


def _entry(replay: Replay, review: GameReview, place: int) -> PageAction:
    finding = review.findings[place]
    fork, names = finding.fork, replay.presenter.mistake_names

    async def study() -> None:
        back = partial(open_review, replay)
        replay.client.show(Study(replay, review.findings, place, back))

    kind = Span(names[fork.kind], "warn") if fork.cost > 0 else Span("your best turn", "good")
    note = line(kind, dim(f": {chances_of(fork)}"))
    again = PageAction("try it again", partial(replay.call, RetryTurn(fork.step)), "t")
    return PageAction(when_of(fork), study, _key_of(finding), note, finding.why, [again])


def _turning_points(replay: Replay, review: GameReview) -> list[PageAction]:
    scene, chances, entries = replay.scene, review.chances(), []
    whole_game = presenter_for(Scene[State](replay.whole_game))

    async def show_turn(step: int) -> None:
        replay.back = partial(open_review, replay)
        await replay.go_to(step)

    for number, seat in turning_points(chances):
        step = review.found.starts[number]
        began = scene.turn_began(step - 1) if step - 1 in scene.turn_starts else None
        label = f"Round {began.round}, {scene.name(began.side)}'s turn" if began else "First turn"
        shift = f" from {chances[number][seat]:.0%} to {chances[number + 1][seat]:.0%}"
        is_own_loss = (
            began and began.side == review.found.seat and scene.game.are_hostile(began.side, seat)
        )
        said = _NOT_A_MISTAKE if is_own_loss and number + 1 not in review.marks() else ""
        if began and (event := main_event(whole_game, step - 1, began.side)):
            said = f"{text_of(event[0])} {said}".strip()
        note = line(scene.team(seat), shift)
        entries.append(PageAction(label, partial(show_turn, step), note=note, help=said))
    return entries
