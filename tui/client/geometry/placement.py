"""A centre for every territory: the map's own where they make sense, else from its borders."""

from collections import Counter
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from whomp.core.board.model import Board, Point
from whomp.tui.client.geometry.points import given_centre

Points = NDArray[np.float32]  # [territory, axis]
Matrix = NDArray[np.float32]  # [territory, territory]
Mask = NDArray[np.bool_]

_WIDTH = 1000.0  # of the result
_OUTLYING = 5  # times the span of the middle four fifths
_HEAP, _HEAP_CELL = 4, 0.15  # so many centres in this share of the even spacing are a heap
_FLAT = 0.02  # centres whose cloud is thinner than this lie on a line
_HAPHAZARD = 0.75  # centres with a `_border_length` above this may be random
_CLEARLY_BETTER = 0.7  # they are then replaced if that shrinks it to this share
_PIVOTS = 100  # territories whose distances to all others give the broad shape
_MOST_ROUNDS, _EFFORT = 150, 15_000_000  # limits on `_settled`: rounds, and pairs compared


@lru_cache(maxsize=4)
def centres(board: Board) -> list[Point]:
    given = [given_centre(land) or (np.nan, np.nan) for land in board.data.territories]
    points = np.array(given, np.float32)
    pairs, trusted = np.array(sorted(board.borders)), _trusted(points)
    if 2 * trusted.sum() <= board.size or _thickness(points[trusted]) < _FLAT:
        points = _from_borders(_steps_between(board))
    else:
        steps = cache(lambda: _steps_between(board))  # a sound map needs none
        if not trusted.all():
            points = _with_strays_placed(points, trusted, steps())
        if (length := _border_length(points, pairs)) > _HAPHAZARD:
            own = _from_borders(steps())
            points = own if _border_length(own, pairs) < _CLEARLY_BETTER * length else points
    points = points - points.min(axis=0)
    return [(x, y) for x, y in (points * (_WIDTH / points.max())).tolist()]


def _trusted(points: Points) -> Mask:
    """Which centres are given, and are neither shared, in a heap, nor far off the map."""
    trusted: Mask = ~np.isnan(points[:, 0])
    trusted[trusted] = _sharing(points[trusted]) == 1
    if trusted.sum() < _HEAP:
        return trusted
    low, high = np.percentile(points[trusted], (10, 90), axis=0, method="nearest")
    margin = _OUTLYING * (high - low).max()
    trusted &= ((points >= low - margin) & (points <= high + margin)).all(axis=1)
    spacing = np.ptp(points[trusted], axis=0).max() / np.sqrt(len(points))
    trusted[trusted] = _sharing(points[trusted] // (_HEAP_CELL * spacing)) < _HEAP
    return trusted


def _sharing(points: Points) -> NDArray[np.int_]:
    """For each point, how many are at that very place."""
    places = [tuple(point) for point in points.tolist()]
    counts = Counter(places)
    return np.array([counts[place] for place in places], int)


def _thickness(points: Points) -> float:
    long, short = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)
    return float(short / long)


def _apart(points: Points) -> Matrix:
    x, y = points.T
    apart: Matrix = np.sqrt(np.subtract.outer(x, x) ** 2 + np.subtract.outer(y, y) ** 2)
    return apart


def _border_length(points: Points, pairs: NDArray[np.int_]) -> float:
    """The mean distance between neighbours, over that between any two territories."""
    apart = _apart(points)
    return float(apart[pairs[:, 0], pairs[:, 1]].mean() / apart.sum() * (apart.size - len(apart)))


def _steps_between(board: Board) -> Matrix:
    """Return the steps between every two territories, with all borders taken as two-way.

    Many borders cost no more time than few.
    """
    steps = np.full((board.size, board.size), board.size, np.int16)
    np.fill_diagonal(steps, 0)
    for land in range(board.size):  # Dantzig's method: add the territories one by one
        earlier = [at for at in {*board.neighbours[land], *board.entrances[land]} if at < land]
        if earlier:
            known = steps[:land, :land]
            nearest, farthest = known[earlier].min(axis=0), known[earlier].max(axis=0)
            row = np.minimum(nearest + 1, board.size)
            steps[land, :land] = steps[:land, land] = row
            # It shortens ways only from territories whose steps to its neighbours differ by over 2.
            helped = np.flatnonzero(farthest - nearest > 2)
            known[helped] = np.minimum(known[helped], row[helped, None] + row)
    return steps.astype(np.float32)


def _from_borders(steps: Matrix) -> Points:
    """Derive centres from `steps` alone: classical scaling for the shape, then `_settled`."""
    inner = steps[:, np.random.default_rng(0).permutation(len(steps))[:_PIVOTS]] ** 2
    inner -= inner.mean(axis=0)
    inner -= inner.mean(axis=1, keepdims=True)
    vectors, values, _ = np.linalg.svd(inner, full_matrices=False)
    points = vectors[:, :2] * np.sqrt(values[:2])
    points *= steps.mean() / max(_apart(points).mean(), 1e-6)
    points *= np.where(points[0] > 0, -1, 1)  # the first territory lies to the north-west
    return _squared_up(_settled(points, steps, np.ones(len(steps), bool)))


def _squared_up(points: Points) -> Points:
    """Rotate the points to the smallest bounding box, long side across, to suit a screen."""
    angles = np.radians(np.arange(-45, 45, dtype=np.float32))
    turns = np.array([[np.cos(angles), np.sin(angles)], [-np.sin(angles), np.cos(angles)]])
    turned = points @ turns.transpose(2, 0, 1)
    best: Points = turned[np.ptp(turned, axis=1).prod(axis=1).argmin()]
    across, down = np.ptp(best, axis=0)
    return best if across >= down else best[:, ::-1]


def _with_strays_placed(points: Points, trusted: Mask, steps: Matrix) -> Points:
    """Place the untrusted centres, each starting on its nearest trusted one. Those stay put."""
    known, known_steps = points[trusted], steps[trusted][:, trusted]
    nearest = known_steps == known_steps[known_steps > 0].min()
    step_length = np.median(_apart(known)[nearest] / known_steps[nearest])
    start = known[steps[:, trusted].argmin(axis=1)] / step_length
    return _settled(start, steps, ~trusted)


def _settled(points: Points, steps: Matrix, free: Mask) -> Points:
    """Stress majorisation: move the `free` points until distances are near the `steps` between."""
    # A nudge parts the points that start together; the seed keeps the picture the same.
    nudge = np.random.default_rng(0).normal(0, 0.1, points.shape)
    points = (points + nudge * free[:, None]).astype(np.float32)
    pull = np.divide(1, steps, out=np.zeros_like(steps), where=steps > 0)
    weights = pull**2
    totals = weights.sum(axis=1, keepdims=True)
    for _ in range(min(_MOST_ROUNDS, _EFFORT // steps.size)):
        push = pull / np.maximum(_apart(points), 1e-3)
        wanted = (weights - push) @ points + push.sum(axis=1, keepdims=True) * points
        points[free] += 0.9 * (wanted / totals - points)[free]
    return points
