"""Fits the forecast by least-squares temporal differences, improving the play each time."""

import json
from concurrent.futures import Executor
from functools import partial

import numpy as np

from whomp.ai.propaganda.forecast import FORECAST_FILE, Weights, practise

_GENERATIONS = (1000, 4000)  # games
_FIRST_SEED = 2_000_000
_LAMBDA, _RIDGE = 0.6, 20.0


def fit_forecast(pool: Executor) -> None:
    weights: Weights | None = None
    first = _FIRST_SEED
    for games in _GENERATIONS:
        left = right = np.zeros(())
        for terms, leads in pool.map(partial(practise, weights), range(first, first + games), chunksize=50):
            rows = np.array(terms)
            traces = rows[:-1].copy()
            for turn in range(1, len(traces)):
                traces[turn] += _LAMBDA * traces[turn - 1]
            left = left + traces.T @ (rows[:-1] - rows[1:])
            right = right + traces.T @ np.diff(leads)
        solved = np.linalg.solve(left + _RIDGE * np.eye(len(right)), right)
        weights, first = solved.round(4).reshape(2, -1).tolist(), first + games
    FORECAST_FILE.write_text(json.dumps(weights) + "\n")
