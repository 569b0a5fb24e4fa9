"""Every Python name that release 1.0 documented, used as its docs/api.md says."""

from pathlib import Path
from random import Random

import pytest

from tests.release.transcripts import POSITION_FIELDS
from whomp.ai import Bot, Budget, make_bot
from whomp.core import (
    CHANCE,
    NOBODY,
    IllegalAction,
    MapError,
    NotationError,
    SetupError,
    Table,
    View,
    WhompError,
    new_game,
    read_map,
)

MARCHES = Path(__file__).with_name("marches.map")
every_game = pytest.mark.parametrize("name", ["propaganda", "capitals"])


@pytest.mark.parametrize("path", [MARCHES, str(MARCHES)], ids=["path", "text"])
def test_a_report_and_its_board(path):
    report = read_map(path=path)
    assert (report.borders, report.one_way, list(report.warnings)) == (17, 1, [])
    board = report.board
    assert (board.name, board.size) == ("Les Marches", 12)
    assert (board.names[1], board.codes[1], board.points[1]) == ("Côte Rôtie", "CRo", 7)
    assert list(board.neighbours[1]) == [0, 2, 4, 6]
    assert (board.distances[1][6], board.distances[6][1]) == (1, 2)
    assert [board.find(text=text) for text in ("CRo", "Côte Rôtie", "cote")] == [1, 1, 1]


@every_game
def test_a_game_played_without_a_table(name):
    board, rules = read_map(MARCHES).board, {"round-limit": "3"}
    game = new_game(name=name, players=3, board=board, preset="balanced", rules=rules)
    assert (game.name, game.players, game.board) == (name, 3, board)
    assert game.rules["round-limit"] == "3"
    state, rng = game.start(), Random(1)
    while not state.over:
        if state.actor == CHANCE:
            action = game.chance(state=state, rng=rng)
        else:
            action = game.random_move(state=state, rng=rng)
            moves = game.moves(state=state)
            assert {game.parse(game.format(move), state) for move in moves} == set(moves)
        assert game.parse(text=game.format(action=action), state=state) == action
        game.check(state=state, action=action)
        before = state.copy()
        game.apply(state=state, action=action)
        assert before != state
    assert state.actor == NOBODY and state.winners and sorted(state.order) == [0, 1, 2]
    assert all(hasattr(state, field) for field in POSITION_FIELDS[name])
    assert len(game.standing(state=state)) == 3


def test_a_table_plays_all_or_nothing_and_undoes():
    table = Table(game=new_game("capitals", 2), seed=1)
    seat, before = table.state.actor, table.state.copy()
    place = f"place {table.game.board.codes[table.state.capitals[seat]]} 0/1/0"
    with pytest.raises(IllegalAction):
        table.play(seat, place, "end")
    assert table.state == before
    table.play(seat, place, table.game.parse(place, table.state))
    assert table.state != before
    table.undo(seat=seat)
    assert table.state == before
    with pytest.raises(IllegalAction):
        table.undo(seat)


@every_game
def test_every_level_and_a_bot_of_ones_own_play_from_views(name):
    class Own(Bot):
        def choose(self, view, budget):
            return view.game.format(budget.rng.choice(view.moves()))

    levels = "random", "greedy", "heuristic", "mcts"
    bots = [*(make_bot(level=level, game=name) for level in levels), Own()]
    table = Table(new_game(name, 5, rules={"round-limit": "2"}), 1)
    while not table.state.over:
        seat = table.state.actor
        view = table.view(seat=seat)
        assert isinstance(view, View) and (view.game, view.seat) == (table.game, seat)
        budget = Budget(seconds=0.1, rng=Random(1), simulations=2, notes={})
        table.play(seat, bots[seat].choose(view=view, budget=budget))
    assert table.view(table.state.actor).state.over


def test_a_view_hides_cards_and_deals_them_again():
    table = Table(new_game("capitals", 3, rules={"victory": "world"}), 2)
    bot, budget = make_bot("greedy", "capitals"), Budget(rng=Random(1))
    while not all(table.state.hands):
        table.play(table.state.actor, bot.choose(table.view(table.state.actor), budget))
    assert {card for hand in table.view(None).state.hands for card in hand} == {-1}
    dealt = table.view(0).deal(rng=Random(1))
    assert dealt.hands[0] == table.state.hands[0] and min(map(min, dealt.hands)) >= 0


def test_a_budgets_defaults():
    budget = Budget()
    assert (budget.seconds, budget.simulations, budget.notes) == (1.0, None, {})
    assert isinstance(budget.rng, Random)


def test_errors():
    table = Table(new_game("propaganda", 2))
    for error, attempt in (
        (SetupError, lambda: new_game("chess", 2)),
        (SetupError, lambda: make_bot("wizard", "capitals")),
        (MapError, lambda: read_map(MARCHES.with_name("missing.map"))),
        (NotationError, lambda: table.play(table.state.actor, "hop")),
        (IllegalAction, lambda: table.play(table.state.actor, "declare")),
    ):
        assert issubclass(error, WhompError)
        with pytest.raises(error):
            attempt()
