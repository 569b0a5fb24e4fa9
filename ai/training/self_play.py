"""Seeded games of a planner against itself, as the network's inputs and the results."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from whomp.ai.mcts import shares
from whomp.ai.network import Array, as_array
from whomp.ai.planner import planner_for
from whomp.ai.roster import GAME_BOTS
from whomp.ai.training.forecast import fit_forecast
from whomp.core.board.files import builtin_map
from whomp.core.registry import new_game

EXPLORING = 0.25  # share of turns played by another plan than the best
ROUND_CAP = 60

Episode = tuple[Array, Array]  # features as [turn, seat, feature], and the result by seat


class TrainingTable(NamedTuple):
    players: int
    preset: str = "written"
    rules: Mapping[str, str] | None = None


@dataclass(frozen=True)
class TrainingPlan:
    games: int
    tables: Sequence[TrainingTable]  # to choose among
    fit_features: Callable[[Executor], None] | None = None  # what the features themselves rely on


TRAINING_PLANS = {
    "propaganda": TrainingPlan(
        8000,
        (
            *[TrainingTable(2)] * 4,
            *[TrainingTable(4)] * 4,
            TrainingTable(2, rules={"target": "30"}),
            TrainingTable(2, rules={"round-limit": "12", "push": "any"}),
            TrainingTable(3),
            TrainingTable(4, "balanced"),
            TrainingTable(5),
            TrainingTable(6, "balanced"),
        ),
        fit_forecast,
    ),
    "capitals": TrainingPlan(
        13000,
        (
            *[TrainingTable(2, "balanced")] * 4,
            *[TrainingTable(4)] * 4,
            *[TrainingTable(players) for players in (2, 3, 5, 6)],
            *[TrainingTable(players, "campaign") for players in (2, 2, 2, 3, 4, 4, 6)],
            TrainingTable(3, "balanced"),
            TrainingTable(2, rules={"victory": "world", "heavy": "on"}),
            TrainingTable(4, rules={"continents": "on", "round-limit": "10"}),
        ),
    ),
}


def self_play(name: str, seed: int, steady: bool = False) -> Episode | None:
    """None for a game that passes the round cap. A `steady` game explores only in set-up."""
    rng = Random(seed)
    players, preset, rules = rng.choice(TRAINING_PLANS[name].tables)
    board = builtin_map("isles" if rng.random() < 0.1 else "world")
    game = new_game(name, players, board=board, preset=preset, rules=rules)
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
