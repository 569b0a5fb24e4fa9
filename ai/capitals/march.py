"""How far one stack could fight its way in a turn."""

from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from whomp.ai.capitals.strength import expected_loss, win_chance
from whomp.core.capitals.choices import conquests_left, under_truce
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position


class MarchLimits(NamedTuple):
    """What the house rules allow in one turn."""

    conquests: float
    spared: tuple[int, ...]  # the sides that may not be attacked

    @classmethod
    def this_turn(cls, game: Capitals, state: Position) -> "MarchLimits":
        left = conquests_left(state, game.options) if game.options.conquests else inf
        truce = under_truce(state, game.options, state.turn, state.round)
        return cls(left, game.team_of[state.turn] + truce)

    @classmethod
    def next_turn(cls, game: Capitals, state: Position, seat: int) -> "MarchLimits":
        truce = under_truce(state, game.options, seat, state.next_round(seat))
        return cls(game.options.conquests or inf, game.team_of[seat] + truce)


class Stack(NamedTuple):
    land: int
    strength: float
    most_fire: float  # see `Strengths.most_fire`


def after_battle(stack: Stack, strength: float, defence: float) -> tuple[float, float, float]:
    """Return the chance to win, the strength left, and what one unit adds to the strength.

    `strength` is what `stack` has left as it attacks `defence`.
    """
    unit = min(1.0, stack.most_fire / max(2 * strength, 1))
    if not defence:
        return 1.0, strength, unit
    if defence == 1 and strength > 4:
        return 1.0, strength - 0.4 * unit, unit
    left = strength - expected_loss(strength, defence, unit)
    return win_chance(strength, defence, unit), left, unit


class MarchMap:
    """The cheapest ways for one stack through other sides' territories."""

    __slots__ = ("_came_from", "chance", "left")

    def __init__(
        self,
        game: Capitals,
        owners: list[int],
        power: list[float],
        stack: Stack,
        limits: MarchLimits,
    ) -> None:
        self.left: dict[int, float] = {}  # strength on arrival
        self.chance: dict[int, float] = {}
        self._came_from: dict[int, int] = {}
        neighbours, closed = game.board.neighbours, limits.spared
        can_start = limits.conquests > 0 and stack.strength > 0
        queue = [(-stack.strength, stack.land, 1.0, limits.conquests)] if can_start else []
        while queue:
            strength, here, so_far, conquests = heappop(queue)
            for land in neighbours[here]:
                if owners[land] in closed or land in self.left:
                    continue
                odds, left, unit = after_battle(stack, -strength, power[land])
                self.left[land] = left
                self.chance[land] = so_far * odds
                self._came_from[land] = here
                if left >= 2 and conquests > 1:
                    heappush(queue, (unit - left, land, so_far * odds, conquests - 1))

    def way_to(self, land: int) -> tuple[int, ...]:
        """The territories to take, `land` last."""
        way = []
        while land in self._came_from:
            way.append(land)
            land = self._came_from[land]
        return tuple(reversed(way))
