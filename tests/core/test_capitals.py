from collections import Counter
from random import Random

import pytest

from tests.support.boards import grid_map
from tests.support.games import capitals_position as position
from tests.support.games import play, random_positions, refusal
from whomp.core import Table, View, new_game
from whomp.core.board.files import parse_map
from whomp.core.capitals.cards import set_value
from whomp.core.capitals.state import HIDDEN

NEXT_TURN = ("end", "end", "end")  # from the start of buying


def units(game, state, code):
    return state.units[game.board.find(code)]


def owner(game, state, code):
    return state.owners[game.board.find(code)]


def red_holds(count, **rules):
    """The start of Red's turn, with `count` territories."""
    codes = ["Arg", *(code for code in new_game("capitals", 2).board.codes if code != "Arg")]
    game, state = position(dict.fromkeys(codes[:count], "R"), phase="move", **rules)
    play(game, state, "end", *NEXT_TURN)
    return game, state


@pytest.mark.parametrize(("lands", "points"), [(18, 12), (20, 12), (3, 2), (2, 0)])
def test_case_1_income(lands, points):
    _, state = red_holds(lands)
    assert (state.turn, state.phase, state.points) == (0, "buy", points)


def test_case_1_twelve_points_buy_7_1_1():
    game, state = red_holds(18)
    assert refusal(game, state, "buy Arg 8/1/1") == "8/1/1 costs 13, and you have 12"
    play(game, state, "buy Arg 7/1/1")
    assert (state.points, units(game, state, "Arg")) == (0, (8, 1, 1))


def test_case_2_the_half_rule():
    game, state = position({"Per": "R8/0/2", "Bra": "B9", "Ven": "B3"})
    small = state.copy()
    play(game, state, "attack Per Bra 7/0/2")
    assert state.actor == 1
    assert refusal(game, state, "defend 4") == "against 9 you must defend with at least 5"
    play(game, state, "defend 5")
    play(game, small, "attack Per Ven 7/0/2")
    assert (small.phase, small.battle.defenders) == ("volley", (3, 0, 0))


def test_case_3_a_reserve_and_the_continued_offensive():
    game, state = position({"WEu": "R5/4/2", "NAf": "B7/2/1"})
    play(
        game,
        state,
        "attack WEu NAf 3/2/1",
        "defend 7/0/0",
        "dice 111111 6666666",
        "fight",
        "dice 166666 6",
    )
    assert (state.phase, owner(game, state, "NAf"), units(game, state, "NAf")) == (
        "press",
        1,
        (0, 2, 1),
    )
    assert refusal(game, state, "press 2/2/1") == "one unit must stay in Western Europe"
    play(game, state.copy(), "press")
    play(game, state.copy(), "retreat 1/0/0")
    play(game, state, "press 1/2/1")
    assert state.battle.attackers == (4, 4, 2)


@pytest.mark.parametrize(
    ("force", "lost", "home"),
    [("2/1/0", "1/0/0", (2, 1, 0)), ("2/1/0", "0/1/0", (3, 0, 0)), ("1/0/0", "1/0/0", (2, 1, 0))],
)
def test_case_4_a_retreat_costs_one_unit(force, lost, home):
    game, state = position({"Per": "R3/1/0"})
    dice = "6" * sum(map(int, force.split("/")))
    play(game, state, f"attack Per Bra {force}", f"dice {dice} 6")
    assert refusal(game, state, "retreat 0/0/0") == "a retreat costs exactly one unit"
    play(game, state, f"retreat {lost}")
    assert (units(game, state, "Per"), units(game, state, "Bra")) == (home, (1, 0, 0))


def test_case_5_a_territory_is_never_emptied():
    game, state = position({"Per": "R2", "Ven": "R3", "CAm": "B1/0/1"})
    play(game, state, "attack Per Bra 1", "dice 1 1")
    assert (owner(game, state, "Bra"), units(game, state, "Bra")) == (1, (1, 0, 0))
    play(game, state, "attack Ven CAm 2", "defend 1/0/1", "dice 11 11")
    assert (owner(game, state, "CAm"), units(game, state, "CAm")) == (1, (0, 0, 1))


def test_case_6_units_arrive_only_at_the_own_capital_or_a_depot():
    game, state = position({"Arg": "R", "Per": "R", "Jpn": "R"}, phase="buy")
    state.points = 2
    assert "only at your own capital or a depot" in refusal(game, state, "buy Per 1")
    assert "only at your own capital or a depot" in refusal(game, state, "buy Jpn 1")


def test_case_7_a_depot_is_gone_once_taken_but_a_capital_is_not():
    game, state = position(
        {"Arg": "R", "Per": "R", "Bra": "B9", "Ven": "R9", "Mad": "N"}, hands=["Per"]
    )
    play(game, state, "depot Per", "end", "end", "end")
    play(
        game,
        state,
        "attack Bra Per 2",
        "dice 11 6",
        "attack Per Arg 1",
        "dice 1 6",
        "end",
        "end",
        "draw Ala",
    )
    play(
        game,
        state,
        "depot Ven",
        "end",
        "attack Ven Per 8",
        "dice 11111111 6",
        "attack Per Arg 7",
        "dice 1111111 6",
    )
    assert [game.board.codes[land] for land in state.recruiting(0)] == ["Arg", "Ven"]


