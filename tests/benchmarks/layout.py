"""Time and memory to lay out and paint awkward maps, in fresh processes. Sizes may be given."""

import os
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from time import perf_counter

from tests.support.boards import check_layout
from tests.support.shapes import BORDERS, PLACES, shaped_board
from whomp.saves.settings import Settings
from whomp.tui.client.terminal.look.look import Look
from whomp.tui.client.terminal.map.layout import lay_out
from whomp.tui.client.terminal.map.painter import Painter

PANES = (80, 19), (400, 150)  # the smallest and the largest


def measure(case):
    size, borders, places, pane = case
    board = shaped_board(size, borders, places)
    started = perf_counter()
    layout = lay_out(board, *pane, 2)
    Painter(layout, Look(Settings(), {}))
    seconds = perf_counter() - started
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000  # Linux counts kB
    check_layout(layout)
    return seconds, megabytes, f"{borders}, {places}, {pane}: drawn {layout.width}x{layout.height}"


def main(sizes):
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the command
    for size in sizes:
        cases = list(product([size], BORDERS, PLACES, PANES))
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            results = sorted(pool.map(measure, cases))
        print(
            f"{size} territories, {len(cases)} layouts: median {results[len(cases) // 2][0]:.2f} s"
        )
        print(f"  most memory {max(result[1] for result in results):.0f} MB; the slowest:")
        for seconds, _, case in results[:-6:-1]:
            print(f"  {seconds:.2f} s  {case}", flush=True)


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or [150, 700, 1000])
