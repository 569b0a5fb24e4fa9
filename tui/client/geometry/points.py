"""The centres and the bounds that a map gives."""

from collections.abc import Sequence
from statistics import fmean

from whomp.core.board.model import Point, Territory

Bounds = tuple[float, float, float, float]  # left, top, width and height, in the map's own units


def given_centre(land: Territory) -> Point | None:
    """Return the centre that the map gives, or else the middle of the outline, or else None."""
    if land.centre or not land.outline:
        return land.centre
    return fmean(x for x, _ in land.outline), fmean(y for _, y in land.outline)


def bounds(points: Sequence[Point]) -> Bounds:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return min(xs), min(ys), max(max(xs) - min(xs), 1), max(max(ys) - min(ys), 1)


def wraps(one: Point, other: Point, width: float) -> bool:
    """Whether the border of two neighbours with these centres runs round the edge of the world."""
    west, east = sorted((one[0], other[0]))
    return west < width * 0.15 and east > width * 0.85
