"""The bots that have names, and the rating of every built-in bot."""

import json
from pathlib import Path
from typing import NamedTuple


class Rival(NamedTuple):
    title: str
    about: str


RIVALS = {  # the weakest first
    "duckling": Rival("Duckling", "Just learning: it often stops before its turn is done."),
    "tortoise": Rival("Tortoise", "Keeps to its corner, and digs in."),
    "hare": Rival("Hare", "Rushes at the prize, and never looks behind it."),
    "mule": Rival("Mule", "Would rather stand in your way than get on."),
    "fox": Rival("Fox", "Judges a position well, but does not think ahead."),
    "owl": Rival("Owl", "Thinks several turns ahead. It is the Hard bot."),
}

RATINGS_FILE = Path(__file__).with_name("ratings.json")  # by `tests.benchmarks.ladder`
_RATINGS: dict[str, dict[str, dict[str, int]]] = json.loads(RATINGS_FILE.read_bytes())


def ratings_at(game: str, players: int) -> dict[str, int]:
    """Return each built-in bot's rating at such a table. They never change in play.

    A style that wins duels may do badly in a crowd, so each size of table has its own.
    """
    return _RATINGS[game][str(players)]


def rivals_near(game: str, players: int, rating: float) -> list[str]:
    """Return the rivals, those first whose ratings at such a table are nearest to `rating`."""
    return sorted(RIVALS, key=lambda rival: abs(ratings_at(game, players)[rival] - rating))
