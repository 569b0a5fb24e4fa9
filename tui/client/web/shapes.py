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
from shapely import LineString, STRtree
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from whomp.core.board.model import Board, Point
from whomp.tui.client.geometry.placement import centres
from whomp.tui.client.geometry.points import bounds, wraps
from whomp.tui.client.geometry.spacing import spread_out
from whomp.tui.client.geometry.steering import Steering

SPACING = 100  # the usual distance from one label to the next, which sets the units
_MARGIN, _REACH = 40, 140  # round the land; the most that a cell runs from its centre
_NEAR, _GAP, _LEAST_BORDER = 3, 7, 18
_LANDING = 12  # how far a route runs into the land at its ends
_MOST_CONTACTS = 12  # for each territory; outlines with more are lying on one another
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


def _from_outlines(board: Board) -> Shapes | None:
    """Return None if an outline is missing, or they leave some territory no room."""
    outlines = [land.outline for land in board.data.territories]
    if min(map(len, outlines)) < 3:
        return None
    lands = [shapely.Polygon(outline).buffer(0) for outline in outlines]
    if not all(land.area for land in lands):
        return None
    middles = list(map(_middle, lands))
    left, top, across, down = bounds([point for outline in outlines for point in outline])
    if (spacing := _usual_spacing(middles)) < max(across, down) / (4 * board.size):
        return None

    def placed(point: Sequence[float]) -> Point:
        scale = SPACING / spacing
        return (point[0] - left) * scale + _MARGIN, (point[1] - top) * scale + _MARGIN

    lands = [shapely.Polygon(list(map(placed, outline))).buffer(0) for outline in outlines]
    given = {
        (board.index[route.between[0]], board.index[route.between[1]]): [
            list(map(placed, path)) for path in route.paths if len(path) > 1
        ]
        for route in board.data.sea_routes
    }
    right, bottom = placed((left + across, top + down))
    size = right + _MARGIN, bottom + _MARGIN
    return _joined_up(board, size, lands, list(map(placed, middles)), given)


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
        paths = given.get((a, b)) or backwards or _ways(*ends, goes_round=wraps(*ends))
        visible = [LineString(path) - inland[a] - inland[b] for path in paths]
        stretches = [part for path in visible for part in shapely.get_parts(path) if part.length]
        routes[a, b] = [list(each.coords) for each in stretches] or [[labels[a], labels[b]]]
    return Shapes(board, size, parted, labels, routes)
