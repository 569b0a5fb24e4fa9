"""Who beats whom. Give words to play only the matches whose lines have them all."""

import sys
from pathlib import Path
from typing import NamedTuple

from whomp.ai.arena import Arena
from whomp.ai.roster import GAME_BOTS, HardWithoutSearch, compile_hard_bot
from whomp.ai.standings import Totals
from whomp.core import new_game

FIRST_SEED = 300_000  # neither tuning nor training has used these
HERE = Path(__file__).parent
BOTS = {
    "Easy": "greedy",
    "Normal": "heuristic",
    "Hard": "mcts",
    "no-search": f"{HERE}/strength.py:NoSearch",
    "OpenSpiel": f"{HERE}/rivals.py:OpenSpiel",
} | {
    bot.__name__: f"{sys.modules[bot.__module__].__file__}:{bot.__name__}"
    for bots in GAME_BOTS.values()
    for bot in bots.adversaries
}


class NoSearch(HardWithoutSearch):
    def __init__(self):
        for name in GAME_BOTS:
            compile_hard_bot(name)


class Match(NamedTuple):
    game: str
    preset: str
    bot: str
    rival: str
    players: int = 2
    games: int = 400
    think: float = 0.25


def matches():
    duels = ("propaganda", "written"), ("capitals", "balanced")
    for table in (*duels, ("capitals", "written")):
        yield Match(*table, "Normal", "Easy")
    yield Match("capitals", "campaign", "Hard", "Normal")
    for table in duels:
        yield Match(*table, "Hard", "no-search")
        for rival in ("Normal", *(bot.__name__ for bot in GAME_BOTS[table[0]].adversaries)):
            yield Match(*table, "Hard", rival, games=100)
        yield Match(*table, "Hard", "OpenSpiel", games=100)


def play(match):
    bots = [BOTS[match.bot], *[BOTS[match.rival]] * (match.players - 1)]
    arena = Arena(
        new_game(match.game, match.players, preset=match.preset), bots, match.think, FIRST_SEED
    )
    standings = Totals(bots)
    for result in arena.play(match.games):
        standings.add(result)
    report = standings.report(arena.round_cap, arena.seed)
    ours, errors = report.seats[0], sum(seat.errors for seat in report.seats)
    print(
        *match,
        f"| {ours.rate:.1%} ({ours.low:.0%} to {ours.high:.0%}); {report.unfinished} unfinished,",
        f"{errors} errors; turns p99 {ours.p99_turn_s:.2f} s, slowest {ours.slowest_turn_s:.2f} s",
        flush=True,
    )


if __name__ == "__main__":
    for match in matches():
        if {*sys.argv[1:]} <= {*map(str, match)}:
            play(match)
