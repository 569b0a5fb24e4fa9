"""Grouping neighbours into continents, and what each is called and worth."""

from collections.abc import Sequence
from math import atan2, dist, hypot, pi, sqrt
from statistics import fmean

import numpy as np

from whomp.core.board.model import Point

_COMPASS = "East", "South-East", "South", "South-West", "West", "North-West", "North", "North-East"
_MOST_IN_ONE = 12  # on average
_BY_SEA = 3  # how much farther it counts as, to group across water
Graph = Sequence[Sequence[int]]


def continents_of(
    names: Sequence[str], places: Sequence[Point], by_land: Graph, joined: Graph
) -> list[str]:
    """Return each territory's continent. `joined` has the sea routes as well as `by_land`'s."""
    groups = _grouped(places, by_land, joined)
    called = _bearings([_middle(lands, places) for lands in groups])
    if len(set(called)) < len(called):
        called = [f"Around {names[_most_central(lands, places)]}" for lands in groups]
    by_number = {land: name for name, lands in zip(called, groups, strict=True) for land in lands}
    return [by_number[land] for land in range(len(names))]


def _grouped(places: Sequence[Point], by_land: Graph, joined: Graph) -> list[list[int]]:
    count = len(places)
    wanted = max(2, round(sqrt(count) * 0.9), count // _MOST_IN_ONE)
    groups, homes = {land: [land] for land in range(count)}, list(range(count))
    # The smallest group joins a near, small neighbour, so that all grow at much the same pace.
    while len(groups) > wanted:
        lands = groups.pop(min(groups, key=lambda home: len(groups[home])))
        overland = {homes[other] for land in lands for other in by_land[land]}
        around = {homes[other] for land in lands for other in joined[land]} & groups.keys()
        middle, costs = _middle(lands, places), {}
        for at in sorted(around):
            distance = dist(middle, _middle(groups[at], places))
            costs[at] = distance * len(groups[at]) * (1 if at in overland else _BY_SEA)
        home = min(costs, key=costs.__getitem__)
        groups[home] += lands
        for land in lands:
            homes[land] = home
    return list(groups.values())


def _middle(lands: Sequence[int], places: Sequence[Point]) -> Point:
    return fmean(places[land][0] for land in lands), fmean(places[land][1] for land in lands)


def _most_central(lands: Sequence[int], places: Sequence[Point]) -> int:
    middle = _middle(lands, places)
    return min(lands, key=lambda land: dist(places[land], middle))


def _bearings(places: Sequence[Point]) -> list[str]:
    """Return where each place lies among them all."""
    offsets = np.array(places) - np.mean(places, axis=0)
    spread = offsets.std(axis=0)
    offsets /= np.maximum(spread, spread.max() / 2 or 1)
    return [
        _COMPASS[round(atan2(y, x) / (2 * pi) * len(_COMPASS))] if hypot(x, y) > 0.6 else "Centre"
        for x, y in offsets.tolist()
    ]


def bonuses_of(continents: Sequence[str], joined: Graph) -> dict[str, int]:
    """A continent is worth more for each territory, and for each that must guard its edge."""
    counts = dict.fromkeys(continents, 0)
    for land, own in enumerate(continents):
        counts[own] += 1 + any(continents[other] != own for other in joined[land])
    return {name: max(1, round(count / 2.5)) for name, count in counts.items()}
