"""Territories as pixels: from their outlines, or grown from their centres."""

from collections.abc import Sequence
from math import ceil, dist, sqrt
from statistics import fmean, median

from whomp.core.board.model import Board, Point

SEA = -1
Grid = list[list[int]]  # [row][column]: a territory, or SEA
_RELAXING_ROUNDS = 40


def has_outlines(board: Board) -> bool:
    return all(len(land.outline) >= 3 for land in board.data.territories)


def centres(board: Board) -> list[Point]:
    return [
        land.centre or (fmean(x for x, _ in land.outline), fmean(y for _, y in land.outline))
        for land in board.data.territories
    ]


def bounds(board: Board) -> tuple[float, float, float, float]:
    """Left, top, width and height of what is drawn, in the map's own units."""
    if has_outlines(board):
        if board.data.canvas:
            return 0, 0, *board.data.canvas
        points = [point for land in board.data.territories for point in land.outline]
    else:
        points = centres(board)
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return min(xs), min(ys), max(max(xs) - min(xs), 1), max(max(ys) - min(ys), 1)


def fill_outline(grid: Grid, outline: Sequence[Point], land: int) -> None:
    edges = list(zip(outline, [*outline[1:], outline[0]], strict=True))
    top, bottom = min(y for _, y in outline), max(y for _, y in outline)
    for row in range(max(0, int(top)), min(len(grid), ceil(bottom))):
        y = row + 0.5
        crossings = sorted(
            ax + (y - ay) * (bx - ax) / (by - ay)
            for (ax, ay), (bx, by) in edges
            if (ay <= y) != (by <= y)
        )
        for start, stop in zip(crossings[::2], crossings[1::2], strict=True):
            first, last = max(0, ceil(start - 0.5)), min(len(grid[row]), ceil(stop - 0.5))
            if first < last:
                grid[row][first:last] = [land] * (last - first)


def spread_out(points: list[Point], gap: Point, size: Point) -> list[Point]:
    """Push centres apart until each has `gap` to itself, keeping them inside `size`."""
    # Scaled so that the gap is 1 both ways; the tiny offsets part centres that coincide.
    xs = [x / gap[0] + 1e-3 * (index % 7) for index, (x, _) in enumerate(points)]
    ys = [y / gap[1] + 1e-3 * (index % 11) for index, (_, y) in enumerate(points)]
    right, bottom = size[0] / gap[0] - 0.5, size[1] / gap[1] - 0.5
    for _ in range(_RELAXING_ROUNDS):
        buckets: dict[tuple[int, int], list[int]] = {}
        moved = False
        for a in range(len(xs)):
            column, row = int(xs[a]), int(ys[a])
            near = [(column + dx, row + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            for b in [other for bucket in near for other in buckets.get(bucket, ())[:12]]:
                dx, dy = xs[a] - xs[b], ys[a] - ys[b]
                apart = (dx**4 + dy**4) ** 0.25 or 1e-3
                if apart < 0.98:
                    push, moved = (1 - apart) / apart / 2, True
                    xs[a], ys[a] = xs[a] + dx * push, ys[a] + dy * push
                    xs[b], ys[b] = xs[b] - dx * push, ys[b] - dy * push
            buckets.setdefault((column, row), []).append(a)
        xs = [min(max(x, 0.5), right) for x in xs]
        ys = [min(max(y, 0.5), bottom) for y in ys]
        if not moved:
            break
    return [(x * gap[0], y * gap[1]) for x, y in zip(xs, ys, strict=True)]


def grow(grid: Grid, board: Board, points: list[Point], tallness: float, least: float) -> None:
    """Give each pixel to the nearest centre in reach. A pixel is `tallness` times its width."""
    square = [(x, y * tallness) for x, y in points]
    height, width = len(grid), len(grid[0])
    nearest = [[1e9] * width for _ in grid]
    spans = [
        median(dist(square[land], square[other]) for other in {*exits, *board.entrances[land]})
        for land, exits in enumerate(board.neighbours)
    ]
    typical = median(spans)
    for land, (cx, cy) in enumerate(square):
        reach = max(least, min(0.72 * spans[land], 0.9 * typical, 4 * least))
        rows = range(
            max(0, int((cy - reach) / tallness)), min(height, ceil((cy + reach) / tallness))
        )
        for row in rows:
            dy = (row + 0.5) * tallness - cy
            half = sqrt(max(0.0, reach * reach - dy * dy))
            pixels, best = grid[row], nearest[row]
            for column in range(max(0, ceil(cx - half - 0.5)), min(width, ceil(cx + half - 0.5))):
                away = (column + 0.5 - cx) ** 2 + dy * dy
                if away < best[column]:
                    best[column], pixels[column] = away, land
