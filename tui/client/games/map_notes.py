"""What a player is told of a built-in map when choosing one."""

from functools import cache
from pathlib import Path

import msgspec

CHARACTERS = {
    "world": "Six continents, and few ways between them.",
    "isles": "Five islands round a keep. A quick game.",
    "narrows": "For two: equal shores, and three crossings.",
    "japan": "One long front, and sea lanes round it.",
    "caribbean": "A ring of coast, and islands to hop across.",
    "europe": "Wide open land, with room for six.",
}
LENGTHS_FILE = Path(__file__).with_name("lengths.json")  # made by `tests.benchmarks.lengths`
# By game, map, preset and players: the rounds that the middle half of games take.
Lengths = dict[str, dict[str, dict[str, dict[int, tuple[int, int]]]]]


@cache
def _lengths() -> Lengths:
    return msgspec.json.decode(LENGTHS_FILE.read_bytes(), type=Lengths)


def usual_length(game: str, name: str | None, preset: str, players: int) -> str:
    """Say how many rounds such a game usually takes, or "" if the map cannot seat so many."""
    rounds = dict.fromkeys(_lengths()[game][name or "world"][preset].get(players, ()))
    where = "" if name else " on the world"
    return f"usually {' to '.join(map(str, rounds))} rounds{where}" if rounds else ""
