"""Each side's battle dice against what was to be expected."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from whomp.core.capitals.battle import count_hits
from whomp.core.capitals.events import Rolled
from whomp.core.capitals.force import HITS_ON, DiceRule, Force, cheapest, cost
from whomp.core.capitals.odds import EXACT_LIMIT, hit_chances
from whomp.core.game import Event, Tally


def _hit_moments(force: Force, rule: DiceRule) -> tuple[float, float]:
    dice = list(zip(rule.dice(force), HITS_ON, strict=True))
    return sum(n * on / 6 for n, on in dice), sum(n * on * (6 - on) / 36 for n, on in dice)


@lru_cache(maxsize=4096)
def _loss_moments(force: Force, enemy: Force, rule: DiceRule) -> tuple[float, float]:
    if sum(rule.rolling(enemy)) <= EXACT_LIMIT:
        chances = hit_chances(rule.rolling(enemy), rule)[-1]
        hits = np.arange(len(chances))
    else:  # with so many dice, the hits are close to normally distributed
        mean, variance = _hit_moments(enemy, rule)
        spread = np.linspace(-4, 4, 81)
        hits = (mean + spread * variance**0.5).round().astype(int)
        chances = np.exp(-(spread**2) / 2)
        chances /= chances.sum()
    losses = np.array([cost(cheapest(force, int(count))) for count in hits])
    expected = float(chances @ losses)
    return expected, float(chances @ (losses - expected) ** 2)


def tally_battles(events: Iterable[Event], sides: int, rule: DiceRule) -> list[list[Tally]]:
    """Return each side's hits and points lost, against what was to be expected.

    Losses are priced cheapest first, so that a choice of casualties never counts as luck.
    """
    hits, losses = np.zeros((sides, 3)), np.zeros((sides, 3))
    for roll in events:
        if type(roll) is not Rolled:
            continue
        for side, force, dice, enemy, enemies in (
            (roll.side, roll.attackers, roll.attack_dice, roll.defender, roll.defenders),
            (roll.defender, roll.defenders, roll.defence_dice, roll.side, roll.attackers),
        ):
            scored = count_hits(dice, force, rule)
            hits[side] += (scored, *_hit_moments(force, rule))
            losses[enemy] += (
                cost(cheapest(enemies, scored)),
                *_loss_moments(enemies, force, rule),
            )
    return [
        [Tally("hits", a, b, c), Tally("points lost", d, e, f, more_is_better=False)]
        for (a, b, c), (d, e, f) in zip(hits.tolist(), losses.tolist(), strict=True)
    ]
