"""Moving centres apart until each has room for a label."""

from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from whomp.core.board.model import Point

_RELAXING_ROUNDS = 40
_MOST_PAIRS = 30_000  # with more close pairs than this, pushing them apart takes too long


def spread_out(points: list[Point], gap: Point, size: Point) -> list[Point]:
    """Push centres apart until each has `gap` to itself, keeping them inside `size`.

    It does what it can in a fixed number of rounds, so a dense crowd may stay too close.
    """
    # Scaled so that the gap is 1 both ways; the tiny offsets part centres that coincide.
    places = np.array(points) / gap + 1e-3 * (np.arange(len(points))[:, None] % (7, 11))
    limit = np.array(size) / gap - 0.5
    for _ in range(_RELAXING_ROUNDS):
        a, b = _near_pairs(places)
        if len(a) > _MOST_PAIRS:
            break
        offsets = places[a] - places[b]
        apart = np.maximum(np.sqrt(np.sqrt(np.square(np.square(offsets)).sum(axis=1))), 1e-3)
        crowded = (apart < 0.98) & (a != b)
        pushes = offsets * (crowded * (1 - apart) / apart)[:, None]
        # Shared among several neighbours, or a crowd would fly apart.
        share = 0.85 / np.sqrt(np.maximum(np.bincount(a, crowded), 1))
        moves = np.stack([np.bincount(a, push) * share for push in pushes.T], axis=1)
        places = np.clip(places + moves, 0.5, limit)
        if not crowded.any():
            break
    return [(x, y) for x, y in (places * gap).tolist()]


def _near_pairs(places: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the indices of all ordered pairs less than 1 apart on both axes, (i, i) included."""
    order = places[:, 0].argsort()
    x, y = places[order].T
    first = x.searchsorted(x - 1)
    counts = x.searchsorted(x + 1) - first
    a = np.repeat(np.arange(len(x)), counts)
    b = np.arange(len(a)) - np.repeat(counts.cumsum() - counts - first, counts)
    near = abs(y[a] - y[b]) < 1
    return order[a[near]], order[b[near]]


def grid_shape(count: int, aspect: float) -> tuple[int, int]:
    """Columns and rows for `count` slots, with about `aspect` columns to a row."""
    rows = max(1, round(sqrt(count / aspect)))
    return ceil(count / rows), rows


def snap_to_grid(points: list[Point], columns: int, rows: int) -> list[tuple[int, int]]:
    """Give every point a grid slot of its own, in much the same arrangement. It cannot fail."""
    slots = [(0, 0)] * len(points)

    def share_out(lands: list[int], spans: tuple[range, range]) -> None:
        """Cut the longer side in two, and give each half its share of `lands`."""
        if len(spans[0]) == len(spans[1]) == 1:
            slots[lands[0]] = spans[0][0], spans[1][0]
            return
        axis = 0 if len(spans[0]) >= len(spans[1]) else 1
        span = spans[axis]
        half = len(span) // 2
        lands = sorted(lands, key=lambda land: points[land][axis])
        cut = len(lands) * half // len(span)
        for part, own in ((lands[:cut], span[:half]), (lands[cut:], span[half:])):
            if part:
                share_out(part, (own, spans[1]) if axis == 0 else (spans[0], own))

    share_out(list(range(len(points))), (range(columns), range(rows)))
    return slots
