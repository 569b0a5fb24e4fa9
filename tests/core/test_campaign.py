"""The preset `campaign`, each of its house rules, and `all-in`."""

import pytest

from tests.support.boards import grid_map
from tests.support.games import advance, play, propaganda_match, refusal
from tests.support.games import capitals_position as position
from whomp.core import CHANCE, SetupError, Table, new_game
from whomp.core.board.files import parse_map
from whomp.core.capitals import events as ev
from whomp.core.propaganda.events import Rewarded


def changed_rules(name, players, board=None):
    written = new_game(name, players, board=board).rules
    campaign = new_game(name, players, board=board, preset="campaign").rules
    return {key: value for key, value in campaign.items() if value != written[key]}


def test_the_preset_by_seats_and_by_map():
    usual = {"crowns": "15", "conquests": "4", "front": "3", "truce": "on", "deal": "fair"}
    assert changed_rules("capitals", 4) == changed_rules("capitals", 6) == usual
    assert changed_rules("capitals", 3) == usual | {"neutral": "on"}
    assert changed_rules("capitals", 2) == usual | {"handicap": "3"}
    assert changed_rules("capitals", 4, "isles") == usual | {"conquests": "3"}
    big = parse_map(grid_map(15, 12).encode(), "Grid").board
    assert changed_rules("capitals", 4, big) == usual | {"conquests": "8", "front": "13"}
    assert changed_rules("propaganda", 5) == {"target": "25", "twos": "dealt", "deal": "fair"}
    duel = {"target": "40", "bounty": "2", "twos": "dealt", "deal": "fair"}
    assert changed_rules("propaganda", 2) == duel


def test_each_capital_held_as_a_turn_starts_gives_a_crown():
    game, state = position({"Arg": "R1", "Mad": "R1"}, phase="move", crowns=9)
    assert ev.Crowned(1, 1, 1) in play(game, state, "end")
    assert ev.Crowned(0, 2, 2) in play(game, state, "end", "end", "end")
    assert state.crowns == (2, 1)


def test_the_last_crown_wins_before_the_turn_begins():
    game, state = position({"Arg": "R1", "Mad": "N1"}, phase="move", crowns=5)
    state.crowns = 4, 4
    assert play(game, state, "end") == [ev.Crowned(1, 1, 5), ev.Ended("crowns")]
    assert (state.winners, state.crowns) == ((1,), (4, 5))


def test_a_capital_that_is_lost_in_time_gives_no_crown_and_every_capital_is_no_win():
    game, state = position({"Arg": "R1", "Mad": "R1", "Kam": "R5"}, crowns=5)
    state.crowns = 0, 4
    play(game, state, "attack Kam Jpn 4", "dice 1666 6", "end", "end", "draw Per")
    assert (state.over, state.turn, state.crowns) == (False, 1, (0, 4))


def test_crowns_decide_a_round_limit_and_do_not_count_for_the_world():
    rules = {"crowns": 9, "round-limit": 2}
    game, state = position({"Arg": "R1", "Mad": "R1"}, phase="move", **rules)
    state.crowns = 2, 2
    play(game, state, "end", "end", "end", "end")
    assert state.winners == (1,)
    assert new_game("capitals", 2, rules={"crowns": 9, "victory": "world"}).start().crowns == ()


def test_conquests_are_limited_in_each_turn_and_a_failed_attack_is_none():
    game, state = position({"Arg": "R20", "Mad": "N1"}, conquests=2)
    play(game, state, "attack Arg Per 1", "dice 6 1", "attack Arg Per 4", "dice 1666 6")
    assert game.automatic(state, {}) is None
    play(game, state, "attack Per Ven 3", "dice 166 6")
    assert refusal(game, state, "attack Arg Bra 5") == "you may take only 2 territories a turn"
    assert game.moves(state) == [game.automatic(state, {})] == [game.parse("end", state)]
    assert game.parse_position(game.format_position(state)) == state
    play(game, state, "end", "end", "draw Per", "end", "end", "end", "end")
    assert refusal(game, state, "attack Arg Bra 5") is None


def test_only_so_many_of_each_kind_roll_but_any_may_fall():
    game, state = position({"Per": "R6/4/1", "Bra": "B5"}, front=3)
    play(game, state, "attack Per Bra 5/4/1")
    assert refusal(game, state, "dice 1111111111 11111")
    play(game, state, "dice 3333334 116", "lose 1/1/0")
    assert (state.battle.attackers, state.battle.defenders) == ((4, 3, 1), (1, 0, 0))


