"""A board's land as polygons: its author's outlines, or cells round its centres.

What is drawn is what is legal. Two territories touch only if they are neighbours, and neighbours
that do not touch are joined by a route.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist
from statistics import median

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely import LineString, STRtree
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from whomp.core.board.model import Board, Path, Point
from whomp.tui.client.geometry.placement import centres
from whomp.tui.client.geometry.points import bounds, places_among_shapes, wraps
from whomp.tui.client.geometry.spacing import spread_out
from whomp.tui.client.geometry.steering import Steering

SPACING = 100  # the usual distance from one label to the next, which sets the units
_MARGIN, _REACH = 40, 140  # round the land; the most that a cell runs from its centre
_NEAR, _GAP, _LEAST_BORDER = 3, 7, 18
_LANDING = 12  # how far a route runs into the land at its ends
_MOST_CONTACTS = 12  # for each territory; outlines with more are lying on one another
_LABEL_GAP, _DISC = (55, 48), 19  # between labels on shapes; the least land round one
_SPARSEST = 8  # spacings across the map, for each territory
_LABEL_HEIGHT, _MOST_ROOM = 55, 250
Pair = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Shapes:
    board: Board
    size: Point
    lands: Sequence[BaseGeometry]
    labels: Sequence[Point]
    routes: dict[Pair, list[list[Point]]]  # each runs from the first of its pair to the second

    @cached_property
    def steering(self) -> Steering:
        shrink = 10 / SPACING
        places = [(x * shrink, y * shrink) for x, y in self.labels]
        return Steering(self.board, places, self.size[0] * shrink)

    @cached_property
    def rooms(self) -> list[float]:
        """How wide each label may be before it meets another."""
        apart = abs(np.array(self.labels)[:, None] - np.array(self.labels))
        across = np.where(apart[..., 1] < _LABEL_HEIGHT, apart[..., 0], _MOST_ROOM)
        np.fill_diagonal(across, _MOST_ROOM)
        return [max(1.0, min(room, _MOST_ROOM)) for room in across.min(axis=1).tolist()]

    @cached_property
    def _is_round(self) -> bool:
        return any(wraps(self.labels[a], self.labels[b], self.size[0]) for a, b in self.routes)

    def ways(self, origin: int, target: int) -> list[tuple[Point, Point]]:
        """Return the way from one label to another: two stretches if it goes round the world."""
        start, end, width = self.labels[origin], self.labels[target], self.size[0]
        return _ways(start, end, width, self._is_round and abs(start[0] - end[0]) > 0.6 * width)


def _ways(start: Point, end: Point, width: float, goes_round: bool) -> list[tuple[Point, Point]]:
    leaves, y = width if start[0] > end[0] else 0, (start[1] + end[1]) / 2
    return [(start, (leaves, y)), ((width - leaves, y), end)] if goes_round else [(start, end)]


def shapes_of(board: Board) -> Shapes:
    return _from_outlines(board) or _from_centres(board)


def _usual_spacing(points: Sequence[Point]) -> float:
    apart = np.linalg.norm(np.array(points)[:, None] - np.array(points), axis=2)
    np.fill_diagonal(apart, np.inf)
    return float(np.median(apart.min(axis=1)))


def _middle(land: BaseGeometry) -> Point:
    largest = max(shapely.get_parts(land), key=lambda part: part.area)
    centre, deepest = largest.centroid, polylabel(largest, largest.length / 200)
    depths = [largest.boundary.distance(point) for point in (centre, deepest)]
    best = centre if largest.contains(centre) and depths[0] > 0.7 * depths[1] else deepest
    return best.x, best.y


def _land_of(rings: Sequence[Path]) -> BaseGeometry:
    land: BaseGeometry = shapely.Polygon()
    for ring in rings:
        land ^= shapely.make_valid(shapely.Polygon(ring), method="structure", keep_collapsed=False)
    return land


def _from_outlines(board: Board) -> Shapes | None:
    """Return None if the map has no shapes, or they lie in a heap."""
    if (places := places_among_shapes(board)) is None:
        return None
    lands = np.array([_land_of(land.rings) for land in board.data.territories])
    middles = [_middle(land) if land.area else at for land, at in zip(lands, places, strict=True)]
    left, top, across, down = bounds([*middles, *shapely.get_coordinates(lands).tolist()])
    if (spacing := _usual_spacing(middles)) < max(across, down) / (_SPARSEST * board.size):
        return None

    def placed(points: ArrayLike) -> NDArray[np.float64]:
        return np.array((np.reshape(points, (-1, 2)) - (left, top)) * (SPACING / spacing) + _MARGIN)

    width, height = (placed((left + across, top + down))[0] + _MARGIN).tolist()
    labels = spread_out(placed(middles).tolist(), _LABEL_GAP, (width, height))
    given = {
        (board.index[route.between[0]], board.index[route.between[1]]): [
            placed(path).tolist() for path in route.paths if len(path) > 1
        ]
        for route in board.data.sea_routes
    }
    roomy = _with_room_to_tap(shapely.transform(lands, placed), labels)
    return _joined_up(board, (width, height), roomy, labels, given)


def _with_room_to_tap(lands: NDArray[np.object_], labels: list[Point]) -> list[BaseGeometry]:
    """Add a disc round the label of each territory that is tiny, shapeless or not under it."""
    points, roomy = shapely.points(labels), list(lands)
    is_cramped = (shapely.area(lands) < _DISC**2) | ~shapely.contains(lands, points)
    all_land = STRtree(lands)
    for land in np.flatnonzero(is_cramped).tolist():
        disc = points[land].buffer(_DISC if lands[land].area else 1.2 * _DISC, quad_segs=4)
        for other in all_land.query(disc, "intersects").tolist():
            roomy[other] = roomy[other] - disc
        roomy[land] = roomy[land] | disc
    return roomy


def _from_centres(board: Board) -> Shapes:
    points = np.array(centres(board))
    points *= 0.8 * SPACING / max(_usual_spacing(centres(board)), 250 / board.size)
    points += SPACING / 2
    width, height = (points.max(axis=0) + SPACING / 2).tolist()
    labels = spread_out(points.tolist(), (SPACING, 0.8 * SPACING), (width, height))
    labels = [(x + _REACH, y + _REACH) for x, y in labels]
    size = width + 2 * _REACH, height + 2 * _REACH
    whole = shapely.box(0, 0, *size)
    cells = shapely.voronoi_polygons(shapely.MultiPoint(labels), extend_to=whole, ordered=True)
    around = ({*exits, *board.entrances[land]} for land, exits in enumerate(board.neighbours))
    spans = [median(dist(labels[n], labels[at]) for at in own) for n, own in enumerate(around)]
    reaches = np.clip(0.65 * np.array(spans), 0.6 * SPACING, _REACH)
    discs = shapely.buffer(shapely.points(labels), reaches, quad_segs=5)
    lands = list(shapely.intersection(shapely.get_parts(cells), discs))
    return _joined_up(board, size, lands, labels, {}) or Shapes(board, size, lands, labels, {})


def _crossing(
    one: BaseGeometry, other: BaseGeometry, labels: tuple[Point, Point]
) -> Sequence[Point]:
    """Return the way from label to label, or from coast to coast if far less of that shows."""
    direct = LineString(labels) - one - other
    if one.is_empty or other.is_empty or one.distance(other) > 0.6 * direct.length:
        return labels
    return [(x, y) for x, y in shapely.shortest_line(one, other).coords]


def _joined_up(
    board: Board,
    size: Point,
    lands: Sequence[BaseGeometry],
    labels: list[Point],
    given: dict[Pair, list[list[Point]]],
) -> Shapes | None:
    """Part those who touch and are no neighbours, and join the neighbours who do not touch."""
    near = STRtree(lands).query(lands, "dwithin", distance=_NEAR).T.tolist()
    if len(near) > _MOST_CONTACTS * board.size:
        return None
    widened, parted = shapely.buffer(lands, _GAP, quad_segs=2), list(lands)
    for land, other in near:
        if land != other and (min(land, other), max(land, other)) not in board.borders:
            parted[land] = parted[land].difference(widened[other])
    if any(land.is_empty for land in parted):
        return None
    edges = shapely.buffer(parted, _NEAR, quad_segs=1)
    inland, routes = shapely.buffer(parted, -_LANDING, quad_segs=1), {}
    pairs = [(a, b) for a, b in near if (a, b) in board.borders]
    touching = {(a, b) for a, b in pairs if (parted[a].boundary & edges[b]).length >= _LEAST_BORDER}
    for a, b in sorted(board.borders - touching):
        backwards = [path[::-1] for path in reversed(given.get((b, a), []))]
        ends = labels[a], labels[b], size[0]
        paths: Sequence[Sequence[Point]] = (
            given.get((a, b)) or backwards or _ways(*ends, goes_round=wraps(*ends))
        )
        if paths == [ends[:2]]:
            paths = [_crossing(inland[a], inland[b], ends[:2])]
        visible = [LineString(path) - inland[a] - inland[b] for path in paths]
        stretches = [part for path in visible for part in shapely.get_parts(path) if part.length]
        routes[a, b] = [list(each.coords) for each in stretches] or [[labels[a], labels[b]]]
    return Shapes(board, size, parted, labels, routes)
