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
from whomp.ai.weights import RANGES, Weights, logit_parts, sharpened
from whomp.core.game import MAX_PLAYERS
from whomp.core.practice.review import of_teams, shares

_STEPS = 12
_SHRINKING = 60.0  # a pull towards 0, worth so many positions: those of a game are much alike


class Prediction(NamedTuple):
    """One position's `table_inputs`, the chances that the network gave, and the game's result."""

    inputs: Floats
    chances: Floats  # for `MAX_PLAYERS` seats, as is the next
    results: Floats


def foretell(name: str, weights: Weights, seed: int) -> list[Prediction]:
    """Play one game among Normal bots, and return a row for each turn; none if it does not end."""
    rng = Random(seed)
    game = any_rules_game(name, rng)
    *starts, end = play_until(game, [GAME_BOTS[name].normal()] * game.players, ROUND_CAP, rng)
    planner, rows = planner_with(weights, game), []
    # A team is counted once, at its first seat.
    is_first = np.isin(range(MAX_PLAYERS), [team[0] for team in game.teams])

    def by_team(by_seat: Sequence[float]) -> Floats:
        padded = np.pad(
            np.array(of_teams(game, by_seat), np.float32), (0, MAX_PLAYERS - game.players)
        )
        return padded * is_first

    for start in starts if end.over else ():
        chances = by_team(planner.chances(planner.model(start)).tolist())
        results = by_team(shares(end, game.players))
        rows.append(Prediction(planner.last_table_inputs(), chances, results))
    return rows


def fit_sharpness(rows: Sequence[Prediction]) -> Floats:
    """Return the sharpness under which the results are likeliest, found by Fisher scoring."""
    inputs, chances, results = map(np.array, zip(*rows, strict=True))
    sharpness = np.zeros((inputs.shape[1], RANGES), np.float32)
    ranges = range(RANGES)
    for _ in range(_STEPS):
        shown, parts = (
            sharpened(chances, inputs, sharpness),
            logit_parts(chances, inputs, sharpness),
        )
        slopes = parts - np.einsum("rs,rsp->rp", shown, parts)[:, None]
        gradient = inputs.T @ np.einsum("rs,rsp->rp", results, slopes) - _SHRINKING * sharpness
        spread = np.einsum("rs,rsp,rsq->rpq", shown, slopes, slopes)
        blocks = [[(inputs.T * spread[:, p, q]) @ inputs for q in ranges] for p in ranges]
        information = np.block(blocks) + _SHRINKING * np.eye(sharpness.size)
        sharpness += np.linalg.solve(information, gradient.T.ravel()).reshape(RANGES, -1).T / 2
    return sharpness
