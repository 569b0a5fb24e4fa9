"""The map pane."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.strip import Strip

from whomp.core.board.model import Board
from whomp.tui.atlas.layout import Layout, lay_out
from whomp.tui.atlas.painter import Arrow, Painter, Tile
from whomp.tui.widgets.pane import Placed, Pressed

# Textual repaints a changed row from its widget's left edge, so the map is cut into narrow
# widgets: a cursor move then sends a fraction of the bytes.
_BANDS = 8
_MARGIN = 10, 3  # columns and rows kept between the cursor and the edge of a scrolling map


class _Band(Placed):
    def __init__(self, world: "WorldMap") -> None:
        super().__init__()
        self._world = world

    def render_line(self, y: int) -> Strip:
        world, width = self._world, self.size.width
        if world.painter is None:
            return Strip.blank(width, self.whomp.look.role(""))
        left = world.origin[0] + self._place.x
        return Strip(world.painter.row(world.origin[1] + y, left, left + width), width)

    def _land_under(self, event: events.MouseEvent) -> int | None:
        world = self._world
        x, y = world.origin[0] + self._place.x + event.x, world.origin[1] + event.y
        return world.painter.layout.land_at(x, y) if world.painter else None

    def on_click(self, event: events.Click) -> None:
        land = self._land_under(event)
        if event.button == 3 or land is not None:
            self.app.post_message(Pressed("escape" if event.button == 3 else f"land:{land}"))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        land = self._land_under(event)
        if land is not None and land != self._world.cursor:
            self.app.post_message(Pressed(f"hover:{land}"))

    def on_mouse_scroll_up(self) -> None:
        self.app.post_message(Pressed("up"))

    def on_mouse_scroll_down(self) -> None:
        self.app.post_message(Pressed("down"))


class WorldMap(Placed):
    """A board, centred if it fits, and otherwise scrolled to keep the cursor in view."""

    def __init__(self, *, labelled: bool = True) -> None:
        super().__init__()
        self.painter: Painter | None = None
        self.origin = 0, 0  # the cell of the layout at the pane's top left
        self.cursor: int | None = None
        self._labelled = labelled
        self._bands = [_Band(self) for _ in range(_BANDS if labelled else 1)]
        self._made_for: object = None

    def compose(self) -> ComposeResult:
        yield from self._bands

    @property
    def layout_now(self) -> Layout | None:
        return self.painter.layout if self.painter else None

    def show(
        self,
        board: Board | None,
        tiles: Sequence[Tile] = (),
        arrows: Sequence[Arrow] = (),
        cursor: int | None = None,
        follow: bool = True,
    ) -> None:
        (width, height), look = self._place.size, self.whomp.look
        fresh = self._made_for != (board, width, height, look)
        if fresh:
            self._made_for, self.painter = (board, width, height, look), None
            if board and width and height:
                layout = lay_out(board, width, height, 1 + look.half_blocks, self._labelled)
                self.painter = Painter(layout, look)
            edges = [width * index // len(self._bands) for index in range(len(self._bands) + 1)]
            for band, left, right in zip(self._bands, edges, edges[1:], strict=False):
                band.place(left, 0, right - left, height)
        boxes = self.painter.update(tiles, arrows, cursor) if self.painter else []
        before, self.cursor = self.origin, cursor
        if self.painter and (follow or fresh):
            self.origin = self._scrolled(0, width), self._scrolled(1, height)
        for band in self._bands:
            if fresh or self.origin != before:
                band.refresh()
                continue
            x, y = self.origin[0] + band._place.x, self.origin[1]
            frame = Region(0, 0, *band._place.size)
            regions = [Region.from_corners(a - x, b - y, c - x, d - y) for a, b, c, d in boxes]
            if dirty := [
                frame.intersection(region) for region in regions if frame.overlaps(region)
            ]:
                band.refresh(*dirty)

    def _scrolled(self, axis: int, room: int) -> int:
        assert self.painter
        layout, start = self.painter.layout, self.origin[axis]
        size = (layout.width, layout.height)[axis]
        if size <= room:
            return (size - room) // 2
        at = int(layout.centre(self.cursor or 0)[axis])
        if not start + _MARGIN[axis] <= at <= start + room - _MARGIN[axis]:
            start = at - room // 2
        return max(0, min(start, size - room))

    def row_of(self, land: int) -> float:
        """How far down the pane a territory is, from 0 to 1."""
        if not self.painter:
            return 0.0
        return (self.painter.layout.centre(land)[1] - self.origin[1]) / self._place.height
