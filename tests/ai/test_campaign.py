"""What the bots make of the campaign's rules."""

import pytest

from tests.support.games import bot_move, capitals_position
from whomp.ai.roster import planner_of
from whomp.core import View

RULES = {"crowns": 15, "conquests": 4, "front": 3}


def normal_move(game, state):
    return game.format(bot_move("heuristic", View(game, state, 0)))


@pytest.mark.parametrize(("held", "bought"), [("12", "0/3/2"), ("12/3/3", "12/0/0")])
def test_it_buys_what_the_front_lacks(held, bought):
    game, state = capitals_position({"Arg": f"R{held}", "Mad": "N4"}, phase="buy", **RULES)
    state.points = 12
    assert normal_move(game, state) == f"buy Arg {bought}"


def test_it_takes_a_long_chance_at_the_capital_that_would_win_a_rival_the_game():
    lands = {"Arg": "R1", "Mad": "N4", "Kam": "R8", "Jpn": "B9"}
    game, state = capitals_position(lands, **RULES)
    assert "Jpn" not in normal_move(game, state)
    state.crowns = 0, 14
    assert normal_move(game, state) == "attack Kam Jpn 7/0/0"


def test_the_review_gives_the_better_chance_to_whoever_has_more_crowns():
    game, state = capitals_position({"Arg": "R9", "Mad": "N9", "Jpn": "B9"}, phase="buy", **RULES)
    state.owners[:20] = [0] * 20
    planner, chances = planner_of(game), []
    for state.crowns in ((2, 11), (7, 7), (11, 2)):
        chances.append(planner.calibrated_chances(planner.model(state))[0])
    assert chances == sorted(chances) and chances[2] > chances[0] + 0.1
