"""Positions as text, tables that start from them, and what a plug-in bot is promised."""

import contextlib
from random import Random

import pytest

from tests.core.test_conformance import every_game, every_table
from tests.support.games import advance, as_match, capitals_position, random_positions, store_match
from whomp.core import (
    NotationError,
    SetupError,
    Table,
    View,
    WhompError,
    builtin_map,
    builtin_maps,
    new_game,
)
from whomp.saves import SaveError, load

TEXT = (
    "propaganda seats=2 round=3 order=BR turn=R phase=move dice=4,5 budget=9 "
    "tokens=Per,Per,Bra,Per;Jpn,Ala,Ala,Ala claims=Egy:B"
)


@every_table
def test_every_position_and_every_view_of_it_round_trips(game):
    for state, _ in list(random_positions(game, 5, 900))[::3]:
        for seen in (state, View(game, state, None).state, View(game, state, 0).state):
            text = game.format_position(seen)
            assert game.parse_position(text) == seen and text.isprintable()


@every_game
def test_a_finished_game_round_trips(name):
    table = advance(Table(new_game(name, 3, rules={"round-limit": 3}), 1))
    assert table.game.parse_position(table.game.format_position(table.state)) == table.state


def test_cards_held_over_a_reshuffle_round_trip():
    game = new_game("capitals", 4, board="isles", rules={"victory": "world"})
    states = (state for seed in range(20) for state, _ in random_positions(game, seed, 4000))
    seen = View(game, next(state for state in states if state.held_over), None).state
    assert game.parse_position(game.format_position(seen)) == seen


def test_a_worked_position():
    game = new_game("propaganda", 2)
    state = game.parse_position(TEXT)
    assert (state.actor, state.order, state.scores, state.budget) == (0, (1, 0), (0, 9), 9)
    assert game.board.names[state.tokens[2]] == "Brazil" and game.format_position(state) == TEXT


@pytest.mark.parametrize(
    "typed",
    [
        TEXT.upper(),
        TEXT.lower(),
        f"\ufeff {TEXT}\r\n",
        TEXT.replace(" ", " \n\t"),
        TEXT.replace("Per", "Peru"),
    ],
)
def test_case_blanks_and_full_names_make_no_difference(typed):
    game = new_game("propaganda", 2)
    assert game.parse_position(typed) == game.parse_position(TEXT)


@pytest.mark.parametrize(
    ("clean", "typed", "error", "cause"),
    [
        ("propaganda", "capitals", NotationError, "starts with propaganda"),
        ("seats=2", "seats=3", NotationError, "for 3 players, not 2"),
        ("Jpn", "Atlantis", NotationError, "tokens=, there is no territory 'Atlantis'"),
        ("budget=9", "bugdet=9", NotationError, "no field 'bugdet'"),
        ("budget=9", "budget=9 Budget=8", NotationError, "twice"),
        ("turn=R ", "", NotationError, "has no turn="),
        ("Egy:B", "Egy:B,Egy:R", NotationError, "claimed twice"),
        ("Egy:B", "Egy:B" + " " * 100_000, NotationError, "at most 100,000"),
        ("Jpn", "Per", SetupError, "two players share a territory"),
        ("budget=9", "budget=10", SetupError, "more than the dice"),
        ("4,5", "4,7", SetupError, "cannot be played"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_position_is_refused_with_its_cause(clean, typed, error, cause):
    with pytest.raises(error, match=cause):
        new_game("propaganda", 2).parse_position(TEXT.replace(clean, typed))


def test_an_army_too_big_to_roll_for_is_refused():
    game, state = capitals_position({"Arg": "R100000", "Mad": "N4"})
    text = game.format_position(state)
    assert game.parse_position(text).units == state.units
    with pytest.raises(NotationError, match="at most 100,000"):
        game.parse_position(text.replace("R100000", "R100000/1"))


@every_table
def test_a_damaged_text_is_refused_or_can_be_played(game):
    rng, played = Random(1), 0
    texts = [
        game.format_position(View(game, s, 0).state) for s, _ in random_positions(game, 6, 500)
    ]
    for _ in range(400):
        fields, other = rng.choice(texts).split(), rng.choice(rng.choice(texts).split())
        at = rng.randrange(1, len(fields))
        cut = rng.randrange(len(fields[at]))
        slip = fields[at][:cut] + rng.choice("0179,;:?RBN-") + fields[at][cut + 1 :]
        fields[at] = rng.choice([slip, other, ""])
        with contextlib.suppress(NotationError, SetupError):
            table = Table(game, 1, position=game.parse_position(" ".join(fields)))
            game.validate(advance(table, "random", lambda _: len(table.history.steps) > 8).state)  # noqa: B023
            played += 1
    assert 0 < played < 400


def test_a_table_deals_hidden_cards_by_its_seed_and_leaves_the_position_alone():
    game, state = capitals_position({"Arg": "R3", "Mad": "N4"}, hands=("Siam", "Peru Japan"))
    seen = View(game, state, 0).state
    first, again, other = (Table(game, seed, position=seen) for seed in (1, 1, 2))
    assert first.state == again.state != other.state and first.view(0).state == seen
    first.play(0, "end")
    first.undo(0)
    assert min(first.state.hands[1]) >= 0 and seen == View(game, state, 0).state


@pytest.mark.parametrize(
    "position", [TEXT, new_game("capitals", 2).start(), new_game("propaganda", 3).start()]
)
def test_a_table_refuses_what_is_no_position_of_its_game(position):
    with pytest.raises(SetupError, match="cannot be played"):
        Table(new_game("propaganda", 2), position=position)


def test_a_saved_game_loads_as_a_table_that_goes_on_the_same(home):
    game = new_game("propaganda", 2, rules={"target": 25})
    table = Table(game, 1, position=game.parse_position(TEXT))
    loaded = load(str(store_match(home, as_match(table))))
    assert advance(loaded).state == advance(table).state
    with pytest.raises(SaveError, match=r"none\.whomp cannot be opened: No such file"):
        load(home / "none.whomp")


def test_the_built_in_maps():
    assert [builtin_map(name.upper()).size for name in builtin_maps()] == [42, 24, 16, 25, 28, 69]
    with pytest.raises(SetupError, match="choose from world, isles"):
        builtin_map("moon")


def test_the_points_to_declare_are_a_number_that_a_call_raises():
    game = new_game("propaganda", 2)
    assert game.points_to_declare(game.parse_position(TEXT)) == 55
    assert game.points_to_declare(game.parse_position(f"{TEXT} declarer=B")) == 10


def test_a_bot_can_read_the_battle_and_the_kinds_of_cards():
    game, state = capitals_position({"Arg": "R3", "Mad": "N4", "Per": "R9", "Ven": "B7"})
    table = Table(game, 1, position=state)
    table.play(0, "attack Per Ven 4")
    battle = table.view(1).state.battle
    assert (game.board.codes[battle.target], battle.attackers) == ("Ven", (4, 0, 0))
    kinds = [game.card_kind(card) for card in range(-1, 44)]
    assert [kinds.count(kind) for kind in (None, "infantry", "cannon", "wild")] == [1, 14, 14, 2]
    with pytest.raises(WhompError, match="no card 44"):
        game.card_kind(44)
