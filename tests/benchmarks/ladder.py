"""Each built-in bot's rating, and how the rivals' styles differ. Give games to rate only those."""

import sys
from collections import Counter, defaultdict
from itertools import pairwise
from math import log

from whomp.ai.arena import Arena
from whomp.ai.rivals import RATINGS, RIVALS, SAME_AS
from whomp.core import new_game
from whomp.core.capitals.events import Attacked
from whomp.core.propaganda.state import UNPLACED
from whomp.core.registry import GAMES

FIRST_SEED = 600_000  # neither tuning nor training has used these
GAMES_A_PAIR, THINK = 100, 0.25
ANCHOR = "fox", 1700
SCALE = 177  # rating points to a unit of log odds, as openskill gives them to two known players


def capitals_style(table, seat, counts):
    steps, marks = table.history.steps, table.history.checkpoints[1:]
    attacks = (event for step in steps for event in step.events if type(event) is Attacked)
    counts["attacks a turn"] += sum(attack.side == seat for attack in attacks)
    for state in (mark.state for mark in marks if mark.state.turn != seat):
        units = Counter({land: sum(state.units[land]) for land in state.lands_of(seat)})
        at_home = units[state.capitals[seat]]
        counts["share of units on its own capital"] += at_home / max(1, units.total())
        counts["turns"] += 1


def propaganda_style(table, seat, counts):
    steps = table.game.board.distances
    for state in (mark.state for mark in table.history.checkpoints if mark.state.turn != seat):
        if UNPLACED not in state.tokens:
            eight = state.tokens_of(1 - seat)[0]
            near = [land for land in state.tokens_of(seat) if steps[land][eight] <= 1]
            counts["tokens beside the rival's 8"] += len(near)
            counts["turns"] += 1


def gap(name, weaker, stronger, styles):
    """The rating points between two bots."""
    bots, wins = [weaker, stronger], [0.0, 0.0]
    arena = Arena(new_game(name, 2, preset="campaign"), bots, THINK, FIRST_SEED)
    for result in arena.play(GAMES_A_PAIR):
        winners = result.table.state.winners
        for entrant, seat in enumerate(result.seats):
            wins[entrant] += (seat in winners) / max(1, len(winners))
            globals()[f"{name}_style"](result.table, seat, styles[bots[entrant]])
    print(f"{name}: {stronger} beats {weaker} {wins[1]:g} to {wins[0]:g}", flush=True)
    return SCALE * log((wins[1] + 0.5) / (wins[0] + 0.5))


def rate(name):
    styles, ratings = defaultdict(Counter), {next(iter(RIVALS)): 0.0}
    for weaker, stronger in pairwise(RIVALS):
        ratings[stronger] = ratings[weaker] + gap(name, weaker, stronger, styles)
    for level in ("random", "greedy"):
        nearest = min(RIVALS, key=lambda bot: abs(RATINGS[name][bot] - RATINGS[name][level]))
        ratings[level] = ratings[nearest] - gap(name, level, nearest, defaultdict(Counter))
    ratings |= {level: ratings[rival] for level, rival in SAME_AS.items()}
    shift = ANCHOR[1] - ratings[ANCHOR[0]]
    print(name, {bot: int(round(rating + shift, -1)) for bot, rating in ratings.items()})
    for bot, counts in styles.items():
        turns = counts.pop("turns")
        print(f"  {bot}:", "; ".join(f"{what} {n / turns:.2f}" for what, n in counts.items()))


if __name__ == "__main__":
    for game in sys.argv[1:] or GAMES:
        rate(game)
