"""The bots that have names, and the rating of every built-in bot."""

from collections.abc import Sequence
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

_RATED = "random", "greedy", "heuristic", *RIVALS
_MEASURED = {  # by `python -m tests.benchmarks.ladder`; they never change in play
    "propaganda": (-60, 1500, 1700, 990, 1160, 1330, 1500, 1670, 1840),
    "capitals": (540, 1100, 1700, 900, 1160, 1410, 1660, 1920, 2170),
}


def _ratings(measured: Sequence[int]) -> dict[str, int]:
    ratings = dict(zip(_RATED, measured, strict=True))
    return ratings | {"mcts": ratings["owl"]}


RATINGS = {game: _ratings(measured) for game, measured in _MEASURED.items()}


def rivals_near(game: str, rating: float, count: int) -> list[str]:
    """The nearest first, and no two alike."""
    return sorted(RIVALS, key=lambda rival: abs(RATINGS[game][rival] - rating))[:count]
