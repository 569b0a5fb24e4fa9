"""Territories as pixels: from their outlines, or grown from their centres."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from math import ceil, dist
from statistics import median

from whomp.core.board.model import Board, Point
from whomp.tui.client.geometry.points import Bounds, bounds, edges, spacings, swept_areas

SEA = -1
Grid = list[list[int]]  # [row][column]: a territory, or SEA
# Filling costs a step for each row that an edge spans; no true coastlines come near this.
_MOST_EDGE_HEIGHTS = 300
_THIN = 0.25  # of the way from one territory to the next: land that is narrower is mostly lines


def usable_outlines(board: Board, places: Sequence[Point]) -> Bounds | None:
    """Return the bounds of the shapes, or None if most are too thin to see, or too slow to fill."""
    lands, canvas = board.data.territories, board.data.canvas
    rings = [ring for land in lands for ring in land.rings]
    covered = (0, 0, *canvas) if canvas else bounds([*places, *chain.from_iterable(rings)])
    climb = sum(min(abs(a[1] - b[1]), covered[3]) for ring in rings for a, b in edges(ring))
    area = sum(abs(sum(swept_areas(ring))) / 2 for ring in rings)
    coast = sum(dist(*edge) for ring in rings for edge in edges(ring))
    is_thin = 2 * area < _THIN * coast * median(spacings(board, places))
    return None if is_thin or climb > _MOST_EDGE_HEIGHTS * covered[3] else covered


def fill_rings(grid: Grid, rings: Sequence[Sequence[Point]], land: int) -> None:
    """Fill what lies within an odd number of `rings`, so that one inside another is a hole."""
    crossings: dict[int, list[float]] = defaultdict(list)
    for (ax, ay), (bx, by) in chain.from_iterable(map(edges, rings)):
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
