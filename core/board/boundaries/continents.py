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
    wanted = max(2, round(sqrt(len(names)) * 0.9), len(names) // _MOST_IN_ONE)
    groups, homes = {land: [land] for land in range(len(names))}, list(range(len(names)))

    def middle(lands: Sequence[int]) -> Point:
        return fmean(places[land][0] for land in lands), fmean(places[land][1] for land in lands)

    # The smallest group joins a near, small neighbour, so that all grow at much the same pace.
    while len(groups) > wanted:
        lands = groups.pop(min(groups, key=lambda home: len(groups[home])))
        overland = {homes[other] for land in lands for other in by_land[land]}
        around = {homes[other] for land in lands for other in joined[land]} & groups.keys()
        _, home = min(
            (
                dist(middle(lands), middle(groups[at]))
                * len(groups[at])
                * (1 if at in overland else _BY_SEA),
                at,
            )
            for at in around
        )
        groups[home] += lands
        for land in lands:
            homes[land] = home

    middles = list(map(middle, groups.values()))
    called = _bearings(middles)
    if len(set(called)) < len(called):
        hearts = (
            min(lands, key=lambda at: dist(places[at], own))
            for lands, own in zip(groups.values(), middles, strict=True)
        )
        called = [f"Around {names[heart]}" for heart in hearts]
    by_home = dict(zip(groups, called, strict=True))
    return [by_home[home] for home in homes]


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
