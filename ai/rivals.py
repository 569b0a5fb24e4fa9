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
# By game and bot. They never change in play.
RATINGS: dict[str, dict[str, int]] = json.loads(RATINGS_FILE.read_bytes())


def rivals_near(game: str, rating: float, count: int) -> list[str]:
    """Return the `count` rivals whose ratings are nearest to `rating`, the nearest first."""
    return sorted(RIVALS, key=lambda rival: abs(RATINGS[game][rival] - rating))[:count]
