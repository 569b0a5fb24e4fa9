"""A board's borders and distances, as compiled code reads them."""

from itertools import accumulate, chain
from random import Random
from typing import Annotated

import numpy as np

from whomp.ai.compiling import Ints, Record
from whomp.core.board.build import MAX_BORDERS, MAX_TERRITORIES
from whomp.core.board.model import Board


class Graph(Record):
    lands: int
    # A territory's neighbours are `borders[first_border[land] : first_border[land + 1]]`.
    first_border: Annotated[Ints, MAX_TERRITORIES + 1]
    borders: Annotated[Ints, 2 * MAX_BORDERS]
    steps: Annotated[Ints, MAX_TERRITORIES, MAX_TERRITORIES]  # [from, to]
    nearest: Annotated[Ints, MAX_TERRITORIES, MAX_TERRITORIES]  # [from, rank]
    keys: Annotated[Ints, MAX_TERRITORIES]  # random numbers: their sum names a set of territories


def fill_graph(graph: Graph, board: Board) -> None:
    size, borders, rng = board.size, list(chain(*board.neighbours)), Random(0)
    steps = np.array([board.distances[land] for land in range(size)], np.int16)
    graph.lands = size
    graph.first_border[: size + 1] = [0, *accumulate(map(len, board.neighbours))]
    graph.borders[: len(borders)] = borders
    graph.steps[:size, :size] = steps
    graph.nearest[:size, :size] = steps.argsort(kind="stable")
    graph.keys[:size] = [rng.getrandbits(48) for _ in range(size)]
