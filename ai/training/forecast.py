"""Fits Propaganda's forecast to self-play, by least-squares temporal differences."""

import json
from concurrent.futures import Executor
from random import Random

import numpy as np

from whomp.ai.propaganda.forecast import FORECAST_FILE, terms
from whomp.ai.propaganda.judge import Judge
from whomp.ai.propaganda.turns import play_turn
from whomp.core.board.files import builtin_map
from whomp.core.propaganda.rules import Propaganda

_SEEDS = range(2_000_000, 2_003_000)
_EXPLORING = 0.25
_RACE_TURNS = 6  # at the end, when points are no longer the aim
_LAMBDA, _RIDGE = 0.6, 20.0


def _self_play(seed: int) -> tuple[list[list[float]], list[int]]:
    """For each turn of a game for two: seat 0's terms less seat 1's, and its lead in points."""
    game, rng = Propaganda(builtin_map(), 2, {}), Random(seed)
    judge, state, rows, leads = Judge(game), game.start(), [], []
    while not state.over:
        if state.round:
            sign, both = 1 - 2 * state.turn, terms(judge, state)
            rolling, waiting = both[state.turn].values(), both[1 - state.turn].values()
            rows.append([sign * term for term in rolling] + [-sign * term for term in waiting])
            leads.append(state.scores[0] - state.scores[1])
        play_turn(judge, state, rng, explore=rng.random() < _EXPLORING)
    return rows[:-_RACE_TURNS], leads[:-_RACE_TURNS]


def fit_forecast(pool: Executor) -> None:
    left = right = np.zeros(())
    for turns, leads in pool.map(_self_play, _SEEDS, chunksize=50):
        rows = np.array(turns)
        traces = rows[:-1].copy()
        for turn in range(1, len(traces)):
            traces[turn] += _LAMBDA * traces[turn - 1]
        left = left + traces.T @ (rows[:-1] - rows[1:])
        right = right + traces.T @ np.diff(leads)
    solved = np.linalg.solve(left + _RIDGE * np.eye(len(right)), right)
    FORECAST_FILE.write_text(json.dumps(solved.round(4).reshape(2, -1).tolist()) + "\n")
