"""What the bots make of the campaign's rules."""

from random import Random

import pytest

from tests.support.games import bot_move, capitals_position, propaganda_match
from whomp.ai import make_bot
from whomp.ai.capitals.sitter import GrabAndSit
from whomp.ai.roster import planner_of
from whomp.ai.training.league import play_until
from whomp.ai.training.screening import candidates, proves_even
from whomp.core import View, new_game

NARROWS = "capitals", "narrows", 2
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


def play_turn(rival, game, state):
    bots = [make_bot(rival, game.name)] * game.players
    return play_until(game, bots, state.round + 1, Random(1), start=state)[1]


@pytest.mark.parametrize("rival", ["tortoise", "hare", "mule", "fox"])
@pytest.mark.parametrize("round_", [3, 4, 5])  # their slips go by the turn
def test_a_rival_takes_back_a_capital_that_is_there_for_the_taking(rival, round_):
    lands = {"Arg": "B1", "Bra": "B1", "NAf": "R20/3/3", "Mad": "N4", "Jpn": "B9"}
    game, state = capitals_position(lands, **RULES)
    state.round = round_
    assert play_turn(rival, game, state).owners[game.board.find("Arg")] == 0


@pytest.mark.parametrize("rival", ["duckling", "tortoise", "hare", "mule", "fox"])
def test_every_rival_leaves_home_to_stop_a_win(rival):
    lands = {"Arg": "R30/3/3", "Mad": "B3", "Jpn": "B9"}
    game, state = capitals_position(lands, capitals="Arg Jpn NAf", **RULES)
    state.crowns = 5, 13
    assert not play_turn(rival, game, state).over


def test_tortoise_does_not_fall_to_one_who_grabs_a_capital_and_sits():
    game = new_game("capitals", 2, board="narrows", preset="campaign")
    bots = [GrabAndSit(), make_bot("tortoise", "capitals")]
    ends = [play_until(game, bots, 40, Random(seed), 40)[-1] for seed in range(12)]
    assert sum(end.winners == (1,) for end in ends) >= 10


@pytest.mark.parametrize("rival", ["duckling", "tortoise", "hare", "mule", "fox"])
def test_every_rival_of_propaganda_overtakes_a_call_if_it_can(rival):
    fields = "tokens=Arg,Bra,Bra,Arg;Jpn,Jpn,Jpn,Jpn claims=Ukr:B declarer=B"
    table = propaganda_match(fields, target=5).table
    after = play_turn(rival, table.game, table.state)
    assert after.scores[0] > after.scores[1] and not after.over


def test_normal_whomps_for_a_bounty_and_not_without_one():
    def whomps(**rules):
        fields = "dice=4,4 budget=8 tokens=Arg,Bra,Per,Per;Jpn,Jpn,NAf,Jpn"
        table = propaganda_match(fields, **rules).table
        after = play_turn("heuristic", table.game, table.state)
        return after.tokens_of(1) != table.state.tokens_of(1)

    assert whomps(bounty=4) and not whomps()


def test_screening_finds_the_first_deal_of_the_book_again():
    game = new_game("capitals", 2, board="narrows", preset="campaign")
    assert next(deal for deal in candidates(game) if proves_even(*NARROWS, deal)) == game.book[0]
