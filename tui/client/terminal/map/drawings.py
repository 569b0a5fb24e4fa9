"""The ways to draw a board's land, from the most faithful to the one that always has room."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, inf, sqrt

from whomp.core.board.model import Board, Point
from whomp.tui.client.geometry.points import Bounds, bounds, places_among_shapes, spacings
from whomp.tui.client.terminal.map import raster
from whomp.tui.client.terminal.map.raster import SEA, Grid

NARROW_LABEL, WIDE_LABEL = 5, 8
_GROWTH = 1.15  # of each side, when labels do not fit
_MOST_TRIES = 6
# The budget, in cells drawn, for all the tries of one way of drawing; and one label's cost.
_EFFORT, _LABEL_EFFORT = 140_000, 40
_ROOM_FOR_CENTRES = 34, 80  # the cells that each territory needs for a narrow label, and a wide one
_WIDE_ROOM = 68  # the same for a wide label on a shape
_SQUEEZE = 0.8  # of a label's width: centres may be this close, if the map then need not scroll
_MOST_CELLS, _MOST_CELLS_EACH = 20_000, 100  # for shapes: on any map, and for each territory
_LEAST_ISLAND = 2  # pixels across
_SLOT = 8, 4  # the least columns and rows of a territory on the grid


@dataclass
class Drawing:
    """Territories as pixels, on a canvas of `width` by `height` cells."""

    width: int
    height: int
    pixels: Grid
    points: list[Point]  # a centre for each territory, in pixels
    label_width: int  # 0 for no labels
    outlined: Bounds | None = None  # what the canvas shows, if drawn from the map's outlines
    on_grid: bool = False  # whether each label may simply stand on its centre


def drawings(board: Board, pane: tuple[int, int], depth: int, labelled: bool) -> Iterator[Drawing]:
    """Yield ever roomier drawings for a pane of this size, with `depth` pixel rows to a cell."""
    places = places_among_shapes(board)
    if places and (covered := raster.usable_outlines(board, places)):
        for size, label in _canvases_for_shapes(board, places, covered, pane, labelled):
            yield _from_outlines(board, places, covered, size, depth, label)
    from whomp.tui.client.geometry.placement import centres  # brings in numpy

    points = centres(board)
    fitted = _fitted(pane, bounds(points), 2.0)
    for size, label in _canvases_for_centres(board, fitted, labelled):
        yield _from_centres(board, points, size, depth, label)
    yield _on_grid(board, points, fitted[0], depth)


def to_pixels(point: Point, shown: Bounds, size: Point) -> Point:
    left, top, across, down = shown
    return (point[0] - left) / across * size[0], (point[1] - top) / down * size[1]


def _fitted(pane: tuple[int, int], shown: Bounds, stretch: float) -> tuple[tuple[int, int], float]:
    """Return the largest size in `pane` that distorts by at most `stretch`, and the map's aspect.

    Both are in cells.
    """
    aspect = min(max(shown[2] / shown[3] * 2, 0.5), 16)
    width = max(20, min(pane[0], round(pane[1] * aspect * stretch)))
    return (width, max(6, min(pane[1], round(width / aspect * stretch)))), aspect


def _canvases_for_shapes(
    board: Board, places: list[Point], covered: Bounds, pane: tuple[int, int], labelled: bool
) -> Iterator[tuple[tuple[int, int], int]]:
    """Yield sizes to try, each with its label width: the pane's, and then ones that scroll."""
    (width, height), aspect = _fitted(pane, covered, 1.25)
    if not labelled:
        yield (width, height), 0
    # The closest quarter of the labels may be pushed aside; the rest should stand on their land.
    close = max(spacings(board, places)[board.size // 4] / covered[2], 1e-6)
    in_pane = close * sqrt(width * height * aspect)  # columns between those, were it not stretched
    if in_pane >= WIDE_LABEL * _SQUEEZE and width * height >= board.size * _WIDE_ROOM:
        yield (width, height), WIDE_LABEL
    if in_pane >= NARROW_LABEL * _SQUEEZE:
        yield (width, height), NARROW_LABEL
    cells = max(width * height * _GROWTH, (NARROW_LABEL / close) ** 2 / aspect)
    most, spent = _MOST_CELLS + _MOST_CELLS_EACH * board.size, 0.0
    while spent < _EFFORT and cells < 4 * most:
        spent += (tried := min(cells, most)) + board.size * _LABEL_EFFORT
        yield (ceil(sqrt(tried * aspect)), ceil(sqrt(tried / aspect))), NARROW_LABEL
        cells = inf if cells >= most else cells * _GROWTH**2


def _canvases_for_centres(
    board: Board, fitted: tuple[tuple[int, int], float], labelled: bool
) -> Iterator[tuple[tuple[int, int], int]]:
    """Yield sizes to try, each with its label width."""
    (width, height), aspect = fitted
    if not labelled:
        yield (width, height), 0
    needed, roomy = (board.size * cells for cells in _ROOM_FOR_CENTRES)
    if width * height < needed:
        width = max(width, round(sqrt(needed * aspect)))
        height = max(height, ceil(needed / width))
    spent = 0
    if width * height >= roomy:
        spent += width * height + board.size * _LABEL_EFFORT
        yield (width, height), WIDE_LABEL
    for tried in range(_MOST_TRIES):
        spent += width * height + board.size * _LABEL_EFFORT
        if tried and spent > _EFFORT:
            return
        yield (width, height), NARROW_LABEL
        width, height = ceil(width * _GROWTH), ceil(height * _GROWTH)


def _from_outlines(
    board: Board,
    places: list[Point],
    covered: Bounds,
    size: tuple[int, int],
    depth: int,
    label: int,
) -> Drawing:
    extent = size[0], size[1] * depth
    pixels = [[SEA] * extent[0] for _ in range(extent[1])]
    for land, territory in enumerate(board.data.territories):
        rings = [[to_pixels(at, covered, extent) for at in ring] for ring in territory.rings]
        # A speck with no label would be taken for another territory, or for a route's end.
        islands = [ring for ring in rings[1:] if max(bounds(ring)[2:]) > _LEAST_ISLAND]
        raster.fill_rings(pixels, rings[:1] + islands, land)
    points = [to_pixels(place, covered, extent) for place in places]
    for land, (x, y) in enumerate(points if not label else ()):
        # With no label to stand for it, a tiny island could vanish.
        if 0 <= x < extent[0] and 0 <= y < extent[1] and pixels[int(y)][int(x)] == SEA:
            pixels[int(y)][int(x)] = land
    return Drawing(*size, pixels, points, label, covered)


def _from_centres(
    board: Board, centres: list[Point], size: tuple[int, int], depth: int, label: int
) -> Drawing:
    from whomp.tui.client.geometry.spacing import spread_out  # brings in numpy

    width, height = size[0], size[1] * depth
    gap = (label + 1.6, 3.1 * depth) if label else (2.0, 1.0 * depth)
    left, top = max(gap[0] * 0.7, width / 22), max(gap[1] * 0.6, height / 14)
    shown, inner = bounds(centres), (width - 2 * left, height - 2 * top)
    points = [(left + x, top + y) for x, y in (to_pixels(at, shown, inner) for at in centres)]
    points = spread_out(points, gap, (width, height))
    pixels = raster.grow((width, height), board, points, 2 / depth, gap[0] * 0.7)
    return Drawing(*size, pixels, points, label)


def _on_grid(board: Board, centres: list[Point], least: tuple[int, int], depth: int) -> Drawing:
    from whomp.tui.client.geometry.spacing import grid_shape, snap_to_grid  # brings in numpy

    _, _, across, down = bounds(centres)
    columns, rows = grid_shape(board.size, min(max(across / down, 0.5), 8))
    wide, tall = max(_SLOT[0], least[0] // columns), max(_SLOT[1], least[1] // rows)
    size = columns * wide, rows * tall
    slots = snap_to_grid(centres, columns, rows)
    points = [((column + 0.5) * wide, (row + 0.5) * tall * depth) for column, row in slots]
    pixels = raster.grow((size[0], size[1] * depth), board, points, 2 / depth, _SLOT[0] / 2)
    return Drawing(*size, pixels, points, NARROW_LABEL, on_grid=True)
