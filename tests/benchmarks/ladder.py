"""Measures each built-in bot's rating, and rewrites their file. Name games to rate only those."""

import json
import sys
from collections import defaultdict
from itertools import pairwise
from math import log

from whomp.ai.arena import Arena
from whomp.ai.rivals import RATINGS, RATINGS_FILE, RIVALS
from whomp.core import new_game
from whomp.core.registry import GAMES

FIRST_SEED = 600_000  # neither tuning nor training has used these
GAMES_A_PAIR, GAMES_OF_HARD, THINK = 300, 100, 0.25
ANCHOR = "heuristic", 1700
SCALE = 177  # rating points to a unit of log odds, as openskill gives them to two known players


def gap(name, weaker, stronger):
    """The rating points between two bots."""
    bots = [weaker, stronger]
    arena = Arena(new_game(name, 2, preset="campaign"), bots, THINK, FIRST_SEED)
    wins = [0.0, 0.0]
    for result in arena.play(GAMES_OF_HARD if "owl" in bots else GAMES_A_PAIR):
        winners = result.table.state.winners
        for entrant, seat in enumerate(result.seats):
            wins[entrant] += (seat in winners) / max(1, len(winners))
    print(f"{name}: {stronger} beats {weaker} {wins[1]:g} to {wins[0]:g}", flush=True)
    return SCALE * log((wins[1] + 0.5) / (wins[0] + 0.5))


def rate(name):
    ratings = {next(iter(RIVALS)): 0.0}
    for weaker, stronger in pairwise(RIVALS):
        ratings[stronger] = ratings[weaker] + gap(name, weaker, stronger)
    before = RATINGS.get(name, defaultdict(int))
    for level in ("random", "greedy", "heuristic"):
        nearest = min(RIVALS, key=lambda bot: abs(before[bot] - before[level]))
        ratings[level] = ratings[nearest] - gap(name, level, nearest)
    ratings["mcts"] = ratings["owl"]
    shift = ANCHOR[1] - ratings[ANCHOR[0]]
    return {bot: int(round(rating + shift, -1)) for bot, rating in ratings.items()}


if __name__ == "__main__":
    for game in sys.argv[1:] or GAMES:
        print(game, rated := rate(game))
        RATINGS[game] = rated
        RATINGS_FILE.write_text(json.dumps(RATINGS, indent=2) + "\n")