@pytest.mark.parametrize(("depot", "phase"), [((), "depot"), (("depot Per",), "buy")])
def test_case_8_a_free_depot_only_with_nowhere_to_buy(depot, phase):
    game, state = position({"Per": "R", "Ven": "R", "Mad": "N"}, hands=["Per"])
    play(game, state, *depot, "end", "end", *NEXT_TURN)
    assert state.phase == phase


def test_case_9_a_unit_moves_two_steps_once():
    game, state = position({"Ala": "R1/1/0", "Alb": "R", "Ont": "R1/0/1", "Que": "R"}, phase="move")
    assert "not one or two steps" in refusal(game, state, "move Ala Que 0/1/0")
    play(game, state, "move Ala Ont 0/1/0")
    assert "moves once a turn" in refusal(game, state, "move Ont Que 0/1/0")
    play(game, state, "move Ont Que 1/0/1")
    assert units(game, state, "Ont") == (0, 1, 0)


@pytest.mark.parametrize(
    ("cards", "value"),
    [("Grn Que wild1", 10), ("Ala NWT wild2", 12), ("Ala Alb NWT", 0), ("Ala Alb WUS", 6),
     ("NWT Ont EUS", 8), ("Ala NWT Grn", 12), ("Ala wild1 wild2", 12)],
)  # fmt: skip
def test_case_10_sets(cards, value):
    game, state = position({"Arg": "R"}, hands=[cards])
    assert set_value(state.hands[0], game.board) == value


def test_case_11_the_neutral():
    state = Table(new_game("capitals", 2), 1).state
    neutral = [state.units[land] for land in state.lands_of(2)]
    assert (len(neutral), tuple(map(sum, zip(*neutral, strict=True)))) == (14, (15, 1, 1))
    game, state = position({"Arg": "R", "Kam": "R5", "Mad": "N", "SAf": "R5"})
    play(game, state, "attack Kam Jpn 4", "dice 1111 6")
    assert not state.over
    play(game, state, "attack SAf Mad 4", "dice 1111 6")
    assert state.winners == (0,)


@pytest.mark.parametrize(("players", "force"), [(2, 25), (3, 25), (4, 27), (5, 20), (6, 18)])
def test_the_deal(players, force):
    state = Table(new_game("capitals", players), 5).state
    counts = [state.owners.count(seat) for seat in state.order]
    assert counts == sorted(counts) and counts[-1] - counts[0] <= 1
    for seat in range(players):
        assert state.owners[state.capitals[seat]] == seat
        assert state.owners.count(seat) + sum(state.unplaced[seat]) == force


def test_a_big_map_scales_the_starting_force():
    board = parse_map(grid_map(10, 6).encode(), "Grid").board
    state = Table(new_game("capitals", 6, board=board), 1).state
    assert state.unplaced[0] == (18 - 10, 5, 5)


def test_five_cards_must_be_traded_and_a_skipped_question_hides_the_hand():
    game, state = position({"Arg": "R"}, phase="buy", hands=["Ala Alb WUS NWT Ont"])
    assert "must trade" in refusal(game, state, "end")
    play(game, state, "trade Ala Alb WUS")
    assert (state.points, len(state.traded)) == (6, 3)
    game, state = position({"Arg": "R"}, phase="buy", hands=["Ala Alb NWT"])
    assert game.automatic(state, {}) is None


def test_a_conqueror_gets_the_cards_and_the_last_player_wins():
    game, state = position({"Per": "R9", "Bra": "G"}, 3, hands=["", "", "Ala wild1"])
    play(game, state, "attack Per Bra 8", "dice 11111111 6")
    assert [len(hand) for hand in state.hands] == [2, 0, 0] and not state.over
    game, state = position(dict.fromkeys(game.board.codes, "N") | {"Per": "R2", "Bra": "B"})
    play(game, state, "attack Per Bra 1", "dice 1 6")
    assert state.winners == (0,)


def test_traded_cards_are_reshuffled_and_an_empty_deck_gives_none():
    for traded, phase in (((0, 1, 2), "draw"), ((), "buy")):
        game, state = position({"Arg": "R"}, phase="move")
        state.hands, state.traded, state.conquered = (
            (tuple(range(len(traded), 44)), ()),
            traded,
            True,
        )
        play(game, state, "end")
        assert (state.phase, state.traded) == (phase, ())


def test_a_set_is_one_action_in_any_order():
    game, state = position({"Arg": "R"}, phase="buy", hands=["Ala NWT Grn"])
    first, second = (
        game.parse(f"trade {cards}", state) for cards in ("Grn NWT Ala", "Ala NWT Grn")
    )
    assert first == second and len({first, second}) == 1
    assert set_value(first.cards, game.board) and first in game.moves(state)


