"""Forces with fractions of units, and how a battle between two is likely to end."""

from math import sqrt

from whomp.ai.capitals import strength as formulas
from whomp.ai.capitals.strength import Dice, Troops
from whomp.ai.compiling import compiled

rolling, dice_each = compiled(formulas.rolling), compiled(formulas.dice_each)
fire, most_fire = compiled(formulas.fire), compiled(formulas.most_fire)
win_chance, expected_loss = compiled(formulas.win_chance), compiled(formulas.expected_loss)
strength, best_buy = compiled(formulas.strength), compiled(formulas.best_buy)

NO_TROOPS = 0.0, 0.0, 0.0


@compiled
def size(troops: Troops) -> float:
    return troops[0] + troops[1] + troops[2]


@compiled
def plus(a: Troops, b: Troops) -> Troops:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


@compiled
def minus(a: Troops, b: Troops) -> Troops:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@compiled
def strongest(troops: Troops, count: float) -> Troops:
    cannon = max(0.0, min(troops[2], count))
    cavalry = max(0.0, min(troops[1], count - cannon))
    return max(0.0, min(troops[0], count - cannon - cavalry)), cavalry, cannon


@compiled
def reinforced(rule: Dice, troops: Troops, points: int) -> Troops:
    infantry, cavalry, cannon = best_buy(rule, troops, points)
    return troops[0] + infantry, troops[1] + cavalry, troops[2] + cannon


@compiled
def left_if_won(attack: float, defence: float, unit: float) -> float:
    """Return the strength that the attacker keeps if it wins. Even the weaker side keeps some."""
    by_luck = min(attack, 0.55 * sqrt(unit * (attack + defence)))
    return max(attack - expected_loss(attack, defence, unit), by_luck)


@compiled
def clash(rule: Dice, troops: Troops, defence: float) -> tuple[float, Troops]:
    """The chance that `troops` win against such strength, and what is left if they do."""
    attack = strength(rule, troops)
    if not attack or not defence:
        return 1.0 if attack else 0.0, troops
    unit = fire(rule, troops) / (2 * attack)
    left, survivors, now = left_if_won(attack, defence, unit), troops, attack
    while now > left + 0.05 and size(survivors) > 1:  # Newton's method
        lost = (now * now - left * left) / fire(rule, survivors)
        survivors = strongest(survivors, max(1.0, size(survivors) - lost))
        now = strength(rule, survivors)
    return win_chance(attack, defence, unit), survivors
