"""At which tables each game's network learns, and for how long."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from whomp.ai.training.boards import made_up_board
from whomp.core.board.files import builtin_map
from whomp.core.game import MAX_PLAYERS, MIN_PLAYERS, Game, State
from whomp.core.registry import most_players, new_game

_MAPS, _MADE_UP_BOARDS = ("world", "isles"), 8


class Rules(NamedTuple):
    players: int
    preset: str = "written"
    house_rules: str = ""


class FitStage(NamedTuple):
    generations: int
    first_rate: float  # of learning; it falls to almost nothing within the stage
    meets_racers: bool = False


# Racers come last and briefly: met from the start, they make a far worse player against blocks.
STAGES = {
    "propaganda": (FitStage(2000, 2e-3), FitStage(200, 5e-4, meets_racers=True)),
    "capitals": (FitStage(1100, 2e-3),),
}
# The share of the games that open in the league. The rest teach set-up, which decides much of
# a short game of Propaganda.
FROM_THE_LEAGUE = {"propaganda": 0.25, "capitals": 0.6}
CALIBRATION_GAMES = {"propaganda": 5000, "capitals": 6000}
_SHARE_OF_OTHER_TABLES = 0.15  # among those
_PAIRS, _THREES, _THREE_PAIRS, _TWO_ON_THREE = (
    f"teams={teams}" for teams in ("RG,BY", "RGP,BYT", "RY,BP,GT", "RGP,BY")
)
TABLES: dict[str, Sequence[Rules]] = {
    "propaganda": (
        *[Rules(2)] * 11,
        *[Rules(4)] * 6,
        *[Rules(2, "campaign")] * 2,
        Rules(2, house_rules="round-limit=12 push=any"),
        Rules(2, house_rules="target=90"),
        Rules(3),
        Rules(3, "campaign"),
        Rules(4, "campaign"),
        Rules(5),
        Rules(6, "campaign"),
        *[Rules(4, preset, _PAIRS) for preset in ("written", "campaign", "campaign")],
        Rules(6, "campaign", _THREES),
        Rules(5, "written", _TWO_ON_THREE),
    ),
    "capitals": (
        *[Rules(2, "balanced")] * 5,
        *[Rules(players) for players in (2, 2, 3, 4, 4, 4, 5, 6)],
        *[Rules(players, "campaign") for players in (2, 2, 2, 2, 2, 3, 4, 4, 4, 4, 6)],
        Rules(3, "balanced"),
        Rules(2, house_rules="victory=world heavy=on neutral=off"),
        Rules(3, house_rules="continents=on round-limit=6 all-in=on"),
        *[Rules(4, preset, _PAIRS) for preset in ("written", *["campaign"] * 4)],
        Rules(6, "campaign", _THREES),
        Rules(6, "campaign", _THREE_PAIRS),
        Rules(5, "campaign", _TWO_ON_THREE),
    ),
}


def some_game(name: str, rng: Random) -> Game[State]:
    """Return a game at one of the `TABLES`, at random; most are on the world map."""
    others = range(-len(_MAPS), _MADE_UP_BOARDS)
    return _game(name, rng.choice(TABLES[name]), rng.choice(others) if rng.random() < 0.3 else None)


def any_rules_game(name: str, rng: Random) -> Game[State]:
    """Return a game on the world map: usually of some size in a mode, or else with house rules."""
    rules = Rules(rng.randint(MIN_PLAYERS, MAX_PLAYERS), rng.choice(("written", "campaign")))
    if rng.random() < _SHARE_OF_OTHER_TABLES:
        rules = rng.choice(
            [each for each in TABLES[name] if each.house_rules or each.preset == "balanced"]
        )
    return _game(name, rules, None)


@cache
def _game(name: str, rules: Rules, other: int | None) -> Game[State]:
    if other is None:
        board = builtin_map()
    else:
        board = builtin_map(_MAPS[other]) if other < 0 else made_up_board(other)
    house_rules = dict(rule.split("=") for rule in rules.house_rules.split())
    players = min(rules.players, most_players(name, board))
    if players < rules.players:
        house_rules.pop("teams", None)
    return new_game(name, players, board=board, preset=rules.preset, rules=house_rules)
