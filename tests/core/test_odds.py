from random import Random

import pytest

from tests.support.games import capitals_position, play
from whomp.core import CHANCE
from whomp.core.capitals.force import DiceRule, read_force
from whomp.core.capitals.odds import EXACT_LIMIT, battle_odds

# Computed apart from this program: attacker survives, defender survives, both die, attackers left.
KNOWN = """
1/0/0 1/0/0 0.400000000 0.400000000 0.200000000 0.400000000
0/0/1 1/0/0 0.571428571 0.142857143 0.285714286 0.571428571
2/0/0 1/0/0 0.873684211 0.084210526 0.042105263 1.400000000
0/1/0 0/0/1 0.200000000 0.400000000 0.400000000 0.200000000
3/2/1 7/0/0 0.549112060 0.415935998 0.034951942 1.443196469
3/2/1 7/2/1 0.008751354 0.988025799 0.003222847 0.015229876
5/3/1 7/0/1 0.828308709 0.143896636 0.027794655 3.338323364
7/0/2 5/0/0 0.999425469 0.000413513 0.000161018 6.785554338
6/0/0 0/3/0 0.945023031 0.045750128 0.009226841 3.659886431
12/5/3 15/5/5 0.016718910 0.981077984 0.002203106 0.051745679
22/5/3 30/0/0 0.880292370 0.116359199 0.003348431 9.178342070
92/5/3 100/0/0 0.779157171 0.219661804 0.001181025 18.086609370
"""


@pytest.mark.parametrize("row", KNOWN.strip().split("\n"))
def test_exact_odds(row):
    attack, defence, *figures = row.split()
    odds = battle_odds(read_force(attack), read_force(defence))
    found = (
        odds.attacker_survives,
        odds.defender_survives,
        odds.both_destroyed,
        odds.expected_attackers_left,
    )
    assert odds.exact and found == pytest.approx(list(map(float, figures)), abs=1e-6)


@pytest.mark.parametrize("rules", [{}, {"heavy": "on"}, {"front": 2}, {"front": 1, "heavy": "on"}])
def test_battles_really_fought_agree_with_the_odds(rules):
    game, start = capitals_position({"Per": "R4/2/1", "Bra": "B5/1/0"}, **rules)
    play(game, start, "attack Per Bra 3/2/1")
    orders, brazil = (
        {"defend": "all", "casualties": "cheapest", "roll": "end"},
        game.board.find("Bra"),
    )
    rng, battles, survivors = Random(1), 6000, []
    for _ in range(battles):
        state = start.copy()
        while state.battle:
            game.apply(
                state,
                game.chance(state, rng) if state.actor == CHANCE else game.automatic(state, orders),
            )
        survivors.append(sum(state.units[brazil]) * (state.owners[brazil] == 0))
    odds = battle_odds((3, 2, 1), (5, 1, 0), game.options.dice)
    assert sum(map(bool, survivors)) / battles == pytest.approx(odds.attacker_survives, abs=0.02)
    assert sum(survivors) / battles == pytest.approx(odds.expected_attackers_left, abs=0.08)


def test_the_estimate_is_labelled_and_joins_up_with_the_exact_figure():
    exact = battle_odds((EXACT_LIMIT, 0, 0), (140, 0, 0))
    estimate = battle_odds((EXACT_LIMIT + 1, 0, 0), (141, 0, 0))
    assert exact.exact and not estimate.exact
    assert estimate.attacker_survives == pytest.approx(exact.attacker_survives, abs=0.03)
    assert battle_odds((9000, 0, 0), (5000, 0, 0)).attacker_survives == 1


def test_behind_a_narrow_front_the_estimate_joins_up_too():
    rule = DiceRule(front=3)
    exact = battle_odds((EXACT_LIMIT - 6, 3, 3), (135, 3, 3), rule)
    estimate = battle_odds((EXACT_LIMIT - 5, 3, 3), (136, 3, 3), rule)
    assert exact.exact and not estimate.exact and 0.6 < exact.attacker_survives < 0.9
    assert estimate.attacker_survives == pytest.approx(exact.attacker_survives, abs=0.03)


def test_luck_expects_no_hits_of_units_behind_the_front():
    game, state = capitals_position({"Per": "R10", "Bra": "B9"}, front=3)
    red, _ = game.luck(play(game, state, "attack Per Bra 9", "defend 9", "dice 116 666"))
    assert (red[0].observed, red[0].expected) == (2, pytest.approx(1))


def test_luck_counts_hits_and_losses_against_expectation():
    game, state = capitals_position({"Per": "R2/0/1", "Bra": "B0/1/0"})
    red, blue = game.luck(play(game, state, "attack Per Bra 1/0/1", "dice 14 6"))
    assert [(t.observed, t.expected) for t in red] == [
        (2, pytest.approx(1)),
        (0, pytest.approx(0.5)),
    ]
    assert (blue[1].observed, blue[1].expected) == (2, pytest.approx(2 * (1 - 2 / 3 * 1 / 3)))
