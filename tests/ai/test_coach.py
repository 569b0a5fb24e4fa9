"""Which turns are called mistakes, and why."""

import pytest

from tests.support.games import capitals_position, propaganda_match
from tests.support.reviews import idled_match, reviewed
from whomp.ai.coach.judging import survey, weigh
from whomp.ai.coach.lines import Stretch, parted
from whomp.ai.coach.playouts import Fact, Playout, consequence_of, play_on
from whomp.ai.roster import planner_of
from whomp.core import builtin_map, new_game
from whomp.core.practice.review import accuracy_of
from whomp.core.practice.turns import is_same_turn, positions_along
from whomp.core.registry import GAMES

WON_BY_ONE_ATTACK = {"Arg": "R", "Mad": "R", "Kam": "R5", "Per": "B20"}


def mistake_in(game, state, *moves):
    planner = planner_of(game)
    candidate = survey(planner, state, moves).worst
    return candidate and weigh(planner, state, moves, candidate, 1).fork


def test_passing_up_a_win_is_a_mistake_and_losing_it_to_the_dice_is_not():
    game, state = capitals_position(WON_BY_ONE_ATTACK)
    fork = mistake_in(game, state, "end", "end")
    assert fork.cost > 0.5 and fork.other[0] == "attack Kam Jpn 4/0/0"
    assert fork.consequence.sequel in ("win", "defeat")
    rolls = "dice 6666 1", "fight", "dice 666 1", "fight", "dice 66 1", "fight", "dice 6 1"
    assert not mistake_in(game, state, "attack Kam Jpn 4/0/0", *rolls, "end", "end")


def test_an_army_that_is_left_beside_a_bigger_one_is_named():
    lands = {"Arg": "R", "Per": "R", "Bra": "R", "Ven": "R2/4/4", "CAm": "B20/9/9"}
    game, state = capitals_position(lands, phase="move")
    planner = planner_of(game)
    exposed, safe = (
        [play_on(planner, state, line, seed, rounds=1) for seed in range(24)]
        for line in (("end",), ("move Ven Arg 1/4/4", "end"))
    )
    lost = Fact("lost army", 1, game.board.find("Ven"))
    assert any(lost in each.facts for each in exposed)
    assert not any(lost in each.facts for each in safe)


def test_only_an_army_that_the_player_really_had_is_said_to_be_lost():
    game, _ = capitals_position({"Arg": "R"})
    planner, peru = planner_of(game), game.board.find("Per")
    gauges = dict.fromkeys(planner.gauge_units, 1.0)
    played = [Playout(0.2, frozenset([Fact("lost army", 1, peru)]), gauges)] * 2
    other = [Playout(0.5, frozenset(), gauges)] * 2
    assert consequence_of(planner, played, other, army=peru).sequel == "lost army"
    assert consequence_of(planner, played, other, army=None).sequel == "gauge"


def test_an_army_that_is_split_at_set_up_is_named_though_the_network_sees_no_harm():
    game = new_game("capitals", 2, board=builtin_map("japan"), preset="campaign")
    state = game.parse_position(
        "capitals seats=2 order=RB turn=R phase=place unplaced=7/5/5;7/5/5 capitals=Aiz,Sad,Tsu "
        "lands=Tsu:N2/1/1,Hiz:R1,Awa:R1,Tam:R1,Kyo:R1,Ech:R1,Kai:R1,Aiz:R1,Tok:R1,"
        "Oki:B1,Iyo:B1,Aki:B1,Shi:B1,Edo:B1,Mut:B1,Sad:B1,Ezo:B1,*:N1"
    )
    fork = mistake_in(game, state, "place Hiz 3/2/2", "place Aiz 4/3/3")
    assert fork.kind == "set-up" and len(fork.other) == 1
    assert (fork.consequence.sequel, fork.consequence.land) == ("rival's prize", state.capitals[0])


def test_a_claim_that_was_there_for_the_taking_is_named():
    table = propaganda_match("tokens=Bra,Bra,Bra,Per;SAf,SAf,Con,EAf", target="15").table
    fork = mistake_in(table.game, table.state, "end")
    found = fork.consequence
    assert fork.other[0] == "R2 Bra" and fork.chance_otherwise > fork.chance_as_played
    assert (found.sequel, found.land, found.is_certain) == (
        "prize",
        table.game.board.find("Bra"),
        True,
    )


def test_a_rivals_hidden_cards_make_no_difference_to_the_verdict():
    hands = "Per Bra Ven Egy", "Ala NWT Alb Ont"
    positions = (capitals_position(WON_BY_ONE_ATTACK, hands=("", hand)) for hand in hands)
    one, other = (mistake_in(*position, "end", "end") for position in positions)
    assert one and one == other


@pytest.mark.parametrize(
    ("played", "other", "apart"),
    [
        ("buy Arg 4/0/0|end|end|end", "buy Arg 4/0/0|end|attack Kam Jpn 4/0/0", "end"),
        (
            "buy Arg 1/0/0|buy Arg 3/0/0|end|end|end",
            "buy Arg 4/0/0|end|attack Kam Jpn 4/0/0",
            "end",
        ),
        ("buy Arg 1/0/0|buy Arg 3/0/0|end|end|end", "buy Arg 4/0/0|end|end|end", None),
        ("buy Arg 0/1/0|end|end|end", "buy Arg 4/0/0|end|end|end", "buy Arg 0/1/0"),
    ],
)
def test_two_lines_part_only_where_they_really_differ(played, other, apart):
    game, state = capitals_position(WON_BY_ONE_ATTACK, phase="buy")
    state.points = 4
    lines = parted(game, Stretch(0, state, tuple(played.split("|"))), tuple(other.split("|")))
    assert (lines and lines[0].moves[0]) == apart
    assert not lines or lines[1][0] != apart


@pytest.mark.parametrize("name", GAMES)
def test_a_review_names_at_most_three_turns_each_with_a_legal_line_that_differs(name):
    table = idled_match(name, rounds=5).table
    game, review = table.game, reviewed(table)
    costs = [fork.cost for fork in review.mistakes]
    assert 0 < len(costs) <= 3 and costs == sorted(costs, reverse=True)
    assert review.accuracy < reviewed(table, seat=1).accuracy
    for fork in review.mistakes:
        start = table.position(fork.step)[1]
        *before, end = positions_along(game, start, fork.other)
        for move, state in zip(fork.other, before, strict=True):
            game.check(state, game.parse(move, state))
        assert fork.other[0] != fork.played[0] and not is_same_turn(end, start)
        assert fork.played[0] == table.history.steps[fork.step].move


def test_accuracy_falls_with_what_is_lost_and_a_decided_game_counts_for_little():
    assert accuracy_of([(0.5, 0), (0.5, 0)]) == 100
    assert accuracy_of([(0.5, 0), (0.5, 0.08)]) == pytest.approx(75)
    assert accuracy_of([(0.5, 0.08), *[(0.0, 0)] * 3]) < 60
