"""Who wins the daily deals, and how long choosing one takes: `[DAYS]`."""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from statistics import mean, median
from time import process_time
from typing import NamedTuple

from whomp.ai import make_bot
from whomp.ai.challenge import choose_challenge, winning_round
from whomp.core import Table
from whomp.core.registry import GAMES
from whomp.tui.server.club.daily import daily_table

FIRST_DAY = date(2027, 1, 1)
OTHER_VARIANTS = range(100, 110)  # the choosing uses none of these
HARD_TRIES, SIMULATIONS = 5, 100


class Day(NamedTuple):
    seconds: float
    par: int
    easy: float  # its share of wins, when it makes its random choices otherwise
    hard_tries: int  # until it won; 0 if it never did
    hard_round: int


class CountedHard:
    """Searches by count and not by the clock, so that a run repeats exactly."""

    def choose(self, view, budget):
        bot = make_bot("mcts", view.game.name)
        return bot.choose(view, replace(budget, simulations=SIMULATIONS))


def play_day(name, days):
    table, started = daily_table(name, FIRST_DAY + timedelta(days)), process_time()
    seed, par = choose_challenge(table.game, table.rivals, table.key())
    seconds = process_time() - started

    def win(bot, variant):
        return winning_round(Table(table.game, seed), bot, table.rivals, variant)

    easy = mean(win(make_bot("easy", name), variant) > 0 for variant in OTHER_VARIANTS)
    rounds = (win(CountedHard(), variant) for variant in range(HARD_TRIES))
    return Day(seconds, par, easy, *next(((n, r) for n, r in enumerate(rounds, 1) if r), (0, 0)))


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 60
    with ProcessPoolExecutor() as pool:
        for game in GAMES:
            days = list(pool.map(partial(play_day, game), range(count)))
            seconds = [day.seconds for day in days]
            print(
                f"{game}, {count} days: chosen in {median(seconds):.1f} s, at most "
                f"{max(seconds):.1f}; median par {median(day.par for day in days)}; Easy wins "
                f"{mean(day.easy for day in days):.1%} with other choices; Hard wins "
                f"{sum(day.hard_tries == 1 for day in days)} at once, "
                f"{sum(day.hard_tries > 0 for day in days)} within {HARD_TRIES} tries, and "
                f"{sum(0 < day.hard_round < day.par for day in days)} under par",
                flush=True,
            )
