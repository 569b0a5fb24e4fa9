"""The odds of one battle fought to the end, with the cheapest units lost first."""

from functools import lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from whomp.core.capitals.force import AS_WRITTEN, HITS_ON, DiceRule, Force

EXACT_LIMIT = 150  # units a side
_SAMPLES = 4000
Floats = NDArray[np.float64]


class Odds(Struct, frozen=True):
    attacker_survives: float
    defender_survives: float
    both_destroyed: float
    expected_attackers_left: float
    expected_defenders_left: float
    exact: bool


@lru_cache(maxsize=256)
def battle_odds(attack: Force, defence: Force, rule: DiceRule = AS_WRITTEN) -> Odds:
    """Return a battle's odds: exact up to `EXACT_LIMIT` units a side, and sampled beyond."""
    if max(sum(attack), sum(defence)) > EXACT_LIMIT:
        return _estimate(attack, defence, rule)
    return _solve(attack, defence, rule)


def hit_chances(force: Force, rule: DiceRule) -> list[Floats]:
    """For each number of survivors, the chance of each number of hits in one round."""
    rows = [np.ones(1)]
    dice = rule.dice((1, 1, 1))
    for kind in (2, 1, 0):  # the strongest survive longest
        unit = np.ones(1)
        for _ in range(dice[kind]):
            unit = np.convolve(unit, [1 - HITS_ON[kind] / 6, HITS_ON[kind] / 6])
        rolling = rule.rolling(force)[kind]
        for _ in range(rolling):
            rows.append(np.convolve(rows[-1], unit))
        rows += [rows[-1]] * (force[kind] - rolling)
    return rows


def _capped(force: Force, rule: DiceRule, enemies: int) -> tuple[Floats, Floats]:
    """Chances of exactly k hits and of at least k, by survivors, for k up to `enemies`."""
    rows = hit_chances(force, rule)
    exactly = np.zeros((len(rows), max(len(rows[-1]), enemies + 1)))
    for survivors, row in enumerate(rows):
        exactly[survivors, : len(row)] = row
    at_least = exactly[:, ::-1].cumsum(axis=1)[:, ::-1]
    return exactly[:, : enemies + 1], at_least[:, : enemies + 1]


def survivor_odds(attack: Force, defence: Force, rule: DiceRule = AS_WRITTEN) -> Floats:
    """The exact chances that the attacker wins with 1 unit left, with 2, and so on."""
    return _endings(attack, defence, rule)[1:, 0]


def _solve(attack: Force, defence: Force, rule: DiceRule) -> Odds:
    reach = _endings(attack, defence, rule)
    won, held = reach[1:, 0], reach[0, 1:]
    return Odds(
        float(won.sum()),
        float(held.sum()),
        float(reach[0, 0]),
        float(won @ np.arange(1, len(won) + 1)),
        float(held @ np.arange(1, len(held) + 1)),
        exact=True,
    )


def _endings(attack: Force, defence: Force, rule: DiceRule) -> Floats:
    """Return a grid by (attackers, defenders) left, whose row and column 0 are the endings' odds.

    Probability flows down the grid from the full forces, a row at a time.
    """
    attackers, defenders = sum(attack), sum(defence)
    dealt, dealt_at_least = _capped(attack, rule, defenders)
    taken, taken_at_least = _capped(defence, rule, attackers)
    reach = np.zeros((attackers + 1, defenders + 1))
    reach[attackers, defenders] = 1
    counts = np.arange(defenders + 1)
    gap = counts[1:, None] - counts[None, :]
    possible, gap = gap >= 0, gap.clip(0)
    identity = np.eye(defenders)
    for left in range(attackers, 0, -1):
        # thinning[d - 1, e]: the chance that a round leaves e of d defenders.
        thinning = dealt[left][gap] * possible
        thinning[:, 0] = dealt_at_least[left, 1:]
        unhurt = thinning * taken[1:, :1]
        # Rounds in which the attacker loses nobody stay in this row: solve for their number.
        rounds = np.linalg.solve(identity - unhurt[:, 1:].T, reach[left, 1:])
        reach[left, 0] += rounds @ unhurt[:, 0]
        losses = taken[1:, left:0:-1].copy()
        losses[:, 0] = taken_at_least[1:, left]
        reach[:left] += (losses.T * rounds) @ thinning
    return reach


def _estimate(attack: Force, defence: Force, rule: DiceRule) -> Odds:
    rng = np.random.default_rng(0)  # fixed, so that the figure does not flicker
    dice = rule.dice((1, 1, 1))

    def hits(force: Force, left: NDArray[np.int64]) -> NDArray[np.int64]:
        total, rolling = np.zeros_like(left), rule.rolling(force)
        for kind in (2, 1, 0):
            units = np.minimum(left, force[kind])
            total += rng.binomial(np.minimum(units, rolling[kind]) * dice[kind], HITS_ON[kind] / 6)
            left = left - units
        return total

    attackers, defenders = np.full(_SAMPLES, sum(attack)), np.full(_SAMPLES, sum(defence))
    while (fighting := (attackers > 0) & (defenders > 0)).any():
        dealt, taken = hits(attack, attackers * fighting), hits(defence, defenders * fighting)
        attackers, defenders = (attackers - taken).clip(0), (defenders - dealt).clip(0)
    return Odds(
        float((attackers > 0).mean()),
        float((defenders > 0).mean()),
        float((attackers + defenders == 0).mean()),
        float(attackers.mean()),
        float(defenders.mean()),
        exact=False,
    )
