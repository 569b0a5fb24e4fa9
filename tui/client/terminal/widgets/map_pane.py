"""The map pane."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.color import BLACK
from textual.containers import Horizontal
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from whomp.tui.client.games.picture import Picture
from whomp.tui.client.terminal.look.look import Look, style
from whomp.tui.client.terminal.map.layout import Cell, Layout, lay_out
from whomp.tui.client.terminal.map.overlays import Window
from whomp.tui.client.terminal.map.painter import Painter

# Textual repaints a changed row from its widget's left edge, so the map is cut into narrow
# widgets: a cursor move then sends a fraction of the bytes.
_BANDS = 8
_MARGIN = 10, 3  # columns and rows kept between the focus and the edge of a scrolling map


class MapPane(Horizontal):
    """A board, centred if it fits, and otherwise scrolled to keep one territory in view."""

    @dataclass
    class Pointed(Message):
        land: int
        clicked: bool

    def __init__(self, look: Look, *, labelled: bool = True) -> None:
        super().__init__()
        self.labelled = labelled  # without labels, any board fits
        self.origin = Offset()  # the cell of the layout at the pane's top left
        self._look, self._scrolled, self._focus, self._lift = look, Offset(), 0, 0
        self._bands = [_Band(self, index) for index in range(_BANDS)]
        self._picture: Picture | None = None
        self._painter: Painter | None = None
        self._painter_for: object = None

    def compose(self) -> ComposeResult:
        yield from self._bands

    @property
    def painter(self) -> Painter | None:
        """The painter for the present board and size, cached as laying a board out is slow."""
        picture, (width, height) = self._picture, self.size
        if picture is None or not width or not height:
            return None
        wanted = picture.board, width, height, 2 if self._look.half_blocks else 1, self.labelled
        if self._painter is None or self._painter_for != wanted:
            self._painter, self._painter_for = Painter(lay_out(*wanted), self._look), wanted
            self._follow(self._painter.layout)
            self._painter.update(picture, Window(*self.origin, *self.size))
        return self._painter

    @property
    def scrolls(self) -> bool:
        layout = self.painter and self.painter.layout
        return bool(layout and (layout.width > self.size.width or layout.height > self.size.height))

    def show(self, picture: Picture | None, focus: int | None = None) -> None:
        """Repaint what changed, with `focus` brought into view."""
        before, self._picture = (self._painter, self.origin, self._picture is None), picture
        if focus is not None:
            self._focus = focus
        painter, changed = self.painter, []
        if picture and painter:
            if focus is not None:
                self._follow(painter.layout)
            changed = painter.update(picture, Window(*self.origin, *self.size))
        if before != (painter, self.origin, picture is None):
            self.on_resize()
        else:
            self._repaint(changed)

    @property
    def edges(self) -> list[int]:
        """The first column of each band, and the width of the pane."""
        width = self.size.width
        return [width * index // _BANDS for index in range(_BANDS + 1)]

    def _repaint(self, cells: Iterable[Cell]) -> None:
        edges, changes = self.edges, defaultdict[int, dict[int, int]](dict)
        for x, y in cells:
            if 0 <= (column := x - self.origin.x) < edges[-1]:
                index, row = bisect_right(edges, column) - 1, y - self.origin.y
                changes[index][row] = max(column - edges[index], changes[index].get(row, 0))
        for index, last_columns in changes.items():
            self._bands[index].repaint(last_columns)

    def on_resize(self) -> None:
        for band in self._bands:
            band.repaint()

    def _follow(self, layout: Layout) -> None:
        starts = []
        for axis, (size, room) in enumerate(
            zip((layout.width, layout.height), self.size, strict=True)
        ):
            start, at = self._scrolled[axis], int(layout.centre(self._focus)[axis])
            if not start + _MARGIN[axis] <= at <= start + room - _MARGIN[axis]:
                start = at - room // 2
            starts.append((size - room) // 2 if size <= room else max(0, min(start, size - room)))
        self._scrolled = Offset(*starts)
        self.origin = self._scrolled + Offset(0, self._lift)

    def lift(self, rows: int) -> None:
        """Draw the board so many rows higher, out from under a panel."""
        if rows != self._lift and (painter := self.painter):
            self._lift = rows
            self._follow(painter.layout)
            self.show(self._picture)
            self.on_resize()

    def rows_of(self, lands: Sequence[int]) -> list[int]:
        """The rows of the pane on which these territories' labels stand while it is not lifted."""
        centres = map(painter.layout.centre, lands) if (painter := self.painter) else ()
        return [int(y) - self._scrolled.y + row for _, y in centres for row in (-1, 0)]

    def next_land(self, land: int, direction: str) -> int:
        return self.painter.layout.steering.step(land, direction) if self.painter else land

    def row(self, y: int, left: int, width: int) -> Strip:
        if not (painter := self.painter):
            return Strip.blank(width, style(None, self._look.surface["background"]))
        left += self.origin.x
        return Strip(painter.row(self.origin.y + y, left, left + width), width)

    def point(self, event: events.MouseEvent, clicked: bool) -> None:
        x, y = event.screen_offset - self.region.offset + self.origin
        if self.painter and self._picture:
            land = self.painter.land_at((x, y)) if clicked else self.painter.layout.land_at(x, y)
            if land is not None and (clicked or land != self._picture.cursor):
                self.post_message(self.Pointed(land, clicked))

    def on_click(self, event: events.Click) -> None:
        self.point(event, clicked=True)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.point(event, clicked=False)

    def on_mouse_scroll_up(self) -> None:
        self.app.simulate_key("up")

    def on_mouse_scroll_down(self) -> None:
        self.app.simulate_key("down")


class _Band(Widget):
    """A vertical slice of the map, with no border or padding.

    It caches its own rows, as Textual's cache costs more than they do.
    """

    def __init__(self, pane: MapPane, index: int) -> None:
        super().__init__()
        self._pane, self._index, self._strips = pane, index, dict[int, Strip]()

    def repaint(self, last_columns: dict[int, int] | None = None) -> None:
        """Repaint each row in `last_columns` up to its column, or everything if that is None."""
        for y in list(self._strips) if last_columns is None else last_columns:
            self._strips.pop(y, None)
        self.refresh(*(Region(0, y, x + 1, 1) for y, x in (last_columns or {}).items()))

    def render_lines(self, crop: Region) -> list[Strip]:
        rows = range(crop.y, crop.bottom)
        if missing := [y for y in rows if y not in self._strips]:
            left, width = self._pane.edges[self._index], self.size.width
            for y in missing:
                strip = self._pane.row(y, left, width)
                for line_filter in self.get_line_filters():
                    strip = strip.apply_filter(line_filter, BLACK)
                self._strips[y] = strip
        return [self._strips[y].crop(crop.x, crop.right) for y in rows]

    def on_resize(self) -> None:
        self.repaint()
