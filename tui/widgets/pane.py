"""A rectangle of styled lines, in which anything with a key can be clicked."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from whomp.tui.lines import Line, Span, fit, line

if TYPE_CHECKING:
    from whomp.tui.app import WhompApp

Draw = Callable[[int, int], Sequence[Line]]


class Pressed(Message):
    """The mouse has done what a key would."""

    def __init__(self, key: str) -> None:
        super().__init__()
        self.key = key


class Placed(Widget):
    """A widget that its page positions by hand."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Placed { position: absolute; width: 0; height: 0; }"
    _place = Region()

    @property
    def whomp(self) -> "WhompApp":
        return cast("WhompApp", self.app)

    def place(self, x: int, y: int, width: int, height: int) -> None:
        region = Region(x, y, max(0, width), max(0, height))
        if region != self._place:
            self._place = region
            self.styles.offset = x, y
            self.styles.width, self.styles.height = region.size


def framed(lines: Sequence[Line], title: str, width: int, height: int, role: str) -> list[Line]:
    heading = [
        Span("─", role),
        Span(f" {title} " if title else "", "title" if role == "accent" else "dim"),
    ]
    used = sum(cell_len(span.text) for span in heading)
    top = fit(line(heading, Span("─" * (width - 2 - used), role)), width - 2)
    body = [*lines, *[[]] * height][: height - 2]
    return [
        line(Span("╭", role), top, Span("╮", role)),
        *(line(Span("│", role), fit(row, width - 2), Span("│", role)) for row in body),
        [Span("╰" + "─" * (width - 2) + "╯", role)],
    ]


class Pane(Placed):
    """Shows what `draw` makes for its size, and repaints only the rows that change."""

    def __init__(self, draw: Draw, *, ground: str = "", wheel: str = "", click: str = "") -> None:
        super().__init__()
        self._draw, self._ground, self._wheel, self._click = draw, ground, wheel, click
        self.title: str | None = None  # set to have a frame
        self._rows: list[Line] = []

    def redraw(self, force: bool = False) -> None:
        width, height = self._place.size
        if width < 3 or not height:
            rows: Sequence[Line] = []
        elif self.title is None:
            rows = self._draw(width, height)
        else:
            rows = framed(self._draw(width - 2, height - 2), self.title, width, height, "frame")
        before, self._rows = (
            self._rows,
            [fit(row, width) for row in [*rows, *[[]] * height][:height]],
        )
        if force or len(before) != height:
            self.refresh()
        elif changed := [
            Region(0, y, width, 1) for y in range(height) if before[y] != self._rows[y]
        ]:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        role, width = self.whomp.look.role, self.size.width
        spans = self._rows[y] if y < len(self._rows) else [Span(" " * width)]
        segments = [Segment(span.text, role(self._ground + span.role)) for span in spans]
        return Strip(segments).adjust_cell_length(width, role(self._ground)).simplify()

    def on_click(self, event: events.Click) -> None:
        key, column = "", 0
        for span in self._rows[event.y] if event.y < len(self._rows) else ():
            column += cell_len(span.text)
            if column > event.x:
                key = span.key
                break
        self._send("escape" if event.button == 3 else key or self._click)

    def on_mouse_scroll_up(self) -> None:
        self._send(self._wheel + "up")

    def on_mouse_scroll_down(self) -> None:
        self._send(self._wheel + "down")

    def _send(self, key: str) -> None:
        if key:
            self.app.post_message(Pressed(key))
