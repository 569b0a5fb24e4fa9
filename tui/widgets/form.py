"""A list of rows to choose from or to set: every menu and settings screen is one."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rich.cells import cell_len

from whomp.tui.lines import Line, Span, cell, dim, fit, line, wrap

Result = Awaitable[object] | None
T = TypeVar("T")


@dataclass
class Row:
    label: str
    choose: Callable[[], Result] | None = None
    value: str | Line = ""
    change: Callable[[int], Result] | None = None  # by one step, either way
    help: str = ""
    key: str = ""

    @property
    def live(self) -> bool:
        return bool(self.choose or self.change)


def cycled(values: Sequence[T], current: T, step: int) -> T:
    return values[(values.index(current) + step) % len(values)] if current in values else values[0]


async def settle(result: Result) -> None:
    if result is not None:
        await result


class Form:
    """`rows` is called afresh for every key and every drawing, so it is never out of date."""

    def __init__(self, rows: Callable[[], Sequence[Row]], *, help_rows: int = 0) -> None:
        self._rows, self._help_rows = rows, help_rows
        self.index = 0
        self._top = 0

    def _settled(self) -> Sequence[Row]:
        rows = self._rows()
        self.index = max(0, min(self.index, len(rows) - 1))
        live = [index for index, row in enumerate(rows) if row.live]
        self.index = next((index for index in live if index >= self.index), max(live, default=0))
        return rows

    @property
    def height(self) -> int:
        return len(self._rows()) + self._help_rows

    def lines(self, width: int, height: int) -> list[Line]:
        rows, room = self._settled(), max(1, height - self._help_rows)
        self._top = max(0, min(max(self._top, self.index - room + 1), self.index, len(rows) - room))
        shown = list(enumerate(rows))[self._top : self._top + room]
        label_width = max((cell_len(row.label) for _, row in shown if row.value), default=0)
        keyed = any(row.key for _, row in shown)
        lines = [self._line(index, row, label_width, keyed, width) for index, row in shown]
        if self._top + room < len(rows):
            lines[-1] = line(fit(lines[-1], width - 1), Span("↓", "key", "down"))
        if self._help_rows and rows:
            lines += [[]] * (room - len(lines) + 1)
            lines += wrap([dim(" " + rows[self.index].help)], width, 1)[: self._help_rows - 1]
        return lines

    def _line(self, index: int, row: Row, label_width: int, keyed: bool, width: int) -> Line:
        if not row.live:
            return [dim(" " + row.label)]
        here, click = index == self.index, f"row:{index}"
        text = cell(row.label, label_width) if row.value else row.label
        spans = line(
            Span("▸" if here else " ", "accent"),
            Span(f"{row.key:1} " * keyed, "key"),
            Span(f" {text} ", "chosen" if here else ""),
            " ",
        )
        value = (
            [Span(row.value, "bold" if row.change else "dim")]
            if isinstance(row.value, str)
            else row.value
        )
        if row.change:
            role = "key" if here else "frame"
            value = line(
                Span("‹ ", role, f"less:{index}"), value, Span(" ›", role, f"more:{index}")
            )
        return [span._replace(key=span.key or click) for span in fit(spans + value, width - 1)]

    async def press(self, key: str) -> bool:
        rows = self._settled()
        live = [index for index, row in enumerate(rows) if row.live]
        if not live:
            return False
        kind, _, number = key.partition(":")
        if kind in ("row", "less", "more") and number.isdigit() and int(number) in live:
            self.index, key = int(number), {"row": "enter", "less": "left", "more": "right"}[kind]
        for index in live:
            if rows[index].key == key:
                self.index, key = index, "enter"
                break
        row, at = rows[self.index], live.index(self.index)
        jumps = {"pageup": at - 10, "pagedown": at + 10, "home": 0, "end": len(live)}
        if key in ("up", "down", "tab", "shift+tab"):
            self.index = cycled(live, self.index, 1 if key in ("down", "tab") else -1)
        elif key in jumps:
            self.index = live[max(0, min(jumps[key], len(live) - 1))]
        elif key in ("enter", "space") and row.choose:
            await settle(row.choose())
        elif key in ("left", "right", "enter", "space") and row.change:
            await settle(row.change(-1 if key == "left" else 1))
        else:
            return False
        return True
