import pytest
from msgspec.structs import replace

from tests.support.games import advance, capitals_position
from whomp.core import IllegalAction, Table, new_game
from whomp.core.capitals.events import Drew
from whomp.core.capitals.state import HIDDEN
from whomp.core.history import Checkpoint, History


def moving():
    table = Table(new_game("propaganda", 2), 1)
    return advance(table, until=lambda state: state.phase == "move" and state.budget > 8)


def test_moves_are_all_made_or_none():
    table = moving()
    before, step = table.state.copy(), table.view(table.state.actor).moves()[-2]
    with pytest.raises(IllegalAction):
        table.play(before.actor, step, "declare")
    with pytest.raises(IllegalAction, match="not your decision"):
        table.play(1 - before.actor, "end")
    assert table.state == before


def test_undo_takes_back_a_whole_walk_and_stops_at_the_roll():
    table = moving()
    before, seat = table.state.copy(), table.state.actor
    way = max(table.game.walks(before, seat * 4 + 3).values(), key=len)
    table.play(seat, *(f"2 {table.game.board.codes[land]}" for land in way))
    table.undo(seat)
    assert len(way) > 1 and table.state == before
    with pytest.raises(IllegalAction, match="nothing to undo"):
        table.undo(seat)


def test_undo_crosses_phases_but_not_a_shown_card_or_a_battle():
    game, state = capitals_position({"Arg": "R9", "Per": "R"}, phase="buy", hands=["Per"])
    state.points = 3
    table = Table.restore(state, History(game, [], [Checkpoint(0, state.copy())]), bytes(16), 0)
    table.play(0, "depot Per")
    table.play(0, "buy Per 3")
    assert table.play_automatic({}) and table.state.phase == "attack"
    table.undo(0)
    assert (table.state.phase, table.state.points) == ("buy", 3)
    with pytest.raises(IllegalAction, match="shown"):
        table.undo(0)
    table.play(0, "end", "attack Arg Bra 8")
    with pytest.raises(IllegalAction, match="last roll"):
        table.undo(0)


def test_undo_raises_once_the_decision_has_passed_on():
    table = Table(new_game("propaganda", 2), 1)
    seat = table.state.actor
    table.play(seat, "place Peru")
    with pytest.raises(IllegalAction, match="nothing to undo"):
        table.undo(seat)


def test_a_free_depot_shows_no_card_and_can_be_undone():
    game, state = capitals_position({"Per": "R"}, phase="depot")
    table = Table.restore(state, History(game, [], [Checkpoint(0, state.copy())]), bytes(16), 0)
    table.play(0, "depot Per")
    table.undo(0)
    assert table.state.depots == ()


def test_a_long_history_keeps_fewer_checkpoints_and_still_replays(monkeypatch):
    dense = advance(Table(new_game("propaganda", 2), 1), rounds=12)
    monkeypatch.setattr("whomp.core.history._EVERY_TURN", 100)
    thin = advance(Table(new_game("propaganda", 2), 1), rounds=12)
    assert len(thin.history.checkpoints) < len(dense.history.checkpoints) / 3
    for step in range(len(dense.history.steps)):
        assert thin.position(step) == dense.position(step)


def test_unseeded_tables_differ():
    assert len({Table(new_game("capitals", 2)).history.steps[0].move for _ in range(3)}) == 3


def holding_cards():
    table = Table(new_game("capitals", 3, rules={"victory": "world"}), 2)
    return advance(table, until=lambda state: state.round == 3)


def test_events_hide_other_players_draws():
    table = holding_cards()
    for viewer in (0, None):
        draws = [e for step in table.events(viewer) for e in step if isinstance(e, Drew)]
        assert draws and all((draw.card == HIDDEN) == (draw.side != viewer) for draw in draws)


def test_playing_on_from_an_unfinished_game_deals_hidden_cards_again():
    table = holding_cards()
    before, end = table.state.copy(), len(table.history.steps)
    branches = [table.branch(end) for _ in range(5)]
    assert table.state == before and len({branch.state.hands for branch in branches}) > 1
    for branch in branches:
        assert branch.view(None).state == table.view(None).state and branch.seed != table.seed
        assert not any(step.move.startswith("draw") for step in branch.history.steps)


def test_a_move_that_todays_rules_refuse_costs_only_the_rest_of_its_turn():
    table = advance(Table(new_game("propaganda", 2), 1), rounds=4)
    start, following = table.history.checkpoints[3:5]
    steps = table.history.steps
    steps[start.step + 1] = replace(steps[start.step + 1], move="declare")
    assert table.position(following.step - 1)[0] == start.step + 1
    assert table.position(following.step) == (following.step, following.state)
