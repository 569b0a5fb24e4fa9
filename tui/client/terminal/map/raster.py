"""Territories as pixels: from their outlines, or grown from their centres."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, dist
from statistics import median

from whomp.core.board.model import Board, Point
from whomp.tui.client.geometry.points import Bounds, bounds

SEA = -1
Grid = list[list[int]]  # [row][column]: a territory, or SEA
# Filling costs a step for each row that an edge spans; no true coastlines come near this.
_MOST_EDGE_HEIGHTS = 300


def usable_outlines(board: Board) -> Bounds | None:
    """Return the bounds of the outlines, or None if one is missing or they are too slow to fill."""
    outlines = [land.outline for land in board.data.territories]
    if min(map(len, outlines)) < 3:
        return None
    canvas = board.data.canvas
    covered = (0, 0, *canvas) if canvas else bounds([at for each in outlines for at in each])
    climb = sum(min(abs(a[1] - b[1]), covered[3]) for each in outlines for a, b in _edges(each))
    return covered if climb <= _MOST_EDGE_HEIGHTS * covered[3] else None


def _edges(outline: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return pairwise([*outline, outline[0]])


def fill_outline(grid: Grid, outline: Sequence[Point], land: int) -> None:
    crossings: dict[int, list[float]] = defaultdict(list)
    for (ax, ay), (bx, by) in _edges(outline):
        top, bottom = ceil(min(ay, by) - 0.5), ceil(max(ay, by) - 0.5)
        for row in range(max(0, top), min(len(grid), bottom)):
            crossings[row].append(ax + (row + 0.5 - ay) * (bx - ax) / (by - ay))
    for row, columns in crossings.items():
        columns.sort()
        for start, stop in zip(columns[::2], columns[1::2], strict=True):
            first, last = max(0, ceil(start - 0.5)), min(len(grid[row]), ceil(stop - 0.5))
            if first < last:
                grid[row][first:last] = [land] * (last - first)


def grow(
    size: tuple[int, int], board: Board, points: list[Point], tallness: float, least: float
) -> Grid:
    """Give each pixel to the nearest centre in reach. A pixel is `tallness` times its width."""
    import numpy as np  # the maps that have outlines do without it

    square = [(x, y * tallness) for x, y in points]
    spans = [
        median(dist(square[land], square[other]) for other in {*exits, *board.entrances[land]})
        for land, exits in enumerate(board.neighbours)
    ]
    typical = median(spans)
    xs, ys = np.arange(size[0]) + 0.5, (np.arange(size[1]) + 0.5) * tallness
    pixels, nearest = np.full(size[::-1], SEA), np.full(size[::-1], np.inf)
    for land, (cx, cy) in enumerate(square):
        reach = max(least, min(0.72 * spans[land], 0.9 * typical, 4 * least))
        columns = slice(*xs.searchsorted((cx - reach, cx + reach)))
        rows = slice(*ys.searchsorted((cy - reach, cy + reach)))
        away = (xs[columns] - cx) ** 2 + (ys[rows, None] - cy) ** 2
        won = away < np.minimum(nearest[rows, columns], reach**2)
        nearest[rows, columns][won], pixels[rows, columns][won] = away[won], land
    grid: Grid = pixels.tolist()
    return grid
