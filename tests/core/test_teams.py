"""The rules of teams, in both games."""

from random import Random

import pytest

from tests.support.games import capitals_position, play, propaganda_match, random_positions, refusal
from whomp.core import SetupError, Table, View, new_game
from whomp.core.capitals import events as ev
from whomp.core.registry import GAMES, is_a_mode

PAIRS = {"teams": "RG,BY"}
CAPITALS = "Arg Jpn Mad Ice"
LANDS = {"Arg": "R1", "Mad": "G1", "Ice": "Y1"}


def pairs_at(lands, **rules):
    return capitals_position(LANDS | lands, 4, capitals=CAPITALS, **PAIRS | rules)


def tokens_at(tokens, fields="", **rules):
    table = propaganda_match(f"order=RBGY tokens={tokens} {fields}", 4, **PAIRS | rules).table
    return table.game, table.state


@pytest.mark.parametrize(
    "typed", ["RG,BY", "yb, gr", " rg vs by ", "R+G / B+Y", "RG v BY", "RG;BY"]
)
def test_teams_are_read_however_they_are_typed(typed):
    game = new_game("capitals", 4, rules={"Teams": typed})
    assert (game.teams, game.rules["teams"]) == (((0, 2), (1, 3)), "RG,BY")


def test_a_seat_that_is_not_named_is_a_team_of_one():
    assert new_game("propaganda", 4, rules={"teams": "BY"}).teams == ((0,), (1, 3), (2,))
    assert new_game("propaganda", 2).teams == ((0,), (1,))
    assert new_game("propaganda", 2, rules={"teams": "R,B"}).rules["teams"] == "none"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("RGBY", "one side"), ("RG,BR", "R twice"), ("RG,BP", "names P"), ("red,blue", "letters")],
)
def test_wrong_teams_are_refused_with_the_cause(typed, cause):
    with pytest.raises(SetupError, match=cause):
        new_game("capitals", 4, rules={"teams": typed})


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("preset", ["written", "campaign"])
@pytest.mark.parametrize(
    ("teams", "pattern"), [("RB,GY", "abab"), ("RB,GY,PT", "abcabc"), ("RB,GYP", "ababa")]
)
def test_teams_alternate_and_any_seat_may_start(name, preset, teams, pattern):
    game, firsts = new_game(name, len(pattern), preset=preset, rules={"teams": teams}), set()
    for seed in range(8):
        order = Table(game, seed).state.order
        met = list(dict.fromkeys(game.team_of[seat] for seat in order))
        assert "".join("abc"[met.index(game.team_of[seat])] for seat in order) == pattern
        firsts.add(order[0])
    assert len(firsts) > 2 and is_a_mode(game)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("players", "teams"), [(4, "RG,BY"), (5, "RB,GYP"), (3, "RG")])
def test_random_play_keeps_every_invariant(name, players, teams):
    game = new_game(name, players, board="isles", rules={"teams": teams, "round-limit": 4})
    for state, _ in random_positions(game, players, 500):
        assert game.parse_position(game.format_position(state)).winners == state.winners


def test_partners_cannot_attack_each_other():
    game, state = pairs_at({"Per": "R5", "Bra": "G1"})
    assert refusal(game, state, "attack Per Bra 4") == "Brazil is your partner's"
    assert {game.format(move) for move in game.moves(state)} == {"attack Per Ven 4/0/0", "end"}


def test_units_move_through_a_partners_land_and_become_theirs_if_they_stop():
    game, state = pairs_at({"Per": "R9", "Bra": "G1", "NAf": "R1"}, phase="move")
    play(game, state, "move Per NAf 3")
    assert ev.HandedOver(0, 2, (5, 0, 0)) in play(game, state, "move Per Bra 5")
    brazil = game.board.find("Bra")
    assert (state.owners[brazil], state.units[brazil]) == (2, (6, 0, 0))
    assert refusal(game, state, "move Bra Per 1") == "Brazil is not yours"


