"""Mines a game's shipped puzzles from self-play: `python -m whomp.ai.mine GAME`."""

import os
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from itertools import chain, count
from multiprocessing import get_context

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy loads: the games need the cores

import msgspec

from whomp.ai.runtime.pool import usable_cores
from whomp.ai.training.mining import Find, graded, mine_game
from whomp.core.practice.puzzle import Puzzle, puzzles_file
from whomp.core.registry import GAMES, goals_of
from whomp.core.spelling import find_choice

PUZZLES = 120  # of each game, shared evenly among its kinds
_FIRST_SEED, _GAMES_AT_A_TIME = 2_000_000, 40


def mine(name: str, total: int, pool: Executor) -> list[Puzzle]:
    kinds, finds, found = goals_of(name), list[Find](), Counter[str]()
    quota = total // len(kinds)
    for first in count(_FIRST_SEED, _GAMES_AT_A_TIME):
        if not (wanted := [kind for kind in kinds if found[kind] < quota]):
            break
        seeds = range(first, first + _GAMES_AT_A_TIME)
        for find in chain.from_iterable(pool.map(partial(mine_game, name, wanted), seeds)):
            if found[find.puzzle.kind] < quota:
                found[find.puzzle.kind] += 1
                finds.append(find)
        print(
            f"{seeds.stop - _FIRST_SEED} games: {len(finds)} of {total} {dict(found)}", flush=True
        )
    return graded(finds)


def main(arguments: Sequence[str]) -> None:
    name = find_choice(" ".join(arguments), GAMES)
    if name is None:
        sys.exit(f"usage: python -m whomp.ai.mine {'|'.join(GAMES)}")
    with ProcessPoolExecutor(usable_cores(), get_context("spawn")) as pool:
        rows = b",\n".join(map(msgspec.json.encode, mine(name, PUZZLES, pool)))
    puzzles_file(name).write_bytes(b"[\n" + rows + b"\n]\n")
    print(f"wrote {puzzles_file(name)}")


if __name__ == "__main__":
    main(sys.argv[1:])
