"""Measures each built-in bot's ratings, and rewrites their file.

Name games, or sizes of table, to rate only those.
"""

import json
import sys
from itertools import pairwise
from math import log
from statistics import mean

from tests.benchmarks.mixed_tables import THINK, WEIGHTS, mixed_games
from whomp.ai.arena import Arena
from whomp.ai.rivals import RATINGS_FILE, RIVALS
from whomp.core import new_game
from whomp.core.game import MAX_PLAYERS
from whomp.core.registry import GAMES
from whomp.saves.club.ratings import Skill, after_game

FIRST_SEED = 600_000  # neither tuning nor training has used these
GAMES_A_PAIR, GAMES_OF_HARD, SEATS_FILLED = 300, 100, 2400
ANCHOR = "heuristic", 1700
SCALE = 177  # rating points to a unit of log odds, as openskill gives them to two known players
SETTLED_SIGMA, ROUNDS_OF_FITTING, STEP = 3, 80, 6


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


def rate_duels(name, before):
    ratings = {next(iter(RIVALS)): 0.0}
    for weaker, stronger in pairwise(RIVALS):
        ratings[stronger] = ratings[weaker] + gap(name, weaker, stronger)
    for level in ("random", "greedy", "heuristic"):
        nearest = min(RIVALS, key=lambda bot: abs(before.get(bot, 0) - before.get(level, 0)))
        ratings[level] = ratings[nearest] - gap(name, level, nearest)
    return ratings


def rate_crowd(name, players, duels):
    """The ratings at which no bot, if it sat as a person, would gain or lose on the whole."""
    games = list(mixed_games(name, players, FIRST_SEED, SEATS_FILLED // players))
    ratings = {bot: duels[bot] for bot in WEIGHTS}
    for _ in range(ROUNDS_OF_FITTING):
        gains = {bot: [] for bot in ratings}
        for bots, places in games:
            for seat, bot in enumerate(bots):
                skills = [Skill.fixed(ratings[each]) for each in bots]
                skills[seat] = Skill(skills[seat].mu, SETTLED_SIGMA)
                gains[bot].append(after_game(skills, places)[seat].rating - ratings[bot])
        ratings = {bot: rating + STEP * mean(gains[bot]) for bot, rating in ratings.items()}
    return ratings


def rate(name, players, known):
    duels = known.get("2", {})
    ratings = rate_duels(name, duels) if players == 2 else rate_crowd(name, players, duels)
    ratings["mcts"] = ratings["owl"]
    shift = ANCHOR[1] - ratings[ANCHOR[0]]
    return {bot: int(round(rating + shift, -1)) for bot, rating in ratings.items()}


def write(everything):
    def rows(by_size):
        return ",\n".join(f'    "{size}": {json.dumps(each)}' for size, each in by_size.items())

    games = ",\n".join(f'  "{name}": {{\n{rows(each)}\n  }}' for name, each in everything.items())
    RATINGS_FILE.write_text(f"{{\n{games}\n}}\n")


if __name__ == "__main__":
    sizes = [int(word) for word in sys.argv[1:] if word.isdigit()] or range(2, MAX_PLAYERS + 1)
    for game in [word for word in sys.argv[1:] if word in GAMES] or GAMES:
        for size in sizes:
            rated = rate(game, size, json.loads(RATINGS_FILE.read_text()).get(game, {}))
            print(game, size, rated, flush=True)
            stored = json.loads(RATINGS_FILE.read_text())  # again: another run may have written
            stored.setdefault(game, {})[str(size)] = rated
            write(stored)
