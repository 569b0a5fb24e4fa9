"""Fitting the sharpness of the chances that people are shown, to games among Normal bots."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from whomp.ai.compiling import Floats
from whomp.ai.roster import GAME_BOTS
from whomp.ai.training.league import play_until
from whomp.ai.training.self_play import ROUND_CAP, planner_with
from whomp.ai.training.tables import any_rules_game
from whomp.ai.weights import Weights, sharpened
from whomp.core.game import MAX_PLAYERS
from whomp.core.practice.review import shares

_STEPS = 12
_SHRINKING = 200.0  # a pull towards 0, worth so many positions: those of a game are much alike


class Foretold(NamedTuple):
    """One position's `table_inputs`, the chances that the network gave, and the game's result."""

    inputs: Floats
    chances: Floats  # for `MAX_PLAYERS` seats, as is the next
    results: Floats


def foretell(name: str, weights: Weights, seed: int) -> list[Foretold]:
    """Play one game among Normal bots, and return a row for each turn; none if it does not end."""
    rng = Random(seed)
    game = any_rules_game(name, rng)
    *starts, end = play_until(game, [GAME_BOTS[name].normal()] * game.players, ROUND_CAP, rng)
    planner, rows = planner_with(weights, game), []
    for start in starts if end.over else ():
        chances = np.pad(planner.chances(planner.model(start)), (0, MAX_PLAYERS - game.players))
        results = np.array(shares(end, MAX_PLAYERS), np.float32)
        rows.append(Foretold(planner.last_table_inputs(), chances, results))
    return rows


def fit_sharpness(rows: Sequence[Foretold]) -> Floats:
    """Return the sharpness under which the results are likeliest, found by Fisher scoring."""
    inputs, chances, results = map(np.array, zip(*rows, strict=True))
    sharpness, logs = np.zeros(inputs.shape[1], np.float32), np.log(chances.clip(1e-6))
    for _ in range(_STEPS):
        shown = sharpened(chances, inputs, sharpness)
        slopes = np.exp(inputs @ sharpness)[:, None] * (logs - (shown * logs).sum(1, keepdims=True))
        gradient = inputs.T @ (results * slopes).sum(1) - _SHRINKING * sharpness
        information = (inputs.T * (shown * slopes**2).sum(1)) @ inputs
        step = np.linalg.solve(information + _SHRINKING * np.eye(len(sharpness)), gradient)
        sharpness += step / 2
    return sharpness
