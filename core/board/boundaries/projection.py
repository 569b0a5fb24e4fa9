"""Laying areas flat, with north at the top, and closing up the empty sea between them."""

from collections.abc import Sequence
from math import cos, radians

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from whomp.core.board.boundaries.features import Feature, Ring, rings_of
from whomp.core.board.source import Source
from whomp.core.text import counted

WIDTH = 1000.0  # of the longer side of what `flattened` returns
_DATE_LINE_JUMP = 300  # degrees from one point to the next
_WORTH_TURNING = 20  # degrees that a map must save to be cut elsewhere than at the date line
_DETAIL = 1 / 2000  # of a polygon's size: finer bends only cost time


def flattened(features: Sequence[Feature], source: Source) -> list[BaseGeometry]:
    """Return a valid shape for each feature, in square units with y down. Some may be empty."""
    rings = rings_of(features)
    across, down = np.max([abs(ring).max(axis=0) for ring in rings], axis=0)
    if across <= 90 < down <= 180:
        source.notes.append("Latitude comes before longitude here, and is read so.")
        for ring in rings:
            ring[:] = ring[:, ::-1]
        across, down = down, across
    is_in_degrees = across <= 540 and down <= 90.1
    if is_in_degrees:
        _join_across_date_line([polygon for each in features for polygon in each.polygons], source)
    else:
        source.notes.append("The coordinates are not degrees, so they are taken as projected.")
    low = np.min([ring.min(axis=0) for ring in rings], axis=0)
    high = np.max([ring.max(axis=0) for ring in rings], axis=0)
    # Parallels stay level, so that straight borders are straight in a terminal.
    scale = np.array([cos(radians((low[1] + high[1]) / 2)) if is_in_degrees else 1.0, -1.0])
    scale *= WIDTH / max(abs((high - low) * scale).max(), 1e-12)
    for ring in rings:
        ring[:] = (ring - (low[0], high[1])) * scale

    shapes, repaired = [], 0
    for feature in features:
        parts = np.array([shapely.Polygon(edge, holes) for edge, *holes in feature.polygons])
        is_valid = shapely.is_valid(parts)
        repaired += not is_valid.all()
        detail = [_DETAIL * np.ptp(polygon[0], axis=0).min() for polygon in feature.polygons]
        plain = shapely.simplify(parts, detail, preserve_topology=False)
        # Simplifying may spoil a polygon that crosses itself, so such a one is left as it is.
        plain = np.where(is_valid & ~shapely.is_empty(plain), plain, parts)
        shapes.append(
            shapely.union_all(shapely.make_valid(plain, method="structure", keep_collapsed=False))
        )
    if repaired:
        source.notes.append(f"Repaired the shape of {counted(repaired, 'area')}.")
    return shapes


def _join_across_date_line(polygons: Sequence[list[Ring]], source: Source) -> None:
    """Move polygons by whole turns, so that the map is cut where it has the widest sea."""
    for rings in polygons:
        for ring in rings:
            joined = np.unwrap(ring[:, 0], _DATE_LINE_JUMP, period=360)
            if abs(joined[0] - joined[-1]) < 180:  # or else it goes round a pole
                ring[:, 0] = joined + 360 * round((rings[0][0, 0] - joined[0]) / 360)
    spans = np.array([(rings[0][:, 0].min(), rings[0][:, 0].max()) for rings in polygons])
    turned = spans - 360 * (spans[:, :1] // 360)
    starts, stops = _gaps(np.concatenate((turned, turned + 360)))
    if not len(starts):
        return
    widest = np.argmax(np.where(stops >= 360, stops - starts, 0))
    if 360 - (stops - starts)[widest] < np.ptp(spans) - _WORTH_TURNING:
        source.notes.append("The map is joined across the date line.")
        for rings, (west, _) in zip(polygons, spans, strict=True):
            for ring in rings:
                ring[:, 0] -= 360 * ((west - (starts + stops)[widest] / 2) // 360)


def _gaps(spans: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return where each stretch starts and stops that lies between `spans`, and in none."""
    starts, stops = spans[spans[:, 0].argsort()].T
    reached = np.maximum.accumulate(stops)[:-1]
    is_gap = starts[1:] > reached
    return reached[is_gap], starts[1:][is_gap]


def closed_up(shapes: Sequence[BaseGeometry], widest: float) -> list[BaseGeometry]:
    """Narrow each band of sea that runs right across the map to `widest`. No shape changes."""
    boxes = shapely.bounds(shapely.get_parts(shapes))
    gaps = [_gaps(boxes[:, axis::2]) for axis in (0, 1)]

    def moved(points: NDArray[np.float64]) -> NDArray[np.float64]:
        for axis, (starts, stops) in enumerate(gaps):
            saved = np.append(0, np.maximum(stops - starts - widest, 0).cumsum())
            points[:, axis] -= saved[stops.searchsorted(points[:, axis], "right")]
        return points

    return list(shapely.transform(np.array(shapes), moved))
