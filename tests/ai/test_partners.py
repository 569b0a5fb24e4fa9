"""Every level but Random plays for its team."""

from random import Random

import pytest

from tests.support.games import capitals_position, propaganda_match
from whomp.ai import Budget, make_bot
from whomp.ai.arena import Arena
from whomp.ai.capitals.helping import help_partners
from whomp.core import CHANCE, Table, View, new_game
from whomp.core.capitals.choices import attack_targets

every_level = pytest.mark.parametrize(
    "level", ["easy", "normal", "hard", "duckling", "tortoise", "hare", "mule", "fox"]
)
CAMPAIGN = {"teams": "RG,BY", "crowns": 30, "conquests": 4, "front": 3}
FAR_OFF = "Jpn,Jpn,Jpn,Kam", "Ala,Ala,Ala,NWT"  # Blue's tokens, and Yellow's


def after_turn(level, game, state, pointer=""):
    """Return the position once Red's bot has finished its turn."""
    bot, rng, notes, state = make_bot(level, game.name), Random(2), {}, state.copy()
    land = game.board.find(pointer) if pointer else None
    while state.turn == 0 and not state.over:
        if state.actor == CHANCE:
            move = game.chance(state, rng)
        else:
            budget = Budget(rng=rng, simulations=24, notes=notes if not state.actor else {})
            budget.pointer = land
            move = bot.choose(View(game, state, state.actor), budget)
        game.check(state, move)
        game.apply(state, move)
    return state


def capitals_with(lands, phase="attack"):
    """Red and Green hold South America and Africa, and Blue and Yellow share the rest."""
    held = dict.fromkeys(["Arg", "Per", "Bra", "Ven", "SAf", "Con"], "R1")
    held |= dict.fromkeys(["NAf", "Egy", "EAf", "Mad"], "G1")
    held |= dict.fromkeys(["Ice", "Grn", "Que", "Ont", "Alb", "Ala", "NWT", "Sca"], "Y1")
    held |= {"Ice": "Y12/3/3", "Jpn": "B12/3/3", "Arg": "R3"}
    return capitals_position(held | lands, 4, phase, "Arg Jpn Egy Ice", **CAMPAIGN)


def tokens_at(red, green, fields="", blue=FAR_OFF[0]):
    tokens = f"{red};{blue};{green};{FAR_OFF[1]}"
    table = propaganda_match(f"order=RBGY tokens={tokens} {fields}", 4, teams="RG,BY").table
    return table.game, table.state


@every_level
def test_it_defends_a_partners_capital(level):
    game, state = capitals_with({"Con": "R14/3/3", "MEa": "B9/1/1"}, "move")
    assert sum(after_turn(level, game, state).units[game.board.find("Egy")]) >= 10


def test_no_rule_gives_up_its_own_capital_to_save_a_partners():
    game, state = capitals_with(
        {"Arg": "R14/3/3", "Per": "B9/1/1", "NAf": "G1", "MEa": "B9/1/1"}, "move"
    )
    state.capitals = (
        state.capitals[0],
        state.capitals[1],
        game.board.find("NAf"),
        state.capitals[3],
    )
    assert help_partners(View(game, state, 0), None) is None


@every_level
def test_it_takes_back_a_partners_capital(level):
    game, state = capitals_with({"Egy": "B2", "EAf": "R14/3/3"})
    assert after_turn(level, game, state).owners[game.board.find("Egy")] == 0


@every_level
def test_it_does_not_wall_in_a_partners_big_stack(level):
    lands = {"CAm": "G20/3/3", "EUS": "R4", "Que": "R1", "Ont": "R1", "Alb": "R1"}
    game, state = capitals_with(lands)
    after, stack = after_turn(level, game, state), game.board.find("CAm")
    assert attack_targets(after, game.board, game.options, stack)


@every_level
@pytest.mark.parametrize("pointer", ["EUS", "WUS"])
def test_it_takes_what_a_partner_points_at(level, pointer):
    game, state = capitals_with({"Ven": "R9/2/2", pointer: "B4"})
    assert after_turn(level, game, state, pointer).owners[game.board.find(pointer)] == 0


@every_level
def test_it_strengthens_a_friendly_territory_that_is_pointed_at(level):
    game, state = capitals_with({"Per": "R9"}, "move")
    assert sum(after_turn(level, game, state, "NAf").units[game.board.find("NAf")]) == 9


@pytest.mark.parametrize("level", ["normal", "hard", "tortoise", "fox"])
def test_it_does_not_follow_a_pointer_into_a_hopeless_battle(level):
    game, state = capitals_with({"Ven": "R6", "CAm": "B30/3/3"})
    assert after_turn(level, game, state, "CAm").units[game.board.find("CAm")] == (30, 3, 3)


@pytest.mark.parametrize("level", ["easy", "normal"])  # the rivals often forget to push
def test_it_pushes_a_partners_token_home(level):
    fields = "phase=push dice=2,2 budget=4"
    game, state = tokens_at("Per,Bra,Ven,CAm", "Mad,EAf,SAf,SAf", fields, blue="Jpn,Kam,Irk,Yak")
    assert len(set(after_turn(level, game, state).tokens_of(2))) == 2


@every_level
def test_it_leaves_a_partner_the_claim_that_they_are_about_to_make(level):
    game, state = tokens_at("SAf,SAf,SAf,Con", "Mad,Mad,Mad,EAf", "claims=SAf:B dice=6,6 budget=12")
    assert after_turn(level, game, state).eights()[0] != game.board.find("Mad")


@every_level
@pytest.mark.parametrize("pointer", ["Arg", "Ven"])
def test_it_heads_for_the_claim_that_a_partner_points_at(level, pointer):
    game, state = tokens_at("Per,Per,Per,Per", "Mad,Mad,Mad,EAf", "claims=Per:B")
    assert after_turn(level, game, state, pointer).eights()[0] == game.board.find(pointer)


@every_level
def test_it_whomps_whom_a_partner_points_at_but_gives_up_no_claim_for_that(level):
    blue = "Jpn,Jpn,Jpn,Bra"
    game, state = tokens_at("Arg,Per,Ven,CAm", "Mad,Mad,Mad,EAf", blue=blue)
    assert len(set(after_turn(level, game, state, "Bra").tokens_of(1))) == 1
    game, state = tokens_at("Arg,Per,Per,Arg", "Mad,Mad,Mad,EAf", "dice=4,3 budget=7", blue=blue)
    assert level == "duckling" or after_turn(level, game, state, "Bra").tokens_of(1)[
        3
    ] == game.board.find("Bra")


def test_the_arena_moves_partners_together():
    game = new_game("capitals", 5, rules={"teams": "RB,GY"})
    arena = Arena(game, ["mcts", "fox", "hare", "hare", "easy"], 1, 0)
    assert (arena.seatings, arena.seats(1)) == (2, [2, 3, 0, 1, 4])


@pytest.mark.parametrize("name", ["propaganda", "capitals"])
def test_a_bot_that_knows_nothing_of_teams_is_offered_only_legal_moves(name):
    game = new_game(name, 4, preset="campaign", rules={"teams": "RG,BY", "round-limit": 6})
    table, rng = Table(game, 1), Random(1)
    while not (state := table.state).over:
        moves = table.view(state.actor).moves()
        assert [move for move in moves if game.objection(state, move)] == []
        table.play(state.actor, rng.choice(moves))
    assert set(state.winners) in ({0, 2}, {1, 3}, {0, 1, 2, 3})
