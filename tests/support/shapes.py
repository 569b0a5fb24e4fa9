"""Maps of any size whose borders, centres or outlines are hard to draw."""

import json
from itertools import combinations
from math import cos, isqrt, sin, tau
from random import Random

from whomp.core.board.build import MAX_BORDERS
from whomp.core.board.files import parse_map


def _grid(size, rng):
    side = isqrt(size * 2)
    across = [(a, a + 1) for a in range(size - 1) if (a + 1) % side]
    return across + [(a, a + side) for a in range(size - side)]


def _chain(size, rng):
    return [(a, a + 1) for a in range(size - 1)]


def _tangle(size, rng):
    every = list(combinations(range(size), 2))
    return _chain(size, rng) + rng.sample(every, min(len(every), MAX_BORDERS - size))


BORDERS = {
    "grid": _grid,
    "chain": _chain,
    "ring": lambda size, rng: [*_chain(size, rng), (size - 1, 0)],
    "star": lambda size, rng: [(0, a) for a in range(1, size)],
    "tree": lambda size, rng: [(rng.randrange(a), a) for a in range(1, size)],
    "tangle": _tangle,
}


def _in_place(land, size, rng):
    y, x = divmod(land, isqrt(size * 2))
    return [x * 40 + rng.randrange(20), y * 40 + rng.randrange(20)]


def _scattered(land, size, rng):
    return [rng.randrange(900), rng.randrange(500)]


def _coast(land, size, rng):
    x, y = _in_place(land, size, rng)
    return [
        [x + round(18 * cos(n * tau / 40)), y + round(18 * sin(n * tau / 40))] for n in range(40)
    ]


def _zigzag(land, size, rng):
    return [[n % 99, n % 2 * 99] for n in range(min(500, 90_000 // size))]


# The fields that say where territory `land` of `size` is.
PLACES = {
    "in place": lambda *at: {"centre": _in_place(*at)},
    "missing": lambda *at: {},
    "at the origin": lambda *at: {"centre": [0, 0]},
    "in a heap": lambda land, size, rng: {"centre": [rng.random() * 3, rng.random() * 3]},
    "in two heaps": lambda land, size, rng: {
        "centre": [land % 2 * 900 + rng.random(), rng.random()]
    },
    "on a line": lambda land, size, rng: {"centre": [land, land]},
    "scattered": lambda *at: {"centre": _scattered(*at)},
    "one far off": lambda land, *at: {"centre": _in_place(land, *at) if land else [999_999, 5]},
    "some missing": lambda land, *at: {"centre": _in_place(land, *at)} if land % 4 else {},
    "ever closer": lambda land, size, rng: {
        "centre": [1e5 * 0.98**land * cos(land), 1e5 * 0.98**land * sin(land)]
    },
    "outlined": lambda *at: {"outline": _coast(*at)},
    "one outline for all": lambda *at: {"outline": [[0, 0], [90, 0], [90, 50], [0, 50]]},
    "zigzag outlines": lambda *at: {"outline": _zigzag(*at)},
}


def shaped_map(size, borders="grid", places="in place"):
    """A map file, in Whomp's own format. A tangle's borders are one-way."""
    rng = Random(size)
    exits = [[] for _ in range(size)]
    for number, (a, b) in enumerate(BORDERS[borders](size, rng)):
        exits[a].append(f"L{b}")
        if borders != "tangle" or number < size:
            exits[b].append(f"L{a}")
    lands = [
        {"name": f"L{land}", "continent": "All", "borders": exits[land]}
        | PLACES[places](land, size, rng)
        for land in range(size)
    ]
    data = {"continents": {"All": 1}, "territories": lands}
    return json.dumps(data, separators=(",", ":")).encode()


def shaped_board(size, borders="grid", places="in place"):
    return parse_map(shaped_map(size, borders, places), "Shaped.json").board
