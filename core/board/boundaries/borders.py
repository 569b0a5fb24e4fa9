"""Which shapes are neighbours by land, and which by sea."""

from collections.abc import Iterable, Sequence
from math import sqrt

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from whomp.core.board.build import MAX_BORDERS
from whomp.core.board.model import Distances
from whomp.core.board.source import Source

Pair = tuple[int, int]  # the lower first
Crossing = tuple[float, int, int]  # its length, and the pair that it joins
# The widest gap, and the shortest border across it, as shares of the smaller shape's size.
# The second is for shapes that were drawn by hand.
_SLIVERS = (0.01, 0.01), (0.05, 0.3)
_OVERLAP = 2.6  # times its size: more than the edge that two overlapping corners have
_DETOUR = 4  # steps: a crossing that saves fewer than this is not needed
_FARTHER = 1.5  # a second crossing may be this much longer than an island's shortest
_RIVER = 0.25  # of the usual size of a territory: so short a crossing is always sensible


def size_of(shape: BaseGeometry) -> float:
    return sqrt(shape.area)


def _sizes(shapes: Sequence[BaseGeometry]) -> NDArray[np.float64]:
    return np.array(list(map(size_of, shapes)))


def size_ranks(sizes: NDArray[np.float64]) -> NDArray[np.intp]:
    """Return each one's place from the smallest. No two are level, so one of a pair is smaller."""
    return np.argsort(np.argsort(sizes, kind="stable"))


def land_borders(shapes: Sequence[BaseGeometry], source: Source) -> set[Pair]:
    """Return the pairs that share a stretch of border, perhaps across a sliver."""
    sizes = _sizes(shapes)
    plain, borders = shapely.simplify(shapes, sizes / 400), set[Pair]()
    ranks, all_land = size_ranks(sizes), shapely.STRtree(shapes)
    for widest, shortest in _SLIVERS:
        near, far = (shapely.buffer(plain, n * widest * sizes, quad_segs=2) for n in (1, 2))
        pairs = all_land.query(near, "intersects")
        pairs = pairs[:, ranks[pairs[0]] < ranks[pairs[1]]]
        if pairs.shape[1] > 2 * MAX_BORDERS:
            raise source.fault("its areas lie on top of one another")
        rings = shapely.boundary(near), shapely.boundary(far)
        for small, large in pairs.T.tolist():
            if (pair := (min(small, large), max(small, large))) not in borders:
                at_one, at_two = ((shapes[large] & ring[small]).length for ring in rings)
                # A corner's share grows with the reach, so this is what is left with no reach.
                length = 2 * at_one - at_two - _OVERLAP * size_of(shapes[small] & shapes[large])
                if length > shortest * sizes[small]:
                    borders.add(pair)
    return borders


def neighbours_of(pairs: Iterable[Pair], count: int) -> list[list[int]]:
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for one, other in sorted(pairs):
        neighbours[one].append(other)
        neighbours[other].append(one)
    return neighbours


def sea_routes(shapes: Sequence[BaseGeometry], borders: set[Pair]) -> list[Pair]:
    """Join all land by the shortest crossings, and add short ones that save a long way round."""
    islands = _islands(neighbours_of(borders, len(shapes)))
    if len(set(islands)) == 1:
        return []
    crossings = [(far, a, b) for far, a, b in _crossings(shapes) if islands[a] != islands[b]]
    needed = _needed_routes(crossings, islands)
    neighbours = neighbours_of({*borders, *needed}, len(shapes))
    return needed + _short_cuts(shapes, crossings, islands, neighbours)


def _islands(neighbours: Sequence[Sequence[int]]) -> list[int]:
    """Return the first territory of the island that each lies on."""
    islands = [-1] * len(neighbours)
    for land in range(len(neighbours)):
        if islands[land] < 0:
            steps = Distances(neighbours)[land]
            islands = [land if far >= 0 else at for far, at in zip(steps, islands, strict=True)]
    return islands


def _needed_routes(crossings: Sequence[Crossing], islands: Sequence[int]) -> list[Pair]:
    routes, joined = [], list(islands)
    for _, one, other in crossings:
        if joined[one] != joined[other]:
            routes.append((one, other))
            joined = [joined[one] if at == joined[other] else at for at in joined]
    return routes


def _short_cuts(
    shapes: Sequence[BaseGeometry],
    crossings: Sequence[Crossing],
    islands: Sequence[int],
    neighbours: list[list[int]],
) -> list[Pair]:
    """Return the crossings that are worth adding, each of which is added to `neighbours`."""
    routes, shortest = [], dict[int, float]()  # by island
    river, all_land = _RIVER * float(np.median(_sizes(shapes))), shapely.STRtree(shapes)
    for length, one, other in crossings:
        longest = _FARTHER * max(shortest.setdefault(islands[at], length) for at in (one, other))
        if length <= max(longest, river) and Distances(neighbours)[one][other] >= _DETOUR:
            way = shapely.shortest_line(shapes[one], shapes[other])
            if set(all_land.query(way, "crosses").tolist()) <= {one, other}:
                routes.append((one, other))
                neighbours[one].append(other)
                neighbours[other].append(one)
    return routes


def _crossings(shapes: Sequence[BaseGeometry]) -> list[Crossing]:
    """Return each way between two coasts that face each other, the shortest first."""
    sizes = _sizes(shapes)
    coasts = shapely.segmentize(shapely.simplify(shapes, sizes / 50), shapely.length(shapes) / 30)
    points, owners = shapely.get_coordinates(coasts, return_index=True)
    # The nudge parts the points that two shapes share, which would count only once.
    points += np.random.default_rng(0).normal(size=points.shape) * 1e-6
    owner_at = dict(zip(map(tuple, points.tolist()), owners.tolist(), strict=True))
    edges = shapely.delaunay_triangles(shapely.multipoints(points), only_edges=True)
    ends = [owner_at[x, y] for x, y in shapely.get_coordinates(edges).tolist()]
    pairs = {(min(pair), max(pair)) for pair in zip(ends[::2], ends[1::2], strict=True)}
    return sorted((coasts[a].distance(coasts[b]), a, b) for a, b in pairs if a != b)
