"""The bots that have names, and the rating of every built-in bot."""

from collections.abc import Sequence
from typing import NamedTuple


class Rival(NamedTuple):
    title: str
    about: str


RIVALS = {  # the weakest first
    "duckling": Rival("Duckling", "Just learning: it often stops before its turn is done."),
    "hare": Rival("Hare", "Rushes at the prize, and never looks behind it."),
    "tortoise": Rival("Tortoise", "Keeps to its corner, and digs in."),
    "mule": Rival("Mule", "Would rather stand in your way than get on."),
    "fox": Rival("Fox", "Misses nothing that can be seen one turn ahead."),
    "owl": Rival("Owl", "Thinks several turns ahead. It is the Hard bot."),
}

_RATED = "random", "greedy", *RIVALS
_MEASURED = {  # by `python -m tests.benchmarks.ladder`; they never change in play
    "propaganda": (-60, 1500, 880, 1000, 1300, 1460, 1700, 1840),
    "capitals": (540, 1100, 900, 1090, 1320, 1510, 1700, 2170),
}
SAME_AS = {"heuristic": "fox", "mcts": "owl"}  # the levels that are also rivals


def _ratings(measured: Sequence[int]) -> dict[str, int]:
    ratings = dict(zip(_RATED, measured, strict=True))
    return ratings | {level: ratings[rival] for level, rival in SAME_AS.items()}


RATINGS = {game: _ratings(measured) for game, measured in _MEASURED.items()}


def rivals_near(game: str, rating: float, count: int) -> list[str]:
    """The nearest first, and no two alike."""
    return sorted(RIVALS, key=lambda rival: abs(RATINGS[game][rival] - rating))[:count]
