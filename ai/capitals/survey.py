"""Quick estimates for bots: strengths, odds and threats."""

from functools import lru_cache
from math import exp, inf, sqrt
from operator import mul

from whomp.core.board.model import Board
from whomp.core.capitals.force import COSTS, HITS_ON, DiceRule, Force, plus
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position

STEP_COST = 1.4  # a unit left behind, and the usual loss against a lone defender
FULL_INCOME_ROUND = 2  # the first that `stagger` leaves alone
_HEAVY_POINTS_A_CANNON = 8
_SWAPS = (-2, 1, 0), (-3, 0, 1)  # at the same cost
_LIKELY_SET = 8  # points, from a hand of four cards or more


class Strengths(dict[Force, float]):
    """How many infantry a force is worth in a fight to the end (Lanchester's square law).

    Its square is the force's fire, added up over each size that it passes through as it dies.
    """

    def __init__(self, rule: DiceRule) -> None:
        self._rule = rule
        self.best_buy = lru_cache(maxsize=50_000)(self._best_buy)
        self._fire = tuple(map(mul, rule.dice((1, 1, 1)), HITS_ON))  # hits a round, in sixths

    def __missing__(self, force: Force) -> float:
        area, dying_first = 0.0, 0
        for fire, count, rolling in zip(self._fire, force, self._rule.rolling(force), strict=True):
            area += fire * rolling * (dying_first + count - rolling / 2)
            dying_first += count
        self[force] = strength = sqrt(area)
        return strength

    def most_fire(self, force: Force) -> float:
        """The fire beyond which more infantry add none, where the front is limited."""
        full = self._rule.rolling((self._rule.front, force[1], force[2]))
        return sum(map(mul, self._fire, full)) if self._rule.front else inf

    def _best_buy(self, force: Force, points: int) -> Force:
        """What to add to `force`. Dearer units pay only where a house rule favours them."""
        if not self._rule.front:
            cannon = points // _HEAVY_POINTS_A_CANNON if self._rule.heavy else 0
            return points - COSTS[2] * cannon, 0, cannon
        buy = points, 0, 0
        while True:
            swaps = [plus(buy, swap) for swap in _SWAPS if buy[0] + swap[0] >= 0]
            best = max([buy, *swaps], key=lambda added: self[plus(force, added)])
            if best == buy:
                return buy
            buy = best

    def joined(self, force: Force, points: int) -> float:
        """The strength of `force` once `points` have been spent on it."""
        if not self._rule.front:
            return self[force] + points
        return self[plus(force, self.best_buy(force, points))]


def win_chance(attack: float, defence: float, unit: float = 1.0) -> float:
    """`unit` is what one unit adds to such a force: the less it is, the less luck counts."""
    if attack <= 0:
        return 0.0
    margin = (attack - defence - 0.15 * unit) / sqrt((attack + defence) * unit)
    return 1 / (1 + exp(-3.6 * max(margin, -20)))


def expected_loss(attack: float, defence: float, unit: float = 1.0) -> float:
    if attack <= defence:
        return attack
    square_law = attack - sqrt(attack * attack - defence * defence)
    return max(unit * defence / 3, square_law + unit * defence / 3 * (1 - defence / attack))


@lru_cache(maxsize=2)
def strengths(rule: DiceRule) -> Strengths:
    return Strengths(rule)


def likely_trade(state: Position, seat: int) -> int:
    """The points that a hand will probably bring, going by its size alone."""
    return _LIKELY_SET if len(state.hands[seat]) > 3 else 0


def threat(game: Capitals, state: Position, power: list[float], land: int) -> tuple[float, int]:
    """The most strength that a rival could bring against `land` next turn, and that rival."""
    owners, steps, players = state.owners, game.board.distances_to[land], game.players
    side, worst, rival = owners[land], 0.0, -1
    joined, farthest = strengths(game.options.dice).joined, game.options.conquests or inf
    stacks = {at: strength for at, strength in enumerate(power) if strength > 3}
    for seat in range(players):
        if seat != side and seat in owners:
            fresh = game.income(state, seat, FULL_INCOME_ROUND) + likely_trade(state, seat)
            for site in state.recruiting(seat):
                stacks[site] = joined(state.units[site], fresh)
    for at, strength in stacks.items():
        if (
            owners[at] != side
            and owners[at] < players
            and strength > worst
            and steps[at] <= farthest
        ):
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
