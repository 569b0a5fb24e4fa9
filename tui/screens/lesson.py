"""A lesson: the real board and rules, with a script in place of the host."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec

from whomp.core.game import Event
from whomp.core.registry import Setup, new_game
from whomp.tui.games.presenter import Lesson
from whomp.tui.games.registry import PRESENTERS
from whomp.tui.host import messages as m
from whomp.tui.host.link import Link
from whomp.tui.host.room import Refused
from whomp.tui.lines import Line, Span, line, wrap
from whomp.tui.screens.board import BoardPage
from whomp.tui.screens.commands import Commands
from whomp.tui.screens.page import Page
from whomp.tui.widgets.dialogs import Dialog, Menu
from whomp.tui.widgets.form import Row
from whomp.tui.widgets.manual import rules_reader

_SEATS = (m.SeatInfo("Red", mine=True), m.SeatInfo("Blue", "Tutor"))


def learning_rows(page: Page) -> list[Row]:
    rows = []
    for name, presenter in PRESENTERS.items():
        lesson = partial(_open_lesson, page, name)
        rows.append(Row(f"{name.title()}: a five-minute lesson", lesson, help=presenter.blurb))
    for name, presenter in PRESENTERS.items():
        reading = partial(page.ask, rules_reader(presenter))
        rows.append(Row(f"{name.title()}: the full rules", reading, help=presenter.blurb))
    return rows


async def _open_lesson(page: Page, name: str) -> None:
    await page.app.push_screen(LessonPage(Tutor(name, PRESENTERS[name].lesson)))


class Tutor(Link):
    """Accepts the move that the lesson asks for, and answers with the scripted dice."""

    def __init__(self, name: str, lesson: Lesson) -> None:
        super().__init__()
        self.lesson, self.stage = lesson, 0
        self._game = new_game(name, len(_SEATS), rules=lesson.rules)
        self._state = self._game.start()
        self._steps: list[list[Event]] = []
        self._wanted = list(lesson.stages[0].moves)
        self._play(lesson.opening)

    def _play(self, moves: Sequence[str]) -> None:
        for move in moves:
            action = self._game.parse(move, self._state)
            self._game.check(self._state, action)
            self._steps.append([])
            self._game.apply(self._state, action, self._steps[-1])

    def update(self) -> m.Update:
        game, status = self._game, m.Status(_SEATS, viewer=0, deciding=not self._state.over)
        steps = [[game.redact_event(event, 0) for event in step] for step in self._steps]
        state, events = msgspec.to_builtins((game.redact(self._state, 0), steps))
        return m.Update(len(steps), status, state, 0, events, setup=Setup.of(game))

    async def call(self, request: m.Request[m.R]) -> m.R:
        answer: Any = None
        if isinstance(request, m.Hint):
            answer = self._wanted[:]
        elif isinstance(request, m.Submit):
            self._accept(request.moves)
        else:
            raise Refused("that is for real games; the lesson keeps to its script")
        return answer  # type: ignore[no-any-return]

    def _accept(self, moves: Sequence[str]) -> None:
        actions = [self._game.parse(move, self._state) for move in moves]
        self._game.check(self._state, actions[0])
        if list(map(self._game.format, actions)) != self._wanted[: len(moves)]:
            raise Refused("that is legal, but the lesson needs another move: h shows it")
        self._play(moves)
        del self._wanted[: len(moves)]
        if not self._wanted:
            self._play(self.lesson.stages[self.stage].then)
            self.stage += 1
            self._wanted = [
                move for stage in self.lesson.stages[self.stage :][:1] for move in stage.moves
            ]
        self.on_update(self.update())


class _LessonCommands(Commands):
    def rows(self) -> list[Row]:
        useful = [row for row in super().rows() if row.key in "h:v/"]
        return [*useful, Row("Leave the lesson", self._page.whomp.back, key="q")]


class LessonPage(BoardPage):
    def __init__(self, tutor: Tutor) -> None:
        self._tutor = tutor
        super().__init__(tutor, tutor.update())
        self.commands = _LessonCommands(self)
        tutor.on_update = self.take

    def split_below(self, army_width: int, top: int, width: int, height: int) -> None:
        super().split_below(army_width if height > 3 else 0, top, width, height)

    def lay_out(self, width: int, height: int) -> None:
        super().lay_out(width, height)
        self.diary.title = self.diary.title and "Lesson"

    def log_must_show(self) -> bool:
        return True

    def log_lines(self, width: int, height: int) -> Sequence[Line]:
        stages, stage = self._tutor.lesson.stages, self._tutor.stage
        if stage == len(stages):
            return super().log_lines(width, height)
        count = Span(f"{stage + 1}/{len(stages)} ", "title")
        rows = wrap(line(count, stages[stage].text), width)
        if height < len(rows) + 3:
            return rows
        return [*rows, [], *super().log_lines(width, height - len(rows) - 1)]

    def ending(self) -> Dialog:
        farewell = [line(self._tutor.lesson.farewell)]
        return Menu("Lesson complete", lambda: [Row("Back to the menu", self.whomp.back)], farewell)
