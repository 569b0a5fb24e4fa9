"""The review of a finished game: chances over time, turning points, and one's own turns."""

from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

import msgspec

from whomp.ai.mcts import shares
from whomp.ai.review import TurnReview
from whomp.core.errors import WhompError
from whomp.tui.host import messages as m
from whomp.tui.lines import Line, Span, buttons, cell, dim, line
from whomp.tui.widgets.dialogs import Dialog
from whomp.tui.widgets.form import Form, Row

if TYPE_CHECKING:
    from whomp.tui.screens.replay import ReplayPage

_BARS = " ▁▂▃▄▅▆▇█"
_TURNING_POINTS, _SWING = 3, 0.05
_NOTICEABLE = 0.02  # a smaller change in the chance of winning is within the estimate's noise


def _change(label: str, change: float) -> Span:
    role = "dim" if abs(change) < _NOTICEABLE else "good" if change > 0 else "warn"
    return Span(f"{label} {round(change * 100):+3d}  ", role)


class Review(Dialog):
    title = "Review: each player's chance of winning"
    width = 110

    def __init__(self, page: "ReplayPage") -> None:
        self._page, self._scene = page, page.scene
        self._starts = [start + 1 for start in page.scene.turn_starts]
        self._turns: list[TurnReview] = []
        self._advice: dict[int, str] = {}
        self._result: list[list[float]] = []
        self._rows: list[Row] = []
        self._form = Form(lambda: self._rows, help_rows=3)
        page.run_worker(self._work)  # type: ignore[arg-type]

    async def _position(self, step: int) -> object:
        _, state = await self._page.whomp.link.call(m.Seek(step))
        return msgspec.convert(state, self._scene.game.state_type)

    async def _work(self) -> None:
        page, game = self._page, self._scene.game
        try:
            for number, start in enumerate(self._starts):
                turn = await page.whomp.link.call(m.ReviewTurn(start))
                if turn.instead and turn.choices < -_NOTICEABLE:
                    state = await self._position(start + turn.worst_at)
                    advice = page.presenter.advise(
                        state, [game.parse(move, state) for move in turn.instead]
                    )
                    self._advice[number] = f"The bot would {advice.words}: {advice.reason}."
                self._turns.append(turn)
                page.refresh_page()
            self._result = [shares(await self._position(len(self._scene.steps)), game.players)]  # type: ignore[arg-type]
            self._rows = [*self._turning_points(), *self._own_turns()]
        except WhompError as error:
            self.close()
            page.say(str(error))
        page.refresh_page()

    @property
    def _chances(self) -> list[list[float]]:
        return [turn.chances for turn in self._turns] + self._result

    def _label(self, number: int) -> str:
        began = self._scene.turn_began(self._starts[number] - 1)
        return f"Round {began.round}, {self._scene.name(began.side)}"

    async def _go_to(self, step: int, remark: str) -> None:
        self.close()
        await self._page.seek(step)
        self._page.message = [Span(remark, "accent")] if remark else []

    def _swings(self) -> list[tuple[int, int]]:
        """The turns that changed most, in order of play, each with the seat that gained."""
        chances, seats = self._chances, range(self._scene.game.players)
        gains = [
            max((after[seat] - before[seat], number, seat) for seat in seats)
            for number, (before, after) in enumerate(pairwise(chances))
        ]
        biggest = sorted(gains)[-_TURNING_POINTS:]
        clear = [swing for swing in biggest if swing[0] >= _SWING] or biggest[-1:]
        return sorted((number, seat) for _, number, seat in clear)

    def _turning_points(self) -> list[Row]:
        rows, chances = [Row("Turning points")], self._chances
        for key, (number, seat) in enumerate(self._swings(), 1):
            shift = f" from {chances[number][seat]:.0%} to {chances[number + 1][seat]:.0%}"
            go = partial(self._go_to, self._starts[number], "")
            rows.append(
                Row(
                    self._label(number),
                    go,
                    line(self._scene.who(seat), shift),
                    key=str(key),
                    help="Enter goes to the start of this turn.",
                )
            )
        return rows

    def _own_turns(self) -> list[Row]:
        rows = []
        for number, turn in enumerate(self._turns):
            if turn.judged:
                advice = self._advice.get(number, "")
                verdict = (
                    "a costly choice"
                    if advice
                    else "bad dice"
                    if turn.dice < -_NOTICEABLE
                    else "sound"
                )
                go = partial(
                    self._go_to, self._starts[number] + turn.worst_at * bool(advice), advice
                )
                value = line(_change("choices", turn.choices), _change("dice", turn.dice), verdict)
                rows.append(
                    Row(
                        self._label(number),
                        go,
                        value,
                        help=advice or "The bot finds nothing clearly better.",
                    )
                )
        return (
            [Row("Your turns: percentage points won or lost, against the bot's own play"), *rows]
            if rows
            else []
        )

    def _chart(self, width: int, rows_each: int) -> list[Line]:
        scene, chances, span = self._scene, self._chances, len(self._starts) + 1
        columns = [column * span // (width - 15) for column in range(width - 15)]
        lines = []
        for seat in range(scene.game.players):
            heights = [
                max(1, round(chances[n][seat] * 8 * rows_each)) if n < len(chances) else 0
                for n in columns
            ]
            for row in reversed(range(rows_each)):
                bars = "".join(_BARS[max(0, min(8, height - 8 * row))] for height in heights)
                name = (
                    line(" ", scene.chip(seat), " ", cell(scene.name(seat), 9))
                    if not row
                    else line(" " * 14)
                )
                lines.append(line(name, Span(bars, scene.who(seat).role)))
        axis = [" "] * len(columns)
        for key, (number, _) in enumerate(self._swings() if self._result else (), 1):
            axis[min(len(axis) - 1, (2 * number + 2) * len(axis) // (2 * span))] = str(key)
        return [*lines, line(" " * 14, Span("".join(axis), "key"))]

    def lines(self, width: int, height: int) -> list[Line]:
        chart = self._chart(width, max(1, min(4, (height // 2 - 2) // self._scene.game.players)))
        if not self._result:
            done = len(self._turns) * 30 // max(1, len(self._starts))
            bar = line(" Working ", Span("━" * done, "accent"), Span("─" * (30 - done), "frame"))
            return [
                *chart,
                line(bar, dim(f" {len(self._turns)} of {len(self._starts)} turns")),
                line(" ", buttons([("escape", "close")])),
            ]
        rows = self._form.lines(width, min(self._form.height, height - len(chart) - 1))
        return [
            *chart,
            *rows,
            line(" ", buttons([("enter", "see it in the replay"), ("escape", "close")])),
        ]

    async def press(self, key: str) -> None:
        if not await self._form.press(key) and key in ("escape", "backspace", "q", "r"):
            self.close()
