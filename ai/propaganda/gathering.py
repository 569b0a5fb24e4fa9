"""How long four tokens take to gather."""

from collections import Counter
from functools import cache
from itertools import product

from whomp.core.propaganda.rules import ROLLS
from whomp.core.propaganda.state import VALUES

FAR = 6  # distances beyond this count as this
STRIDES = ((FAR + 1) ** 3, (FAR + 1) ** 2, FAR + 1, 1)
_WAYS = Counter(roll.first + roll.second for roll in ROLLS)
ROLL_CHANCES = {total: ways / len(ROLLS) for total, ways in _WAYS.items()}
POINTS_PER_TURN = 2.2  # what a turn spent walking costs
FUTURE = 0.6  # weight of each further claim
DETOUR = 3  # steps that are reckoned for a wall with no way round
_AT_LEAST = [sum(p for total, p in ROLL_CHANCES.items() if total >= cost) for cost in range(13)]


def chance_of_rolling(cost: int) -> float:
    return _AT_LEAST[cost] if cost <= 12 else 0.0


@cache
def turns_table() -> list[float]:
    """Expected turns to gather undisturbed, indexed by the four distances times `STRIDES`."""
    turns = [0.0]
    best = [[0.0] * 13]  # for each budget: the least turns left after spending it
    for index, distances in enumerate(product(range(FAR + 1), repeat=4)):
        if not index:
            continue
        steps = [(VALUES[k], best[index - STRIDES[k]]) for k in range(4) if distances[k]]
        cheapest = steps[-1][0]
        after = [min(row[b - v] for v, row in steps if v <= b) for b in range(cheapest, 13)]
        waiting = sum(ROLL_CHANCES[b] * left for b, left in enumerate(after, cheapest))
        turns.append((1 + waiting) / chance_of_rolling(cheapest))
        best.append([turns[-1]] * cheapest + after)
    return turns
