"""What a force is worth in battle. The Hard bot compiles these, so they are plain functions."""

from math import exp, sqrt
from typing import Protocol

from whomp.core.capitals.force import COSTS, HEAVY_DICE, HITS_ON, Force

Troops = tuple[float, float, float]  # a force, or what one is expected to be


class Dice(Protocol):
    """The fields of a `DiceRule`, which the Hard bot's record of that name has too."""

    @property
    def heavy(self) -> bool: ...
    @property
    def front(self) -> int: ...


def rolling(rule: Dice, count: float) -> float:
    return min(count, rule.front) if rule.front else count


def dice_each(rule: Dice, kind: int) -> int:
    return HEAVY_DICE[kind] if rule.heavy else 1


def fire(rule: Dice, troops: Troops) -> float:
    """Return the hits that `troops` are expected to score in a round, in sixths of a hit."""
    total = 0.0
    for kind in range(3):
        total += HITS_ON[kind] * dice_each(rule, kind) * rolling(rule, troops[kind])
    return total


def most_fire(rule: Dice, troops: Troops) -> float:
    """The fire beyond which more infantry add none, where the front is limited."""
    return fire(rule, (1e9, float(troops[1]), float(troops[2])))


def strength(rule: Dice, troops: Troops) -> float:
    """How many infantry a force is worth in a fight to the end (Lanchester's square law).

    Its square is the force's fire, added up over each size that it passes through as it dies.
    """
    area, dying_first = 0.0, 0.0
    for kind in range(3):
        count, front = troops[kind], rolling(rule, troops[kind])
        area += HITS_ON[kind] * dice_each(rule, kind) * front * (dying_first + count - front / 2)
        dying_first += count
    return sqrt(max(area, 0.0))


def best_buy(rule: Dice, troops: Troops, points: int) -> Force:
    """Return the units to buy for `troops`. Dearer ones pay only where a house rule helps them."""
    cavalry, cannon = 0, 0
    best = strength(rule, (troops[0] + points, troops[1], troops[2]))
    while points >= COSTS[1] and (rule.front or rule.heavy):
        infantry, horses, guns = troops[0] + points, troops[1] + cavalry, troops[2] + cannon
        with_cavalry = strength(rule, (infantry - COSTS[1], horses + 1, guns))
        with_cannon = strength(rule, (infantry - COSTS[2], horses, guns + 1))
        if points >= COSTS[2] and with_cannon > max(best, with_cavalry):
            points, cannon, best = points - COSTS[2], cannon + 1, with_cannon
        elif with_cavalry > best:
            points, cavalry, best = points - COSTS[1], cavalry + 1, with_cavalry
        else:
            break
    return points, cavalry, cannon


def win_chance(attack: float, defence: float, unit: float = 1.0) -> float:
    """Estimate the chance that strength `attack` beats strength `defence`.

    `unit` is the strength that one unit adds: the less it is, the less luck counts.
    """
    if attack <= 0:
        return 0.0
    margin = (attack - defence - 0.15 * unit) / sqrt((attack + defence) * unit)
    return 1 / (1 + exp(-3.6 * max(margin, -20)))


def expected_loss(attack: float, defence: float, unit: float = 1.0) -> float:
    if attack <= defence:
        return attack
    square_law = attack - sqrt(attack * attack - defence * defence)
    return max(unit * defence / 3, square_law + unit * defence / 3 * (1 - defence / attack))
