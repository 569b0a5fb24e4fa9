"""The map pane."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from whomp.core.board.model import Board
from whomp.tui.client.look.look import Look, style
from whomp.tui.client.map.layout import lay_out
from whomp.tui.client.map.painter import Arrow, Painter, Tile
from whomp.tui.client.map.steering import step_from

# Textual repaints a changed row from its widget's left edge, so the map is cut into narrow
# widgets: a cursor move then sends a fraction of the bytes.
_BANDS = 8
_MARGIN = 10, 3  # columns and rows kept between the cursor and the edge of a scrolling map


@dataclass(frozen=True)
class Picture:
    board: Board
    tiles: Sequence[Tile]
    arrows: Sequence[Arrow] = ()
    cursor: int | None = None


class MapPane(Horizontal):
    """A board, centred if it fits, and otherwise scrolled to keep the cursor in view."""

    @dataclass
    class Pointed(Message):
        land: int
        clicked: bool

    def __init__(self, look: Look, *, labelled: bool = True) -> None:
        super().__init__()
        self.origin = Offset()  # the cell of the layout at the pane's top left
        self._look, self._labelled = look, labelled
        self._bands = [_Band(self, index) for index in range(_BANDS)]
        self._picture: Picture | None = None
        self._painter: Painter | None = None
        self._painter_for: object = None

    def compose(self) -> ComposeResult:
        yield from self._bands

    @property
    def painter(self) -> Painter | None:
        """For the present board and size. Laying a board out is slow, so it is kept."""
        picture, (width, height) = self._picture, self.size
        if picture is None or not width or not height:
            return None
        if self._painter is None or self._painter_for != (picture.board, width, height):
            depth = 2 if self._look.half_blocks else 1
            layout = lay_out(picture.board, width, height, depth, self._labelled)
            self._painter = Painter(layout, self._look)
            self._painter_for = picture.board, width, height
            self._painter.update(picture.tiles, picture.arrows, picture.cursor)
            self._follow(self._painter, picture.cursor or 0)
        return self._painter

    def show(self, picture: Picture | None, follow: bool = True) -> None:
        """Repaint what changed. With `follow`, bring the cursor into view."""
        before, self._picture = (self._painter, self.origin, self._picture is None), picture
        painter, boxes = self.painter, []
        if picture and painter:
            boxes = painter.update(picture.tiles, picture.arrows, picture.cursor)
            if follow:
                self._follow(painter, picture.cursor or 0)
        changed = [Region.from_corners(*box).translate(-self.origin) for box in boxes]
        if before != (painter, self.origin, picture is None):
            changed = [self.size.region]
        for band in self._bands:
            area = band.area(self.size.width)
            parts = [area.intersection(region) for region in changed if area.overlaps(region)]
            if parts:
                band.refresh(*(part.translate(-area.offset) for part in parts))

    def on_resize(self) -> None:
        for band in self._bands:
            band.refresh()

    def _follow(self, painter: Painter, cursor: int) -> None:
        layout, starts = painter.layout, []
        for axis, (size, room) in enumerate(
            zip((layout.width, layout.height), self.size, strict=True)
        ):
            start, at = self.origin[axis], int(layout.centre(cursor)[axis])
            if not start + _MARGIN[axis] <= at <= start + room - _MARGIN[axis]:
                start = at - room // 2
            starts.append((size - room) // 2 if size <= room else max(0, min(start, size - room)))
        self.origin = Offset(*starts)

    def next_land(self, land: int, direction: str) -> int:
        if not (painter := self.painter):
            return land
        layout = painter.layout
        return step_from([layout.centre(at) for at in range(layout.board.size)], land, direction)

    def is_low(self, land: int) -> bool:
        """Whether a territory is drawn in the lower part of the pane."""
        row = painter.layout.centre(land)[1] - self.origin.y if (painter := self.painter) else 0
        return row > self.size.height * 0.55

    def row(self, y: int, left: int, width: int) -> Strip:
        if not (painter := self.painter):
            return Strip.blank(width, style(None, self._look.surface["background"]))
        left += self.origin.x
        return Strip(painter.row(self.origin.y + y, left, left + width), width)

    def point(self, event: events.MouseEvent, clicked: bool) -> None:
        cell = event.screen_offset - self.region.offset + self.origin
        land = self.painter.layout.land_at(*cell) if self.painter else None
        if land is not None and self._picture and (clicked or land != self._picture.cursor):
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
    def __init__(self, pane: MapPane, index: int) -> None:
        super().__init__()
        self._pane, self._index = pane, index

    def area(self, across: int) -> Region:
        """Its place in a pane that is `across` wide."""
        return Region(across * self._index // _BANDS, 0, *self.size)

    def render_line(self, y: int) -> Strip:
        area = self.area(self._pane.size.width)
        return self._pane.row(y, area.x, area.width)
