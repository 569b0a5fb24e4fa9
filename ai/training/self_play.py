"""Seeded games of a planner against itself, as the network's inputs and the results."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from random import Random

import numpy as np

from whomp.ai.mcts import shares
from whomp.ai.network import Array, as_array
from whomp.ai.planner import planner_for
from whomp.ai.roster import GAME_BOTS
from whomp.ai.training.forecast import fit_forecast
from whomp.core.board.files import builtin_map
from whomp.core.registry import GAMES, new_game

EXPLORING = 0.25  # share of turns played by another plan than the best
ROUND_CAP = 60

Episode = tuple[Array, Array]  # features as [turn, seat, feature], and the result by seat


@dataclass(frozen=True)
class TrainingPlan:
    games: int
    tables: Sequence[tuple[int, dict[str, str]]]  # players and house rules, to choose among
    fit_features: Callable[[Executor], None] | None = None  # what the features themselves rely on


_BALANCED = GAMES["capitals"].balanced(2)
TRAINING_PLANS = {
    "propaganda": TrainingPlan(
        8000,
        (
            *[(2, {})] * 4,
            *[(4, {})] * 4,
            (2, {"target": "30"}),
            (2, {"round-limit": "12", "push": "any"}),
            (3, {}),
            (4, {"target": "30"}),
            (5, {}),
            (6, {"target": "25"}),
        ),
        fit_forecast,
    ),
    "capitals": TrainingPlan(
        9000,
        (
            *[(2, _BALANCED)] * 4,
            *[(4, {})] * 4,
            (2, {}),
            (3, {}),
            (3, _BALANCED),
            (2, {"victory": "world", "heavy": "on"}),
            (4, {"continents": "on", "round-limit": "10"}),
            (5, {}),
            (6, {}),
        ),
    ),
}


def self_play(name: str, seed: int, steady: bool = False) -> Episode | None:
    """None for a game that passes the round cap. A `steady` game explores only in set-up."""
    rng = Random(seed)
    players, rules = rng.choice(TRAINING_PLANS[name].tables)
    board = builtin_map("isles" if rng.random() < 0.1 else "world")
    game = new_game(name, players, board=board, rules=rules)
    planner, state, positions = planner_for(GAME_BOTS[name].planner, game), game.start(), []
    game.apply(state, game.chance(state, rng))
    while not state.over:
        if state.round > ROUND_CAP:
            return None
        if state.round:
            positions.append(planner.features(state))
        explore = rng.random() < EXPLORING and not (steady and state.round)
        planner.play_turn(state, rng, explore)
    return as_array(positions), np.array(shares(state, players), np.float32)
