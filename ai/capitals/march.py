"""How far one stack could fight its way in a turn."""

from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from whomp.ai.capitals.survey import expected_loss, win_chance
from whomp.core.capitals.choices import conquests_left, under_truce
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position


class Limits(NamedTuple):
    """What the house rules allow in one turn."""

    conquests: float
    truce: tuple[int, ...]

    @classmethod
    def this_turn(cls, game: Capitals, state: Position) -> "Limits":
        left = conquests_left(state, game.options) if game.options.conquests else inf
        return cls(left, under_truce(state, game.options, state.turn, state.round))

    @classmethod
    def next_turn(cls, game: Capitals, state: Position, seat: int) -> "Limits":
        truce = under_truce(state, game.options, seat, state.next_round(seat))
        return cls(game.options.conquests or inf, truce)


class Stack(NamedTuple):
    land: int
    strength: float
    most_fire: float  # see `Strengths.most_fire`


class March:
    """The cheapest ways for one stack through other sides' territories."""

    __slots__ = ("chance", "conquests_left", "first", "left")

    def __init__(
        self, game: Capitals, owners: list[int], power: list[float], stack: Stack, limits: Limits
    ) -> None:
        self.left: dict[int, float] = {}  # strength on arrival
        self.chance: dict[int, float] = {}
        self.first: dict[int, int] = {}  # the first territory on the way
        self.conquests_left = {stack.land: limits.conquests}
        neighbours, closed = game.board.neighbours, (owners[stack.land], *limits.truce)
        left, chance, first, steps = self.left, self.chance, self.first, self.conquests_left
        queue = [(-stack.strength, stack.land, 1.0)] if limits.conquests else []
        while queue:
            strength, here, so_far = heappop(queue)
            strength = -strength
            unit = min(1.0, stack.most_fire / max(2 * strength, 1))
            for land in neighbours[here]:
                if owners[land] in closed or land in left:
                    continue
                defence = power[land]
                if not defence:
                    after, odds = strength, so_far
                elif defence == 1 and strength > 4:
                    after, odds = strength - 0.4 * unit, so_far
                else:
                    after = strength - expected_loss(strength, defence, unit)
                    odds = so_far * win_chance(strength, defence, unit)
                left[land], chance[land], first[land] = after, odds, first.get(here, land)
                steps[land] = steps[here] - 1
                if after >= 2 and steps[land]:
                    heappush(queue, (unit - after, land, odds))
