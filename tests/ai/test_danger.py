"""The chances in warnings, against the rules themselves."""

from itertools import product
from random import Random

import pytest

from tests.support.games import capitals_position, random_positions
from whomp.ai.capitals.danger import Danger
from whomp.ai.propaganda.danger import chance_of, claiming_rolls, push_chance, whomps
from whomp.core import new_game
from whomp.core.capitals.force import DiceRule, write_force
from whomp.core.capitals.odds import battle_odds
from whomp.core.options import number_or
from whomp.core.propaganda.actions import END, MoveToken, Roll

RED = {"Arg": "R3", "Mad": "N4"}


def threat_to(code, lands, **options):
    game, state = capitals_position(RED | lands, **options)
    return Danger(game, state, 0).to_own.get(game.board.find(code)), game.board


@pytest.mark.parametrize(("front", "margin"), [("none", 0.1), ("3", 0.12)])
def test_next_door_the_estimate_is_close_to_the_exact_odds(front, margin):
    attacks = (3, 0, 0), (6, 0, 0), (5, 3, 1), (0, 0, 6), (24, 0, 0), (60, 10, 5)
    defences = (1, 0, 0), (2, 0, 0), (5, 0, 0), (2, 2, 2), (20, 0, 0), (70, 0, 3)
    for attack, defence in product(attacks, defences):
        stack = write_force((attack[0] + 1, *attack[1:]))
        lands = {"Arg": f"R{write_force(defence)}", "Per": f"B{stack}"}
        threat, _ = threat_to("Arg", lands, front=front)
        exact = battle_odds(attack, defence, DiceRule(front=number_or(front, 0))).attacker_survives
        assert (threat.chance if threat else 0) == pytest.approx(exact, abs=margin), attack


def test_a_stack_marches_through_others_land_but_not_through_its_own():
    far, board = threat_to("Arg", {"CAm": "B30", "Ven": "N1", "Per": "R1"})
    assert far.chance > 0.95 and (far.origin, far.first) == (board.find("CAm"), board.find("Ven"))
    assert threat_to("Arg", {"CAm": "B30", "Per": "R1"})[0] is None


def test_a_stack_reaches_no_farther_than_its_conquests_and_nobody_under_truce():
    lands = {"CAm": "B30", "Ven": "N1", "Per": "R1"}
    assert threat_to("Arg", lands, conquests=3)[0].chance > 0.95
    assert threat_to("Arg", lands, conquests=2)[0] is None
    game, state = capitals_position({"Arg": "R1", "Mad": "G1", "Per": "B30"}, 3, truce="on")
    state.round, state.order, state.turn = 1, (2, 1, 0), 2
    assert not Danger(game, state, 0).by_rival[1].keys() & {game.board.find("Arg")}
    state.round = 2
    assert game.board.find("Arg") in Danger(game, state, 0).by_rival[1]


def test_what_a_rival_can_buy_counts_and_which_cards_it_holds_does_not():
    lands, hands = {"Kam": "R9"}, ("Per Bra Ven Egy", "Ala NWT Alb Ont")
    poor = threat_to("Kam", lands)[0]
    rich = [threat_to("Kam", lands, hands=("", hand))[0] for hand in hands]
    assert (poor.units, poor.bought) == (1, 26)
    assert rich[0] == rich[1] and rich[0].bought == 34


def claims_by_trying_everything(game, state, seat, total):
    start = state.copy()
    start.turn, start.phase, start.pushed = seat, "roll", ()
    game.apply(start, Roll(total // 2, total - total // 2))
    found, seen, waiting = set(), set(), [start]
    while waiting:
        now = waiting.pop()
        if now.phase == "move":
            found.add(game.claimable(now))
        for move in game.moves(now):
            if isinstance(move, MoveToken) or (move == END and now.phase == "push"):
                game.apply(after := now.copy(), move)
                if (key := (*after.tokens, after.budget, after.phase, after.pushed)) not in seen:
                    seen.add(key)
                    waiting.append(after)
    return found - {None}


def test_every_claim_that_is_foretold_can_be_made_and_few_are_missed():
    game, foretold, possible = new_game("propaganda", 2), 0, 0
    states = [s for seed in range(3) for s, _ in random_positions(game, seed, 300) if s.round]
    for state in Random(0).sample(states, 40):
        rolls = claiming_rolls(game, state, 1)
        for total in (3, 6, 9, 12):
            true = claims_by_trying_everything(game, state, 1, total)
            told = {land for land in rolls if total in rolls[land]}
            assert told <= true
            foretold, possible = foretold + len(told), possible + len(true)
    assert possible > 10 and foretold >= 0.9 * possible


def position(tokens):
    game = new_game("propaganda", 2)
    text = "propaganda seats=2 round=3 order=RB turn=R phase=move dice=4,5 budget=9 tokens="
    return game, game.parse_position(text + tokens)


def test_a_claim_by_whomping_ones_own_token_home_is_foreseen():
    game, state = position("Jpn,Ala,Ala,Ala;Per,Per,Per,Kam")
    assert claiming_rolls(game, state, 1) == {game.board.find("Per"): {3, 4, 5, 6}}


def test_the_chances_of_a_whomp_and_of_a_push():
    game, state = position("Jpn,Jpn,Jpn,Per;Egy,Ala,CAm,Ala")
    (whomp,) = whomps(game, state, game.board.find("Per"))
    assert whomp == (pytest.approx(26 / 36), 6)  # Blue's 3 needs two steps: a 6 or more
    assert whomps(game, state, game.board.find("Jpn")) == []
    assert push_chance(game, state, 0) == 0
    assert (
        push_chance(game, state, 1) == pytest.approx(chance_of([4, 5, 6])) == pytest.approx(1 / 3)
    )
