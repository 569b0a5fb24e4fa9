"""How long four tokens take to gather, and what that makes a position worth."""

from collections import Counter
from functools import cache
from itertools import islice, product

from whomp.core.board.model import Board
from whomp.core.propaganda.rules import ROLLS
from whomp.core.propaganda.state import UNCLAIMED, VALUES

FAR = 6  # distances beyond this count as this
STRIDES = ((FAR + 1) ** 3, (FAR + 1) ** 2, FAR + 1, 1)
_WAYS = Counter(roll.first + roll.second for roll in ROLLS)
ROLL_CHANCES = {total: ways / len(ROLLS) for total, ways in _WAYS.items()}
POINTS_PER_TURN = 2.2  # what a turn spent walking costs
_FUTURE = 0.6  # weight of the claims that could follow the next
_AT_LEAST = [sum(p for total, p in ROLL_CHANCES.items() if total >= cost) for cost in range(13)]

# worth, territory, expected turns, movement cost
Prospect = tuple[float, int, float, int]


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


class Outlook:
    """The worth of gathering on each territory, given which are claimed."""

    def __init__(self, board: Board, claims: tuple[int, ...]) -> None:
        self._board = board
        self._claims = claims
        self._turns = turns_table()
        self._near: dict[int, dict[int, int]] = {}
        self._worth: dict[int, float] = {}
        self._prospects: dict[tuple[int, ...], list[Prospect]] = {}

    def near(self, land: int) -> dict[int, int]:
        """The unclaimed territories worth a thought from `land`, nearest first, with the steps."""
        if land not in self._near:
            ranked = self._board.distances.nearest(land, 16, self._is_unclaimed)
            self._near[land] = {
                other: steps
                for rank, (other, steps) in enumerate(ranked.items())
                if rank < 4 or steps <= 2
            }
        return self._near[land]

    def _is_unclaimed(self, land: int) -> bool:
        return self._claims[land] == UNCLAIMED

    def worth(self, land: int) -> float:
        """A territory's points, and some of what the two best claims after it would gain."""
        if land not in self._worth:
            nearest = islice(self.near(land), 8)
            gains = [(self._gain(land, other), other) for other in nearest if other != land]
            follow = -12.0
            for gain, other in sorted(gains, reverse=True)[:3]:
                onward = [self._gain(other, c) for c in islice(self.near(other), 1, 7) if c != land]
                follow = max(follow, gain + _FUTURE * max(onward, default=0.0))
            self._worth[land] = self._board.points[land] + _FUTURE * follow
        return self._worth[land]

    def _gain(self, origin: int, land: int) -> float:
        steps = self._near[origin][land]
        turns = self._turns[min(steps, FAR) * sum(STRIDES)]
        return self._board.points[land] - POINTS_PER_TURN * turns

    def prospects(self, tokens: tuple[int, ...]) -> list[Prospect]:
        """Where one seat's tokens could gather, the best first."""
        found = self._prospects.get(tokens)
        if found is None:
            eight, four, three, two = map(self._board.distances.__getitem__, tokens)
            found = []
            for land in self.near(tokens[0]):
                a, b, c, d = eight[land], four[land], three[land], two[land]
                cost = VALUES[0] * a + VALUES[1] * b + VALUES[2] * c + VALUES[3] * d
                if a > FAR or b > FAR or c > FAR or d > FAR:
                    turns = cost / 6 + 5
                else:
                    turns = self._turns[a * STRIDES[0] + b * STRIDES[1] + c * STRIDES[2] + d] or 1.0
                found.append((self.worth(land) - POINTS_PER_TURN * turns, land, turns, cost))
            found.sort(reverse=True)
            self._prospects[tokens] = found
        return found
