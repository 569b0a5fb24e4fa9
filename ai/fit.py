"""Fits a game's shipped weights from nothing: `python -m whomp.ai.fit GAME [--calibrate]`."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from itertools import chain
from multiprocessing import get_context
from time import monotonic
from typing import TypeVar

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy loads: the games need the cores

from whomp.ai.roster import GAME_BOTS
from whomp.ai.runtime.pool import usable_cores
from whomp.ai.training.calibration import fit_sharpness, foretell
from whomp.ai.training.learning import FIRST_SEED, GAMES_A_GENERATION, generations
from whomp.ai.training.tables import CALIBRATION_GAMES, STAGES, FitStage
from whomp.ai.weights import Layers, Weights
from whomp.core.spelling import find_choice

T = TypeVar("T")
_REPORTS = 20


def with_progress(items: Iterable[T], count: int, doing: str) -> Iterator[T]:
    """Yield `items`, and print the progress in plain lines, as a long run is often logged."""
    started = monotonic()
    for done, item in enumerate(items, 1):
        if done * _REPORTS // count > (done - 1) * _REPORTS // count:
            left = (monotonic() - started) * (count - done) / done
            print(f"{doing}: {done / count:.0%}, about {left / 60:.0f} min to go", flush=True)
        yield item


def learn(name: str, stages: Sequence[FitStage], pool: Executor) -> Layers:
    count = sum(stage.generations for stage in stages)
    learning = generations(name, GAME_BOTS[name].planner().input_names, stages, pool)
    *_, layers = with_progress(
        learning, count, f"learning from {count * GAMES_A_GENERATION:,} games"
    )
    return layers


def calibrated(name: str, layers: Layers, game_count: int, pool: Executor) -> Weights:
    seeds = range(FIRST_SEED - game_count, FIRST_SEED)
    games = pool.map(partial(foretell, name, Weights.uncalibrated(layers)), seeds, chunksize=20)
    rows = chain.from_iterable(with_progress(games, game_count, "calibrating the review"))
    return Weights(layers, fit_sharpness(list(rows)))


def main(arguments: Sequence[str]) -> None:
    name = find_choice(" ".join(each for each in arguments if each != "--calibrate"), GAME_BOTS)
    if name is None:
        sys.exit(f"usage: python -m whomp.ai.fit {'|'.join(GAME_BOTS)} [--calibrate]")
    planner = GAME_BOTS[name].planner()
    file, names = planner.weights_file, planner.input_names
    with ProcessPoolExecutor(usable_cores(), get_context("spawn")) as pool:
        if "--calibrate" not in arguments:
            Weights.uncalibrated(learn(name, STAGES[name], pool)).write(file, names)
        layers = Weights.read(file, names).layers
        calibrated(name, layers, CALIBRATION_GAMES[name], pool).write(file, names)
    print(f"wrote {file}")


if __name__ == "__main__":
    main(sys.argv[1:])
