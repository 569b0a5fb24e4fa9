"""Fits a game's shipped weights to seeded self-play: `python -m whomp.ai.fit GAME`."""

import os
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from whomp.ai.roster import GAME_BOTS
from whomp.ai.runtime.cores import usable_cores
from whomp.ai.training.learning import fit_network
from whomp.core.spelling import find_choice


def main(arguments: Sequence[str]) -> None:
    name = find_choice(" ".join(arguments), GAME_BOTS)
    if name is None:
        sys.exit(f"usage: python -m whomp.ai.fit {'|'.join(GAME_BOTS)}")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # in the processes that play
    with ProcessPoolExecutor(usable_cores(), get_context("spawn")) as pool:
        network, games = fit_network(name, pool)
    weights = GAME_BOTS[name].planner.weights
    network.save(weights)
    print(f"fitted {weights} to {games} games")


if __name__ == "__main__":
    main(sys.argv[1:])
