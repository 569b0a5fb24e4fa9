"""The network, and fitting it."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from whomp.ai import make_bot
from whomp.ai.planner import SearchBot
from whomp.ai.roster import GAME_BOTS
from whomp.ai.training import learning, racers, tables
from whomp.ai.training.calibration import Prediction, fit_sharpness, foretell
from whomp.ai.training.gradients import FORECAST_WEIGHT, Batch, random_layers, run_network
from whomp.ai.training.league import play_until
from whomp.ai.training.self_play import self_play
from whomp.ai.weights import InputNames, Layers, Weights, sharpened
from whomp.core import NOBODY, new_game

both_games = pytest.mark.parametrize("name", GAME_BOTS)


def shipped(name):
    kind = GAME_BOTS[name].planner()
    return Weights.read(kind.weights_file, kind.input_names)


@both_games
@pytest.mark.parametrize(("players", "teams"), [(2, ""), (5, ""), (6, "RGP,BY")])
def test_training_sees_the_network_that_plays(name, players, teams):
    game, weights, rng = new_game(name, players, rules={"teams": teams}), shipped(name), Random(3)
    planner, state = GAME_BOTS[name].planner()(game), game.start()
    game.apply(state, game.chance(state, rng))
    model = planner.model(state)
    while model[0].actor != NOBODY and model[0].round_ < 8:
        chances, judged = planner.chances(model), planner.last_judged()
        batch = Batch(*(np.array([array]) for array in (*judged[:-1], chances, judged.forecasts)))
        assert run_network(weights.layers, batch).chances[0] == pytest.approx(chances, abs=0.01)
        planner.play_turn(model, rng)


def test_the_gradients_are_those_of_the_error():
    rng = np.random.default_rng(0)
    layers = Layers(*(x.astype(float) for x in random_layers(InputNames("abc", "abcd"), rng)))
    sites, seats = rng.normal(size=(5, 3, 6, 3)), rng.normal(size=(5, 3, 4))
    seats[..., 0], scores, targets = 1, rng.normal(size=(5, 3)), rng.dirichlet(np.ones(3), 5)
    teams = np.array([[0, 1, 2], [0, 1, 0], [0, 0, 2], [0, 1, 1], [0, 1, 2]])
    batch = Batch(sites, seats, scores, np.ones(5), teams, targets, rng.normal(size=(5, 3)))

    def error(layers):
        chances, forecasts, _ = run_network(layers, batch)
        squares = (forecasts - batch.points_to_come) ** 2
        return (FORECAST_WEIGHT * squares / 2 - targets * np.log(chances)).sum() / 5

    for name, gradient in run_network(layers, batch).gradients._asdict().items():
        step = 1e-6 * rng.normal(size=gradient.shape)
        moved = layers._replace(**{name: getattr(layers, name) + step})
        assert error(moved) - error(layers) == pytest.approx((gradient * step).sum(), rel=0.01), (
            name
        )


def test_learning_from_nothing_is_repeatable_and_foretells_games_that_it_has_not_seen(monkeypatch):
    monkeypatch.setattr(learning, "GAMES_A_GENERATION", 4)
    names = GAME_BOTS["capitals"].planner().input_names

    def learnt(count):
        with ThreadPoolExecutor(1) as pool:
            stages = [tables.FitStage(count, 2e-3)]
            return [*learning.generations("capitals", names, stages, pool)][-1]

    def error(layers):
        gaps = [run_network(layers, batch).chances - batch.targets for batch in unseen]
        return sum((gap**2).sum() for gap in gaps)

    unseen = self_play("capitals", shipped("capitals"), range(10))
    assert all(map(np.array_equal, learnt(1), learnt(1)))
    assert error(learnt(12)) < 0.9 * error(random_layers(names, np.random.default_rng(0)))


def test_a_racer_outscores_bots_that_move_at_random():
    game, rng = new_game("propaganda", 3), Random(0)
    kind = GAME_BOTS["propaganda"].planner()
    racing = racers.some_racer(game.name, kind.input_names, shipped(game.name).layers, rng)
    racer = kind(game, racing)
    bots = [SearchBot(lambda _: racer), *[make_bot("random", game.name)] * 2]
    own, *others = np.mean([play_until(game, bots, 8, rng)[-1].scores for _ in range(5)], axis=0)
    assert own > 10 + max(others)


def test_games_among_racers_teach_from_the_first_placing_to_the_result(monkeypatch):
    monkeypatch.setitem(tables.TABLES, "propaganda", [tables.Rules(4)])
    monkeypatch.setattr(racers, "_SHARE_OF_GAMES", 1)
    (batch,) = self_play("propaganda", shipped("propaganda"), [1], meets_racers=True)
    last_turn, first_placing = batch.targets[[0, -1]]
    assert batch.targets.sum(axis=1) == pytest.approx(1, abs=1e-4)
    assert last_turn.max() > 0.99
    assert first_placing.max() < 0.6
    assert not batch.scores[-16:].any()


def test_calibration_finds_the_sharpness_that_made_the_results():
    rng = np.random.default_rng(0)
    chances = rng.dirichlet(np.ones(3), 20_000)
    inputs = np.stack([np.ones(20_000), rng.normal(size=20_000)], axis=1)
    sharpness = np.array([[-0.4, 0.2, 0.5, 0, -0.3], [0.3, -0.1, 0, 0.2, 0.1]])
    results = rng.multinomial(1, sharpened(chances, inputs, sharpness))
    rows = list(map(Prediction, inputs, chances, results))
    true, found = (sharpened(chances, inputs, each) for each in (sharpness, fit_sharpness(rows)))
    assert abs(found - true).mean() < 0.2 * abs(chances - true).mean()


@both_games
def test_a_game_for_calibration_gives_each_turn_its_result(name):
    rows = foretell(name, shipped(name), 1)
    assert len(rows) > 3
    assert all(row.chances.sum() == pytest.approx(row.results.sum()) for row in rows)


def test_weights_are_read_by_the_names_of_their_inputs(tmp_path):
    names, path = InputNames("ab", "xyz"), tmp_path / "weights.json"
    weights = Weights(random_layers(names, np.random.default_rng(0)), np.arange(1, 15))
    weights.write(path, names)
    read = Weights.read(path, InputNames("ba", "zxy"))
    assert read.layers.from_site == pytest.approx(weights.layers.from_site[::-1], abs=1e-4)
    assert list(read.sharpness) == [3, 1, 2, *range(4, 15)]