def test_just_after_a_reshuffle_no_discard_is_dealt_into_a_hand():
    game, state = position({"Arg": "R"}, phase="move", hands=["Ala", "NWT Grn"])
    state.traded, state.conquered = tuple(range(3, 44)), True
    play(game, state, "end", "draw Per")
    assert {View(game, state, 0).deal(Random(seed)).hands[1] for seed in range(20)} == {(1, 2)}


def test_a_deal_agrees_with_what_was_seen_over_many_reshuffles():
    """A card can be in a hand only if its holder drew from the deck that it was last put in."""
    board = parse_map(grid_map(4, 2).encode(), "Grid").board
    game = new_game("capitals", 4, board=board, rules={"victory": "world"})
    most_decks = eliminations = 0
    for seed in range(30):
        deck_of = [0] * (board.size + 2)
        for state, action in random_positions(game, seed, 1500):
            after = state.copy()
            game.apply(after, action)
            game.validate(after)
            if state.traded and not after.traded:
                newest = max(deck_of) + 1
                deck_of = [newest if c in state.traded else d for c, d in enumerate(deck_of)]
            eliminations += bool(after.held_over) and len({*after.owners}) < len({*state.owners})
            if after.hands != state.hands:
                for viewer in (0, None):
                    dealt = View(game, after, viewer).deal(Random(seed))
                    for true, guessed in zip(after.hands, dealt.hands, strict=True):
                        assert sorted(deck_of[c] for c in true) == sorted(
                            deck_of[c] for c in guessed
                        )
        most_decks = max(most_decks, *deck_of)
    assert most_decks > 2 and eliminations


def test_a_negative_bonus_costs_points_but_never_below_none():
    for bonus, expected in ((-1, 3), (-99, 0)):
        text = grid_map(4, 3).replace("Left=2", f"Left={bonus}")
        board = parse_map(text.encode(), "Grid").board
        game = new_game("capitals", 2, board=board, rules={"continents": "on"})
        state = game.start()
        state.owners = [int(land not in board.continents["Left"]) for land in range(board.size)]
        assert game.income(state, 0, 2) == expected


ONE_CAPITAL_TO_GO = {"Arg": "R", "Mad": "R", "Kam": "R5"}
TAKING_IT = ("attack Kam Jpn 4", "dice 1111 6", "end", "end", "draw Ala", "depot Mon")


def test_hold_wins_only_at_the_start_of_the_next_turn():
    game, state = position(ONE_CAPITAL_TO_GO, hold="on")
    play(game, state, *TAKING_IT, "end", "end")
    assert not state.over
    play(game, state, "end")
    assert state.winners == (0,)


def test_under_victory_world_capitals_do_not_win():
    game, state = position(ONE_CAPITAL_TO_GO, victory="world")
    play(game, state, *TAKING_IT, *NEXT_TURN)
    assert not state.over


def test_stagger_and_continents():
    game, state = red_holds(13, stagger="on", continents="on")  # both Americas
    assert [game.income(state, 0, round_) for round_ in (1, 2)] == [(8 + 5 + 2) // 2, 15]


def test_heavy_units_roll_as_many_dice_as_they_cost():
    game, state = position({"Per": "R2/1/1", "Bra": "B2"}, heavy="on")
    play(game, state, "attack Per Bra 1/1/1")
    assert refusal(game, state, "dice 666 66")
    play(game, state, "dice 344554 66")  # only the cannon's last die hits
    assert state.battle.defenders == (1, 0, 0)


def test_the_round_limit_counts_capitals_before_territories():
    game, state = position({"Arg": "R", "Mad": "R"}, phase="move", **{"round-limit": "2"})
    play(game, state, "end", *NEXT_TURN)
    assert state.winners == (0,)


def test_standing_orders():
    game, state = position({"Per": "R6/2/0", "Bra": "B9"})
    play(game, state, "attack Per Bra 5/2/0")
    assert game.automatic(state, {"defend": "ask"}) is None
    play(
        game, state, game.format(game.automatic(state, {"defend": "all"})), "dice 6666666 116666666"
    )
    assert game.automatic(state, {"casualties": "ask"}) is None
    play(game, state, game.format(game.automatic(state, {"casualties": "cheapest"})))
    assert state.battle.attackers == (3, 2, 0)
    rolls_on = [
        game.automatic(state, {"roll": order}) is not None for order in ("end", "4", "5", "ask")
    ]
    assert rolls_on == [True, True, False, False]


def test_a_view_hides_unshown_cards_and_deals_them_fairly():
    game, state = position({"Arg": "R", "Per": "R"}, hands=["Per Ala", "Jpn"])
    play(game, state, "depot Per")
    peru, japan = game.board.find("Per"), game.board.find("Jpn")
    view, rng = View(game, state, 1), Random(0)
    assert view.state.hands == ((HIDDEN, peru), (japan,))
    assert View(game, state, None).state.hands == ((HIDDEN, peru), (HIDDEN,))
    dealt = Counter(card for _ in range(1000) for card in view.deal(rng).hands[0])
    assert dealt[peru] == 1000 and japan not in dealt and len(dealt) == 43
