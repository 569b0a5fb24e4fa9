"""A turn from a review on the map, beside another way to play it."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from whomp.core.game import State
from whomp.core.practice.review import Fork
from whomp.tui.client.games.coaching import Way, chances_of, other_way, when_of
from whomp.tui.client.games.presenter import Marks
from whomp.tui.client.lines import Keys, Line, Span, Wordings, capitalised, dim, line
from whomp.tui.client.model.board import BoardSession, Change
from whomp.tui.client.model.commands import Scope
from whomp.tui.client.model.replay import Replay
from whomp.tui.protocol.solo import RetryTurn


class Finding(NamedTuple):
    title: str
    fork: Fork
    start: State
    why: str


class Study(BoardSession):
    def __init__(
        self,
        replay: Replay,
        findings: Sequence[Finding],
        place: int,
        back: Callable[[int], Awaitable[None]],
    ) -> None:
        super().__init__(replay.client, replay.whole_game)
        self.replay, self.findings, self.place, self.back = replay, findings, place, back
        self.finding = finding = findings[place]
        lines = finding.fork.played, finding.fork.other
        self.ways = [Way(self.presenter, finding.start, moves) for moves in lines]
        self.is_other, self.stop = False, 0
        self.show(False, 0)

    @property
    def scopes(self) -> list[Scope]:
        return ["board", "study"]

    @property
    def way(self) -> Way:
        return self.ways[self.is_other]

    def show(self, is_other: bool, stop: int) -> None:
        self.is_other, self.stop = is_other, stop
        count, state = self.way.stops[stop]
        self.scene.imagine(self.finding.fork.step, self.way.steps[:count], state)
        numbered = self._numbered()
        self.move_cursor(next((at for at in numbered if numbered[at] >= stop), self.scene.cursor))
        self.position_changed()

    def _numbered(self) -> dict[int, int]:
        """Return the territories that the way leads to, each with the last stop at it."""
        return {
            land: stop
            for stop in range(1, len(self.way.stops))
            for event in self.way.events(stop - 1, stop)
            if hasattr(event, "side") and (land := getattr(event, "land", None)) is not None
        }

    def marks(self) -> Marks:
        role = "chosen" if self.is_other == (self.finding.fork.cost > 0) else "alarm"
        arrows = self.presenter.trail(self.way.events(0, -1))
        targets = {land: f"»{stop}" for land, stop in self._numbered().items()}
        return Marks(targets=targets, arrows=[arrow._replace(role=role) for arrow in arrows])

    def title_of(self, is_other: bool) -> str:
        return capitalised(other_way(self.finding.fork)) if is_other else "As you played"

    def instruction(self) -> list[Line]:
        fork = self.finding.fork
        title = Span(f"{when_of(fork)}: {chances_of(fork)}. ", "warn" if fork.cost > 0 else "good")
        ways = (
            line(Span(f"{self.title_of(is_other)}: ", "title"), self.ways[is_other].in_words())
            for is_other in (self.is_other, not self.is_other)
        )
        return [line(title, self.finding.why), *ways]

    def brief_instruction(self) -> list[Line]:
        title = Span(f"{self.title_of(self.is_other)}: ", "title")
        places = ", then ".join(map(self.scene.land_name, self._numbered()))
        return [self.instruction()[0], line(title, f"{places}." if places else self.way.in_words())]

    def status(self) -> Wordings:
        if self.stop:
            return [self.way.in_words(self.stop - 1, self.stop)]
        return [line(dim("First: "), self.way.in_words(0, 1)), *super().status()]

    def badges(self) -> Line:
        fork = self.finding.fork
        chance = fork.chance_otherwise if self.is_other else fork.chance_as_played
        return [dim(f"{chance:.0%} to win · {self.stop}/{len(self.way.stops) - 1}")]

    def prompt(self) -> tuple[Line, Keys]:
        other = other_way(self.finding.fork).removeprefix("the ")
        keys = [("w", "your way" if self.is_other else other), ("left", "back"), ("right", "step")]
        more = ["next"] if len(self.findings) > 1 else []
        return [Span(self.title_of(self.is_other), "title")], [*keys, *self.keys_for("try", *more)]


async def step(study: Study, direction: int) -> None:
    stop = max(0, min(study.stop + direction, len(study.way.stops) - 1))
    if stop > study.stop:
        happened, pace = partial(study.way.events, study.stop, stop), study.client.settings.pace
        study.changes.append(Change(happened, partial(study.show, study.is_other, stop), pace))
    else:
        study.show(study.is_other, stop)


async def switch(study: Study) -> None:
    study.show(not study.is_other, 0)


async def try_again(study: Study) -> None:
    await study.call(RetryTurn(study.finding.fork.step))


async def go_on(study: Study) -> None:
    place = (study.place + 1) % len(study.findings)
    study.client.close(study)
    study.client.show(Study(study.replay, study.findings, place, study.back))


async def leave(study: Study) -> None:
    study.client.close(study)
    await study.back(study.place + 1)
