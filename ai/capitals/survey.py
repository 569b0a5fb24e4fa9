"""Quick estimates for bots: strengths, odds, threats and marches."""

from functools import lru_cache
from heapq import heappop, heappush
from math import exp, sqrt
from operator import mul

from whomp.core.board.model import Board
from whomp.core.capitals.force import HITS_ON, Force, dice_of
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position

STEP_COST = 1.4  # a unit left behind, and the usual loss against a lone defender
FULL_INCOME_ROUND = 2  # the first that `stagger` leaves alone
_LIKELY_SET = 8  # points, from a hand of four cards or more


class Strengths(dict[Force, float]):
    """How many infantry a force is worth in a fight to the end (Lanchester's square law)."""

    def __init__(self, heavy: bool) -> None:
        # Hits a round, in sixths: infantry's are the unit of the formula below.
        _, cavalry, cannon = map(mul, dice_of((1, 1, 1), heavy), HITS_ON)
        self._fire = cavalry, cannon

    def __missing__(self, force: Force) -> float:
        infantry, cavalry, cannon = force
        horse, guns = self._fire[0] * cavalry, self._fire[1] * cannon
        area = guns * (cannon / 2 + cavalry) + horse * cavalry / 2
        self[force] = strength = sqrt(area + (guns + horse + infantry) * infantry)
        return strength


def win_chance(attack: float, defence: float) -> float:
    if attack <= 0:
        return 0.0
    margin = (attack - defence - 0.15) / sqrt(attack + defence)
    return 1 / (1 + exp(-3.6 * max(margin, -20)))


def expected_loss(attack: float, defence: float) -> float:
    if attack <= defence:
        return attack
    square_law = attack - sqrt(attack * attack - defence * defence)
    return max(defence / 3, square_law + defence / 3 * (1 - defence / attack))


@lru_cache(maxsize=2)
def strengths(heavy: bool) -> Strengths:
    return Strengths(heavy)


class March:
    """The cheapest ways for one stack through other sides' territories."""

    __slots__ = ("chance", "first", "left")

    def __init__(
        self, game: Capitals, owners: list[int], power: list[float], origin: int, force: float
    ) -> None:
        self.left: dict[int, float] = {}  # strength on arrival
        self.chance: dict[int, float] = {}
        self.first: dict[int, int] = {}  # the first territory on the way
        neighbours, side = game.board.neighbours, owners[origin]
        left, chance, first = self.left, self.chance, self.first
        queue = [(-force, origin, 1.0)]
        while queue:
            strength, here, so_far = heappop(queue)
            strength = -strength
            for land in neighbours[here]:
                if owners[land] == side or land in left:
                    continue
                defence = power[land]
                if defence == 1 and strength > 4:
                    after, odds = strength - 0.4, so_far
                else:
                    after = strength - expected_loss(strength, defence)
                    odds = so_far * win_chance(strength, defence)
                left[land], chance[land], first[land] = after, odds, first.get(here, land)
                if after >= 2:
                    heappush(queue, (1 - after, land, odds))


def likely_trade(state: Position, seat: int) -> int:
    """The points that a hand will probably bring, going by its size alone."""
    return _LIKELY_SET if len(state.hands[seat]) > 3 else 0


def threat(game: Capitals, state: Position, power: list[float], land: int) -> tuple[float, int]:
    """The most strength that a rival could bring against `land` next turn, and that rival."""
    owners, steps, players = state.owners, game.board.distances_to[land], game.players
    side, worst, rival = owners[land], 0.0, -1
    stacks = {at: strength for at, strength in enumerate(power) if strength > 3}
    for seat in range(players):
        if seat != side and seat in owners:
            fresh = game.income(state, seat, FULL_INCOME_ROUND) + likely_trade(state, seat)
            for site in state.recruiting(seat):
                stacks[site] = power[site] + fresh
    for at, strength in stacks.items():
        if owners[at] != side and owners[at] < players and strength > worst:
            arriving = strength - 1 - STEP_COST * (steps[at] - 1)
            if arriving > worst:
                worst, rival = arriving, owners[at]
    return worst, rival


def detour(board: Board, power: list[float], start: int, targets: list[int]) -> float:
    """Roughly the strength needed to take every one of `targets`, setting out from `start`."""
    rest, here = [land for land in targets if land != start], start
    walking, fighting = 0.0, 0.0
    while rest:
        away = board.distances[here]
        here = min(rest, key=away.__getitem__)
        rest.remove(here)
        walking += STEP_COST * away[here]
        fighting += power[here] ** 2
    return walking + sqrt(fighting)
