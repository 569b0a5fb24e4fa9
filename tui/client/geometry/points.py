"""The centres and the bounds that a map gives."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist
from statistics import fmean

from whomp.core.board.model import Board, Point, Territory

Bounds = tuple[float, float, float, float]  # left, top, width and height, in the map's own units


def given_centre(land: Territory) -> Point | None:
    """Return the middle of the outline, or else the centre that the map gives, or else None."""
    if not land.rings:
        return land.centre
    weights = swept_areas(land.outline)
    left, top, across, down = bounds(land.outline)
    if abs(sum(weights)) < across * down / 50:  # a line, or one that crosses itself
        return left + across / 2, top + down / 2
    middles = [(ax + bx, ay + by) for (ax, ay), (bx, by) in edges(land.outline)]
    x, y = (fmean([at[axis] for at in middles], weights) / 3 for axis in (0, 1))
    return x, y


def edges(ring: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return pairwise([*ring, ring[0]])


def swept_areas(ring: Sequence[Point]) -> list[float]:
    """Return twice the signed area of the triangle from the origin to each edge."""
    return [ax * by - bx * ay for (ax, ay), (bx, by) in edges(ring)]


def places_among_shapes(board: Board) -> list[Point] | None:
    """Return where each territory lies, or None if the map cannot be drawn from its shapes.

    One with neither a shape nor a centre lies between its neighbours.
    """
    lands = board.data.territories
    if not any(land.rings for land in lands):
        return None
    given, places = list(map(given_centre, lands)), []
    for land, place in enumerate(given):
        around = [at for other in board.neighbours[land] if (at := given[other])]
        if not place and not around:
            return None
        places.append(place or (fmean(x for x, _ in around), fmean(y for _, y in around)))
    return places


def spacings(board: Board, places: Sequence[Point]) -> list[float]:
    """Return how far each territory lies from its nearest neighbour, the least first."""
    rows = enumerate(board.neighbours)
    return sorted(min(dist(places[land], places[other]) for other in row) for land, row in rows)


def bounds(points: Sequence[Point]) -> Bounds:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return min(xs), min(ys), max(max(xs) - min(xs), 1), max(max(ys) - min(ys), 1)


def wraps(one: Point, other: Point, width: float) -> bool:
    """Whether the border of two neighbours with these centres runs round the edge of the world."""
    west, east = sorted((one[0], other[0]))
    return west < width * 0.15 and east > width * 0.85