def test_the_truce_covers_only_players_whose_first_turn_is_to_come():
    lands = {"Bra": "B9", "Arg": "R1", "Per": "G1", "Ven": "N1", "Mad": "G1"}
    game, state = position(lands, 3, capitals="Arg Jpn Mad Ven", truce="on", neutral="on")
    state.round, state.turn, state.actor = 1, 1, 1
    assert "Peru is under truce" in refusal(game, state, "attack Bra Per 8")
    attacks = [game.format(move) for move in game.moves(state)[:-1]]
    assert sorted(attacks) == ["attack Bra Arg 8/0/0", "attack Bra Ven 8/0/0"]
    state.round = 2
    assert refusal(game, state, "attack Bra Per 8") is None


def test_the_handicap_is_the_first_players_in_round_1():
    game = new_game("capitals", 2, rules={"handicap": 3})
    state = advance(Table(game, 1), until=lambda state: state.round).state
    first, second = state.order
    assert (state.points, game.income(state, second, 1), game.income(state, first, 2)) == (5, 8, 8)


def test_all_in_empties_a_territory_which_keeps_its_owner_and_falls_without_dice():
    lands = {"Arg": "R1", "Per": "R2", "Mad": "N1", "CAm": "B3"}
    game, state = position(lands, **{"all-in": "on"})
    peru, argentina = game.board.find("Per"), game.board.find("Arg")
    play(game, state, "attack Per Ven 2", "dice 16 6", "end", "move Arg Per 1", "end", "draw Per")
    assert (state.owners[argentina], state.units[argentina]) == (0, (0, 0, 0))
    events = play(game, state, "end", "attack Bra Arg 1")
    assert [type(event) for event in events] == [ev.Attacked, ev.Decided]
    assert (state.owners[argentina], state.owners[peru], state.conquered) == (1, 0, True)
    with pytest.raises(SetupError, match="empty"):
        new_game("capitals", 2).parse_position(game.format_position(state))


@pytest.mark.parametrize(
    ("field", "rules", "fault"),
    [
        ("crowns=1,2", {}, "crowns do not fit"),
        ("crowns=1", {"crowns": 5}, "crowns do not fit"),
        ("crowns=5,0", {"crowns": 5}, "enough crowns"),
        ("taken=3", {"conquests": 2}, "more conquests"),
    ],
)
def test_a_position_must_fit_the_house_rules(field, rules, fault):
    game, state = position({"Arg": "R1"}, **rules)
    with pytest.raises(SetupError, match=fault):
        game.parse_position(f"{game.format_position(state)} {field}")


def test_dealt_twos_go_down_before_anyone_chooses():
    game = new_game("propaganda", 3, rules={"twos": "dealt"})
    tables = [Table(game, seed) for seed in range(3)]
    assert len({tuple(table.state.tokens) for table in tables}) == 3
    for table in tables:
        assert [step.actor for step in table.history.steps] == [CHANCE] * 4
        assert [land >= 0 for land in table.state.tokens] == [False, False, False, True] * 3
        assert table.state.actor == table.state.order[-1]


def test_a_bounty_is_paid_for_each_token_whomped_by_ones_own_and_not_by_a_push():
    table = propaganda_match("tokens=Per,Per,Per,Per;Jpn,Jpn,Bra,Bra", bounty=2).table
    table.play(0, "R8 Bra")
    assert table.state.scores == (4, 0) and table.history.steps[-1].events[-1] == Rewarded(0, 4, 4)
    text = table.game.format_position(table.state)
    assert "bounties=4,0" in text and table.game.parse_position(text) == table.state
    table.undo(0)
    assert table.state.scores == (0, 0)
    pushing = "phase=push dice=2,2 budget=4 tokens=Per,Per,Per,Bra;Jpn,Ven,Jpn,Jpn"
    table = propaganda_match(pushing, bounty=2).table
    table.play(0, "B4 Bra")
    assert table.state.tokens_of(0).count(table.state.tokens[0]) == 4 and not any(
        table.state.scores
    )


@pytest.mark.parametrize(("rules", "bounties"), [({}, "2,0"), ({"bounty": 2}, "3,0")])
def test_bounties_must_fit_the_rule(rules, bounties):
    with pytest.raises(SetupError, match="not the sum"):
        propaganda_match(f"tokens=Per,Per,Per,Per;Jpn,Jpn,Bra,Bra bounties={bounties}", **rules)
