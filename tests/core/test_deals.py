"""The campaign's fair deals."""

from itertools import combinations, product
from random import Random
from statistics import fmean

import pytest

from tests.support.shapes import shaped_board
from whomp.core import IllegalAction, Table, builtin_maps, new_game
from whomp.core.registry import GAMES, most_players


def campaign(name, players, board=None, **rules):
    return new_game(name, players, board=board, preset="campaign", rules=rules)


def by_place(state):
    """What was dealt, whichever seat got it."""
    if hasattr(state, "tokens"):
        return tuple(state.tokens_of(seat)[3] for seat in state.order)
    places = {seat: place for place, seat in enumerate(state.order)}
    return frozenset(state.capitals), tuple(map(places.get, state.owners))


def capitals_touch(game, state):
    pairs = combinations(state.capitals[: game.players], 2)
    return any(game.board.distances[one][other] == 1 for one, other in pairs)


@pytest.mark.parametrize(("name", "board"), list(product(GAMES, builtin_maps())))
def test_every_deal_of_a_book_is_legal_and_its_own(name, board):
    for players in (2, 3, 4):
        game, seen = campaign(name, players, board), set()
        for number in range(len(game.book)):
            state, deal = game.start(), game.fair_deal(Random(number), number)
            game.check(state, deal)
            game.apply(state, deal)
            seen.add(by_place(state))
            assert name == "propaganda" or not capitals_touch(game, state)
        assert len(seen) == len(game.book) >= (1000 if name == "capitals" else 30)


@pytest.mark.parametrize("name", GAMES)
def test_seeds_in_a_row_give_other_deals_to_any_order_of_seats(name):
    states = [Table(campaign(name, 3), seed).state for seed in range(990, 1050)]
    assert len(set(map(by_place, states))) == 60
    assert len({state.order for state in states}) == 6


@pytest.mark.parametrize("board", [*builtin_maps(), "grid", "ring", "tree"])
def test_with_no_book_capitals_still_lie_apart(board):
    board = board if board in builtin_maps() else shaped_board(30, board)
    for players in (5, 6):
        game = campaign("capitals", players, board)
        states = [Table(game, seed).state for seed in range(4)]
        assert not game.book and len(set(map(by_place, states))) == 4
        for state in states:
            game.validate(state)
            assert not capitals_touch(game, state)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("shape", ["star", "chain"])
def test_a_map_with_no_room_is_dealt_all_the_same(name, shape):
    board = shaped_board(12, shape)
    game = campaign(name, most_players(name, board), board)
    game.validate(Table(game, 1).state)


def test_seats_that_are_dealt_less_land_get_the_safer_capitals():
    game, steps = new_game("capitals", 5, board="caribbean", preset="campaign"), {5: [], 6: []}
    for seed in range(60):
        deal = game.chance(game.start(), Random(seed))
        for seat, capital in enumerate(deal.capitals):
            to_all = sum(game.board.distances[capital][other] for other in deal.capitals)
            steps[deal.owners.count(seat)].append(to_all)
    assert fmean(steps[5]) > fmean(steps[6])


def test_a_book_is_used_only_at_the_table_that_it_was_made_for():
    assert campaign("capitals", 2, crowns=9).book
    assert not campaign("capitals", 2, neutral="off").book
    assert not campaign("capitals", 2, deal="random").book
    assert not campaign("propaganda", 2, twos="chosen").book
    assert Table(campaign("propaganda", 2, twos="chosen"), 1).state.tokens == [-1] * 8


def test_two_players_of_propaganda_start_close_on_any_map():
    game = campaign("propaganda", 2, shaped_board(30, "chain"))
    twos = [by_place(Table(game, seed).state) for seed in range(20)]
    assert {game.board.distances[one][other] for one, other in twos} == {1, 2}


@pytest.mark.parametrize("deal", ["order RB", "order RB Per", "order RB Per Per"])
def test_a_fair_deal_of_propaganda_puts_every_2_down(deal):
    game = campaign("propaganda", 2)
    with pytest.raises(IllegalAction, match="cannot be dealt"):
        game.check(game.start(), game.parse(deal, game.start()))
