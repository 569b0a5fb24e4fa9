"""What every game in the registry must do."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.games import advance, as_match, bot_move, random_positions
from whomp.core import CHANCE, IllegalAction, NotationError, Table, View, WhompError, new_game
from whomp.core.errors import AmbiguousName
from whomp.core.registry import GAMES
from whomp.saves.codec import Encoder, decode


def variant(name, players):
    """A table with house rules picked by its size."""
    rng = Random(players)
    rules = {r.key: rng.choice([*r.words, *["12"] * r.numeric]) for r in GAMES[name].house_rules}
    return new_game(name, players, rules=rules if players > 2 else {})


every_table = pytest.mark.parametrize(
    "game",
    [
        *(variant(name, players) for name in GAMES for players in range(2, 7)),
        new_game("propaganda", 3, preset="campaign"),
        new_game("capitals", 2, preset="campaign", rules={"all-in": "on"}),
    ],
    ids=lambda g: f"{g.name}-{g.players}",
)
every_game = pytest.mark.parametrize("name", GAMES)


@every_table
def test_invariants_copies_and_notation(game):
    for state, action in random_positions(game, 1, 1200):
        game.validate(state)
        game.check(state, action)
        assert game.parse(game.format(action), state) == action
        before, quiet, told = repr(state), state.copy(), state.copy()
        game.apply(quiet, action)
        game.apply(told, action, [])
        assert quiet == told and repr(state) == before
        game.validate(told)


@every_table
def test_listed_moves_are_legal_and_a_view_is_enough_to_find_them(game):
    for state, _ in random_positions(game, 2, 300):
        if state.actor != CHANCE:
            view = View(game, state, state.actor)
            moves = view.moves()
            assert moves and moves == game.moves(state)
            assert not any(game.objection(state, move) for move in moves)
            dealt = view.deal(Random(0))
            game.validate(dealt)
            assert game.redact(dealt, state.actor) == view.state


@every_table
def test_a_move_from_elsewhere_is_refused_with_a_reason_or_is_sound(game):
    positions = list(random_positions(game, 3, 400))
    rng, refused = Random(0), 0
    for state, _ in positions:
        for _, action in rng.sample(positions, min(8, len(positions))):
            trial = state.copy()
            try:
                game.check(trial, action)
            except IllegalAction as error:
                refused += 1
                assert str(error) and trial == state
            else:
                game.apply(trial, action)
                game.validate(trial)
    assert refused > len(positions)


@every_table
def test_the_same_seed_gives_the_same_game_and_its_history_replays(game):
    first, second, other = (advance(Table(game, seed), "greedy", rounds=5) for seed in (4, 4, 5))
    assert first.history.steps == second.history.steps != other.history.steps
    assert list(first.history.walk(0, len(first.history.steps)))[-1][1] == first.state


@every_game
def test_a_save_at_every_kind_of_decision_goes_on_identically(name):
    seen = set()
    for seed in range(12):
        table = Table(new_game(name, 3, rules={"round-limit": "32"}), seed)
        while True:
            kind = table.state.phase, table.state.actor == table.state.turn
            if kind not in seen:
                seen.add(kind)
                copies = [
                    decode(Encoder(as_match(table)).encode("auto"))[0].table,
                    Table.restore(
                        table.state.copy(), _copied(table.history), table.seed, table.rolls
                    ),
                ]
                loaded, kept = (advance(copy, rounds=table.state.round + 1) for copy in copies)
                assert (loaded.state, loaded.history.steps) == (kept.state, kept.history.steps)
            if table.state.over or (seed and len(table.history.steps) > 400):
                break
            level = "random" if len(table.history.steps) % 4 == 0 else "greedy"
            table.play(
                table.state.actor, bot_move(level, table.view(table.state.actor), table.bot_seed())
            )
    chance_phases = {"order", "roll", "deal", "volley", "draw"}
    phases = set(table.game.state_type.__annotations__["phase"].__args__) - chance_phases
    assert {phase for phase, _ in seen} == phases


def _copied(history):
    return type(history)(history.game, history.steps[:], history.checkpoints[:])


@every_game
@given(
    words=st.lists(
        st.sampled_from(
            re.split(" ", 'end attack move buy place Per "Peru" 1/2/3 R4 9 " / ß -1 trade deal ²')
        )
        | st.text(max_size=5),
        max_size=5,
    )
)
def test_any_text_is_a_move_or_a_plain_error(name, words):
    table = Table(new_game(name, 2), 1)
    before = table.state.copy()
    try:
        table.play(table.state.actor, " ".join(words))
    except WhompError:
        assert table.state == before
    else:
        table.game.validate(table.state)


def test_malformed_ambiguous_and_illegal_are_different_errors():
    table = Table(new_game("propaganda", 2), 1)
    for text, error in (
        ("hop", NotationError),
        ("place North", AmbiguousName),
        ("end", IllegalAction),
    ):
        with pytest.raises(error):
            table.play(table.state.actor, text)
    with pytest.raises(NotationError, match="did you mean Brazil"):
        table.play(table.state.actor, "place Brasil")
    table.play(table.state.actor, "PLACE north africa")
    assert table.history.steps[-1].move == "place NAf"
