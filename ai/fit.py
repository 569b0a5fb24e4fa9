"""Fits a game's shipped weights from nothing: `python -m whomp.ai.fit GAME`."""

import os
import sys
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from itertools import chain
from multiprocessing import get_context

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy loads: the games need the cores

from rich.console import Console
from rich.progress import track

from whomp.ai.roster import GAME_BOTS
from whomp.ai.runtime.cores import usable_cores
from whomp.ai.training.calibration import fit_sharpness, foretell
from whomp.ai.training.learning import FIRST_SEED, GAMES_A_GENERATION, generations
from whomp.ai.weights import Weights
from whomp.core.spelling import find_choice

GENERATIONS = {"propaganda": 1400, "capitals": 1000}
CALIBRATION_GAMES = {"propaganda": 2400, "capitals": 4000}


def fit(name: str, count: int, calibration_games: int, pool: Executor) -> Weights:
    shown = partial(track, console=Console(stderr=True))
    learning = generations(name, GAME_BOTS[name].planner().input_names, count, pool)
    *_, layers = shown(learning, f"Learning from {count * GAMES_A_GENERATION:,} games", count)
    seeds = range(FIRST_SEED - calibration_games, FIRST_SEED)
    games = pool.map(partial(foretell, name, Weights.uncalibrated(layers)), seeds, chunksize=20)
    rows = chain.from_iterable(shown(games, "Calibrating the review", calibration_games))
    return Weights(layers, fit_sharpness(list(rows)))


def main(arguments: Sequence[str]) -> None:
    name = find_choice(" ".join(arguments), GAME_BOTS)
    if name is None:
        sys.exit(f"usage: python -m whomp.ai.fit {'|'.join(GAME_BOTS)}")
    with ProcessPoolExecutor(usable_cores(), get_context("spawn")) as pool:
        weights = fit(name, GENERATIONS[name], CALIBRATION_GAMES[name], pool)
    planner = GAME_BOTS[name].planner()
    weights.write(planner.weights_file, planner.input_names)
    print(f"wrote {planner.weights_file}")


if __name__ == "__main__":
    main(sys.argv[1:])
