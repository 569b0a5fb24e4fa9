"""Where a seat could gather next, and what that would be worth."""

from functools import cache
from itertools import islice
from typing import NamedTuple

from whomp.ai.propaganda.gathering import DETOUR, FAR, FUTURE, POINTS_PER_TURN, STRIDES, turns_table
from whomp.core.board.model import Board
from whomp.core.propaganda.state import UNCLAIMED, VALUES

Stacks = tuple[tuple[int, int], ...]  # (territory, sum of a rival's tokens there)


_SQUATTED = 5.0  # points off a territory that not even the 8 can enter
_OCCUPIED = 0.5  # points off for each point of tokens that the 8 would have to clear


class Prospect(NamedTuple):
    worth: float
    land: int
    turns: float
    cost: int


def walls_for(value: int, stacks: Stacks) -> tuple[int, ...]:
    """The territories that a token of that value cannot enter."""
    return tuple([land for land, total in stacks if total >= value])


class Outlook:
    """The worth of gathering on each territory, given which are claimed."""

    def __init__(self, board: Board, claims: tuple[int, ...]) -> None:
        self._board = board
        self._claims = claims
        self._turns = turns_table()
        self._near: dict[int, dict[int, int]] = {}
        self._worth: dict[int, float] = {}
        self.prospects = cache(self._prospects)
        self._steps_past = cache(self._find_steps_past)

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

    def worth(self, land: int, stacks: Stacks = ()) -> float:
        """A territory's points, and some of what the two best claims after it would gain."""
        if land not in self._worth:
            nearest = islice(self.near(land), 8)
            gains = [(self._gain(land, other), other) for other in nearest if other != land]
            follow = -12.0
            for gain, other in sorted(gains, reverse=True)[:3]:
                onward = [self._gain(other, c) for c in islice(self.near(other), 1, 7) if c != land]
                follow = max(follow, gain + FUTURE * max(onward, default=0.0))
            self._worth[land] = self._board.points[land] + FUTURE * follow
        for held, total in stacks:
            if held == land:
                return self._worth[land] - (_SQUATTED if total >= VALUES[0] else _OCCUPIED * total)
        return self._worth[land]

    def _gain(self, origin: int, land: int) -> float:
        steps = self._near[origin][land]
        turns = self._turns[min(steps, FAR) * sum(STRIDES)]
        return self._board.points[land] - POINTS_PER_TURN * turns

    def steps(self, origin: int, walls: tuple[int, ...], eight: int) -> list[int]:
        """Return the steps from `origin` to each territory `near` the 8, going round `walls`."""
        if walls:
            return self._steps_past(origin, walls, eight)
        return self._board.distances[origin]

    def _find_steps_past(self, origin: int, walls: tuple[int, ...], eight: int) -> list[int]:
        direct, neighbours = self._board.distances[origin], self._board.neighbours
        steps, wanted = direct[:], self.near(eight).keys() - {origin}
        ring, seen, away = {origin}, {origin}, 0
        while wanted and away < FAR:
            ring = {land for here in ring if here not in walls for land in neighbours[here]} - seen
            seen, away = seen | ring, away + 1
            for land in wanted & ring:
                steps[land] = min(away, direct[land] + DETOUR)
            wanted -= ring
        for land in wanted:
            steps[land] += DETOUR
        return steps

    def _prospects(self, tokens: tuple[int, ...], stacks: Stacks) -> list[Prospect]:
        """Where one seat's tokens could gather, the best first."""
        eight, four, three, two = (
            self.steps(land, walls_for(value, stacks), tokens[0])
            for land, value in zip(tokens, VALUES, strict=True)
        )
        found = []
        for land in self.near(tokens[0]):
            a, b, c, d = eight[land], four[land], three[land], two[land]
            cost = VALUES[0] * a + VALUES[1] * b + VALUES[2] * c + VALUES[3] * d
            if a > FAR or b > FAR or c > FAR or d > FAR:
                turns = cost / 6 + 5
            else:
                turns = self._turns[a * STRIDES[0] + b * STRIDES[1] + c * STRIDES[2] + d] or 1.0
            worth = self.worth(land, stacks) - POINTS_PER_TURN * turns
            found.append(Prospect(worth, land, turns, cost))
        found.sort(reverse=True)
        return found
