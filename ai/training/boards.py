"""Made-up boards, so that the weights do not learn the built-in ones by heart."""

from functools import cache
from itertools import combinations
from math import dist
from random import Random

from whomp.core.board.build import build_board
from whomp.core.board.model import Board, MapData, Territory
from whomp.core.board.source import Source

_CONTINENTS = 5


@cache
def made_up_board(seed: int) -> Board:
    """Return a board of random points, where two are neighbours if no other lies between them."""
    rng = Random(seed)
    points = sorted((2 * rng.random(), rng.random()) for _ in range(rng.randint(24, 80)))
    borders: list[list[str]] = [[] for _ in points]
    for (a, one), (b, other) in combinations(enumerate(points), 2):
        apart = dist(one, other) ** 2 * (1 - 1e-9)
        if all(dist(one, third) ** 2 + dist(other, third) ** 2 > apart for third in points):
            borders[a].append(f"Land {b}")
            borders[b].append(f"Land {a}")
    lands = tuple(
        Territory(
            f"Land {land}",
            f"Part {land * _CONTINENTS // len(points)}",
            tuple(borders[land]),
            points=rng.randint(3, 12) if seed % 2 else None,
        )
        for land in range(len(points))
    )
    bonuses = {f"Part {part}": len(points) // 10 for part in range(_CONTINENTS)}
    return build_board(MapData(bonuses, lands), Source("a made-up board")).board
