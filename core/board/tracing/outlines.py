"""From a grid of territories to their outlines, simplified so that neighbours still fit."""

from collections import defaultdict

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from whomp.core.board.model import MAX_ISLANDS, MAX_PATH, Path

SEA = -1
Grid = NDArray[np.int16]  # [row, column]: a territory, or SEA
BEST_PIXELS = 2_000_000  # a finer grid takes longer, and shows no more
# A save holds its map. At about seven bytes each, these points keep 200 shapes well under 100 kB.
_POINTS, _LEAST_EACH, _MOST_EACH = 8000, 20, 150
_MOST_EDGES = 600_000
_LEAST_ISLAND = 6  # in square units of the tolerance
_LAKE = 0.2  # of its territory: a smaller hole is a name or an ornament, unless land lies in it
_ALL, _HEAD, _TAIL = slice(None), slice(None, -1), slice(1, None)
# Parts of a grid that lie one pixel apart: leftwards, rightwards, upwards and downwards.
_SHIFTS = (
    ((_ALL, _HEAD), (_ALL, _TAIL)),
    ((_ALL, _TAIL), (_ALL, _HEAD)),
    ((_HEAD, _ALL), (_TAIL, _ALL)),
    ((_TAIL, _ALL), (_HEAD, _ALL)),
)


def without_lines(grid: Grid, reach: int) -> Grid:
    """Close the gaps between two territories, up to twice `reach` wide. Coasts stay as they are."""
    grown, is_land = grid.copy(), grid != SEA
    lowest, highest = np.where(is_land, grid, np.iinfo(np.int16).max), grid.copy()
    for _ in range(reach):
        for into, out_of in _SHIFTS:
            np.copyto(grown[into], grown[out_of].copy(), where=grown[into] == SEA)
    for _ in range(2 * reach):
        for into, out_of in _SHIFTS:
            np.minimum(lowest[into], lowest[out_of], out=lowest[into])
            np.maximum(highest[into], highest[out_of], out=highest[into])
    is_closed = grown != SEA
    for _ in range(reach):
        for into, out_of in _SHIFTS:
            is_closed[into] &= is_closed[out_of]
    return np.where(is_closed & (lowest < highest), grown, grid)


def outlines_of(grid: Grid, count: int, scale: int = 1) -> list[list[Path]]:
    """Return the rings of each of `count` territories, the largest first. Raises `OSError`."""
    pieces, tolerance = _pieces(grid), 1.0
    budget = min(max(_POINTS, _LEAST_EACH * count), _MOST_EACH * count)
    while True:
        pieces = _simplified(_worth_drawing(pieces, _LEAST_ISLAND * tolerance**2), tolerance)
        rings = _rings(pieces, count)
        sizes = [len(ring) for own in rings for ring in own]
        fits = sum(sizes) <= budget and max(sizes, default=0) <= MAX_PATH
        if fits or tolerance > max(grid.shape):
            return [[tuple(map(tuple, (ring * scale).tolist())) for ring in own] for own in rings]
        tolerance *= 1.25


Piece = tuple[int, Polygon]  # a territory, and one stretch of its land


def _pieces(grid: Grid) -> list[Piece]:
    """Return every stretch of land, the largest first. Those that touch share their points."""
    padded = np.pad(grid, 1, constant_values=SEA)
    across, down = _edges_in_rows(padded), _edges_in_rows(padded.T)[..., ::-1]
    edges = np.concatenate((across, down))
    if len(edges) > _MOST_EDGES:
        raise OSError("it is too speckled to trace")
    faces = shapely.get_parts(shapely.polygonize(np.array(shapely.linestrings(edges))))
    faces = faces[np.argsort(-shapely.area(faces), kind="stable")]
    columns, rows = shapely.get_coordinates(shapely.point_on_surface(faces)).astype(int).T
    return [
        each for each in zip(grid[rows, columns].tolist(), faces, strict=True) if each[0] != SEA
    ]


def _edges_in_rows(padded: Grid) -> NDArray[np.int_]:
    """Return [edge, end, axis] of each level stretch that parts the same two territories."""
    above, below = padded[:-1], padded[1:]
    changes = (above[:, 1:] != above[:, :-1]) | (below[:, 1:] != below[:, :-1])
    is_edge = above != below
    rows, starts = np.nonzero(changes & is_edge[:, 1:])
    _, stops = np.nonzero(changes & is_edge[:, :-1])
    return np.stack((starts, rows, stops, rows), axis=1).reshape(-1, 2, 2)


def _worth_drawing(pieces: list[Piece], least: float) -> list[Piece]:
    """Return each territory's largest piece, and those of its others that are not specks."""
    counts, kept = defaultdict[int, int](int), []
    for land, piece in pieces:
        if not counts[land] or (piece.area >= least and counts[land] < MAX_ISLANDS // 2):
            counts[land] += 1
            kept.append((land, piece))
    return kept


def _simplified(pieces: list[Piece], tolerance: float) -> list[Piece]:
    """Holes that show nothing are filled first, since their points would be in the way."""
    if not pieces:
        return []
    lands, shapes = zip(*pieces, strict=True)
    inside = shapely.STRtree(shapely.point_on_surface(shapes))
    filled = []
    for shape in shapes:
        holes = np.array(shapely.polygons(shapely.get_rings(shape)[1:]))
        shows = shapely.area(holes) > _LAKE * shape.area
        shows[inside.query(holes, "contains")[0]] = True
        filled.append(Polygon(shape.exterior, [hole.exterior for hole in holes[shows]]))
    return list(zip(lands, shapely.coverage_simplify(filled, tolerance), strict=True))


def _rings(pieces: list[Piece], count: int) -> list[list[NDArray[np.int_]]]:
    rings: list[list[NDArray[np.int_]]] = [[] for _ in range(count)]
    for land, piece in pieces:
        rings[land] += [
            shapely.get_coordinates(ring)[:-1].astype(int) for ring in shapely.get_rings(piece)
        ]
    return [own[: MAX_ISLANDS + 1] for own in rings]
