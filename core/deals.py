"""Fair deals: the books of them for the built-in maps, and choosing one for any other table."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import TypeVar

from whomp.core.board.model import Board

T = TypeVar("T")
_MOST_TRIES = 64
_MOST_WORK = 40_000  # tries times sides times territories, which keeps a huge map under a second


def book_file(game: str, map_name: str, players: int) -> Path:
    return Path(__file__).parent / game / "deals" / f"{map_name}-{players}.txt"


@cache
def read_book(path: Path) -> Sequence[str]:
    """Return a book's deals, in notation and with the seats playing in order; () if it is none."""
    return path.read_text("utf-8").splitlines() if path.exists() else ()


def most_even(draw: Callable[[], T], unevenness: Callable[[T], Sequence[int]], work: int) -> T:
    """Draw some deals, fewer the more `work` each is, and return the least uneven."""
    tries = max(2, min(_MOST_TRIES, _MOST_WORK // work))
    return min((draw() for _ in range(tries)), key=lambda deal: tuple(unevenness(deal)))


def are_adjacent(board: Board, one: int, other: int) -> bool:
    return other in board.neighbours[one] or one in board.neighbours[other]


def lands_apart(board: Board, count: int, rng: Random) -> list[int]:
    """Return `count` territories at random. They touch only once no other is left."""
    lands, chosen, near = rng.sample(range(board.size), board.size), list[int](), set[int]()
    for _ in range(count):
        land = next((land for land in lands if land not in near), lands[0])
        lands.remove(land)
        chosen.append(land)
        near.update(board.neighbours[land], board.entrances[land])
    return chosen
