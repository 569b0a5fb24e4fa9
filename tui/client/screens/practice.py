"""The board screens for a lesson, for a puzzle, and for trying a turn from a review again."""

from itertools import pairwise

from textual.binding import Binding

from whomp.core.registry import GAMES
from whomp.tui.client.dialogs.base import ChoiceDialog, ConfirmDialog
from whomp.tui.client.games.offered_table import fetch_solo_summary, start_quick_game
from whomp.tui.client.games.presenter import Marks
from whomp.tui.client.games.puzzle_words import puzzle_lines
from whomp.tui.client.games.review import comparison_in_words
from whomp.tui.client.lines import Keys, Line, Span, dim, line
from whomp.tui.client.map.picture import Arrow
from whomp.tui.client.screens.board import BoardScreen
from whomp.tui.client.screens.replay import ReplayScreen
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.choices import Choice
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol import solo
from whomp.tui.protocol.updates import PuzzleStatus, Update

_START_AGAIN = Binding("r", "start_again", "Start again")
_PUZZLE_COMMANDS = [
    _START_AGAIN,
    Binding("a", "answer", "See the answer, which counts as a miss"),
    Binding("w", "other_game", "Switch to the other game's puzzles"),
]


class LessonScreen(BoardScreen):
    def instruction(self) -> list[Line]:
        if (lesson := self.scene.status.lesson) is None or self.scene.state.over:
            return []
        return [line(Span(f"{lesson.stage}/{lesson.stages} ", "title"), lesson.text)]

    def game_over_dialog(self) -> ChoiceDialog[str]:
        assert self.scene.status.lesson
        choices = [
            Choice("Play a real game, against rivals of your level", "first_game", "p"),
            Choice("Try a puzzle", "puzzle", "z"),
            Choice("Back to the menu", "leave", "q"),
        ]
        return ChoiceDialog("Lesson complete", choices, [line(self.scene.status.lesson.text)])

    async def show_result(self) -> None:
        if self.scene.state.over:
            self.session.has_had_lesson = True
        await super().show_result()

    async def action_first_game(self) -> None:
        summary = await fetch_solo_summary(self.link)
        await start_quick_game(self.session, None, summary, self.scene.game.name)

    async def action_puzzle(self) -> None:
        await self.link.call(solo.StartPuzzle(self.scene.game.name))


class PuzzleScreen(BoardScreen):
    BINDINGS = [*_PUZZLE_COMMANDS]
    more_commands = _PUZZLE_COMMANDS

    @property
    def _puzzle(self) -> PuzzleStatus:
        assert self.scene.status.puzzle
        return self.scene.status.puzzle

    def instruction(self) -> list[Line]:
        return puzzle_lines(self.scene, self._puzzle)

    def marks(self) -> Marks:
        if verdict := self._puzzle.verdict:
            arrows = [Arrow(*step, "chosen") for step in pairwise(verdict.way)]
            return Marks(targets=dict.fromkeys(verdict.way, ""), arrows=arrows)
        marks = super().marks()
        marks.targets = dict.fromkeys(self._puzzle.about, "!") | marks.targets
        return marks

    def prompt(self) -> tuple[Line, Keys]:
        if (verdict := self._puzzle.verdict) is None:
            return super().prompt()
        again = [] if verdict.solved else [("r", "try again"), ("a", "answer")]
        return [], [
            *again,
            ("enter", "next"),
            ("v", "the moves"),
            ("w", self._other_game.title()),
            ("q", "leave"),
        ]

    @property
    def _other_game(self) -> str:
        games = list(GAMES)
        return games[(games.index(self.scene.game.name) + 1) % len(games)]

    async def show_result(self) -> None:
        """Show no game-over dialog, as the puzzle's verdict is result enough."""

    async def action_go_on(self) -> None:
        if self._puzzle.verdict:
            await self.link.call(solo.StartPuzzle(self.scene.game.name))

    async def action_start_again(self) -> None:
        await self.link.call(solo.StartPuzzle(id=self._puzzle.id))

    async def action_answer(self) -> None:
        request = solo.StartPuzzle(id=self._puzzle.id, with_answer=True)
        if self._puzzle.verdict or self._puzzle.was_helped:
            await self.link.call(request)
        else:
            cost = ", and lowers your puzzle rating" if self._puzzle.is_first_try else ""
            dialog = ConfirmDialog("Give up", f"That counts as a miss{cost}.", "Show the answer")
            await self.open_dialog(dialog, lambda _: self.link.call(request))

    async def action_other_game(self) -> None:
        await self.link.call(solo.StartPuzzle(self._other_game))


class RetryScreen(BoardScreen):
    BINDINGS = [_START_AGAIN]
    more_commands = (_START_AGAIN,)

    def __init__(self, session: Session, first: Update) -> None:
        super().__init__(session, first)
        assert first.status.retry
        self._turn = first.status.retry
        self._compared: Line = []

    @property
    def _is_done(self) -> bool:
        return bool(self.scene.status.retry and self.scene.status.retry.is_done)

    def instruction(self) -> list[Line]:
        asked = (
            f"Play your turn of round {self._turn.round} again. When it ends, both are compared."
        )
        return [self._compared or line(Span("Second try. ", "title"), asked)]

    def prompt(self) -> tuple[Line, Keys]:
        if self._is_done:
            return [], [("enter", "back to the review"), ("r", "try again"), ("q", "leave")]
        return super().prompt()

    async def show_result(self) -> None:
        if self._is_done and not self._compared:
            self._compared = [dim("Comparing…")]
            self.redraw()
            self.run_worker(self._compare())

    async def _compare(self) -> None:
        with self.refusals_shown():
            self._compared = comparison_in_words(await self.link.call(solo.CompareTries()))
            self.redraw()

    async def action_go_on(self) -> None:
        if self._is_done:
            game = await self.link.call(ask.OpenReplay(again=True))
            await self.link.call(ask.Leave())
            await self.app.switch_screen(ReplayScreen(self.session, game, review=True))

    async def action_start_again(self) -> None:
        await self.link.call(solo.RetryTurn(self._turn.step))


def board_screen(session: Session, first: Update) -> BoardScreen:
    if first.status.lesson:
        return LessonScreen(session, first)
    if first.status.puzzle:
        return PuzzleScreen(session, first)
    return (RetryScreen if first.status.retry else BoardScreen)(session, first)