def test_partners_see_each_others_cards_and_nobody_elses():
    game, state = pairs_at({}, hands=("Per", "Egy", "Ura", "Kam"))
    for seat, known in (0, {0, 2}), (3, {1, 3}), (None, set()):
        hands = View(game, state, seat).state.hands
        assert {holder for holder, hand in enumerate(hands) if hand != (-1,)} == known
    assert game.redact_event(ev.Drew(2, 5), 0).card == 5 != game.redact_event(ev.Drew(2, 5), 1).card


def test_crowns_are_pooled_and_a_fallen_partner_wins_too():
    game, state = pairs_at({"Mad": "R1"}, phase="move", crowns=10)
    state.crowns, state.turn, state.actor = (3, 0, 5, 0), 3, 3
    assert 2 not in state.owners and game.has_enough_capitals(state, 0)
    play(game, state, "end")
    assert state.winners == (0, 2)


def test_a_team_wins_once_it_holds_every_capital_between_them():
    game, state = pairs_at({"Ice": "G1", "Kam": "R3", "Jpn": "B0", "Ala": "Y1"}, **{"all-in": "on"})
    play(game, state, "attack Kam Jpn 2")
    assert state.winners == (0, 2)


def test_a_smaller_team_needs_its_share_of_the_target():
    rules = {"teams": "RB,GYP"}
    capitals = new_game("capitals", 5, preset="campaign", rules=rules)
    state = Table(capitals, 1).state
    assert [capitals.crowns_short(state, seat) for seat in (0, 4)] == [30, 45]
    propaganda = new_game("propaganda", 5, rules=rules)
    assert [propaganda.target_of(seat) for seat in (0, 4)] == [30, 45]


def test_partners_share_a_territory_and_add_up_against_rivals():
    game, state = tokens_at("Per,Per,Per,Per;Jpn,Jpn,Jpn,Jpn;Egy,Egy,Egy,Bra;Ala,NAf,Ala,Ala")
    assert len(play(game, state, "R3 Bra")) == 1
    play(game, state, "end", "roll 6 6", "end", "roll 6 6", "end", "roll 6 6")
    assert "add up to 5" in refusal(game, state, "Y4 Bra")


def test_a_whomp_sends_each_partner_to_their_own_8():
    game, state = tokens_at("Per,Per,Per,Per;Jpn,Jpn,Jpn,Bra;Egy,Egy,Egy,Egy;Ala,Ala,Bra,Ala")
    play(game, state, "R8 Bra")
    assert [len(set(state.tokens_of(seat))) for seat in (1, 3)] == [1, 1]
    assert state.eights()[1] != state.eights()[3]


def test_a_push_may_help_a_partner():
    tokens = "Per,Per,Per,Per;Jpn,Jpn,Jpn,Jpn;Egy,NAf,Egy,Egy;Ala,Ala,Ala,Ala"
    game, state = tokens_at(tokens, "phase=push dice=2,2 budget=4")
    play(game, state, "G4 Egy")
    assert len(set(state.tokens_of(2))) == 1


def test_points_are_pooled_for_a_call_and_a_partner_adds_to_it():
    tokens = "Per,Per,Per,Per;Jpn,Jpn,Jpn,Jpn;Egy,Egy,Egy,Egy;Ala,Ala,Ala,Ala"
    game, state = tokens_at(tokens, "claims=Ukr:G", target=12)
    play(game, state, "end", "declare")
    play(game, state, "roll 6 6", "end", "roll 6 6", "end")
    assert (state.turn, state.declarer) == (3, 0) and state.scores[2] > game.board.points[
        game.board.find("Ukr")
    ]
    play(game, state, "roll 6 6", "end")
    assert state.winners == (0, 2)


def test_teams_of_different_sizes_are_compared_by_the_head():
    game = new_game("propaganda", 3, rules={"teams": "BG"})
    state = game.start()
    game.apply(state, game.chance(state, Random(0)))
    state.scores, state.declarer = (10, 9, 9), 0
    assert game.points_to_declare(state, 1) == 21 and game.leaders(state, range(3)) == (0,)
