"""Finding the deals that prove even when Normal bots play them out."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import cache, partial
from itertools import compress, islice
from random import Random

from whomp.ai.roster import GAME_BOTS
from whomp.ai.training.league import play_until
from whomp.core.game import Game, State
from whomp.core.practice.review import shares
from whomp.core.registry import new_game

BOOK_SIZE = 1000
_FIRST_SEED = 3_000_000  # far from the seeds of training and benchmarks
_MOST_DRAWN = 50_000  # a small map of Propaganda has too few even deals to fill a book
_SEATS_PLAYED = 200  # a deal is played this many times, over the number of players
_MOST_WINS_OFF = 6  # from an even share, at any point
_ROUND_CAP = 61
_AT_A_TIME = 64


@cache
def campaign(name: str, map_name: str, players: int) -> Game[State]:
    return new_game(name, players, board=map_name, preset="campaign")


def candidates(game: Game[State]) -> Iterator[str]:
    """Yield different deals that are likely to be even, in notation, and always the same ones."""
    order, seen = tuple(range(game.players)), set()
    for seed in range(_FIRST_SEED, _FIRST_SEED + _MOST_DRAWN):
        if (deal := game.format(game.likely_even_deal(order, Random(seed)))) not in seen:
            seen.add(deal)
            yield deal


def proves_even(name: str, map_name: str, players: int, deal: str) -> bool:
    """Replay `deal` until a seat has too many wins or too few, or the games run out."""
    game, rng, wins = campaign(name, map_name, players), Random(deal), [0.0] * players
    start, bots = game.start(), [GAME_BOTS[name].normal()] * players
    game.apply(start, game.parse(deal, start))
    for played in range(1, _SEATS_PLAYED // players + 1):
        end = play_until(game, bots, _ROUND_CAP, rng, _ROUND_CAP, start)[-1]
        wins = [won + share for won, share in zip(wins, shares(end, players), strict=True)]
        if any(abs(won - played / players) > _MOST_WINS_OFF for won in wins):
            return False
    return True


def even_deals(name: str, map_name: str, players: int, pool: Executor) -> Iterator[str]:
    """Yield a book's deals, in its order."""
    waiting = candidates(campaign(name, map_name, players))
    while batch := list(islice(waiting, _AT_A_TIME)):
        yield from compress(batch, pool.map(partial(proves_even, name, map_name, players), batch))
