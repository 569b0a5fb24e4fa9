"""How often each scenario is won, and with how many stars: `[TRIES] [ID ...]`."""

import sys
from collections import Counter

from tests.support.scenarios import play_out, strong_players
from whomp.ai import make_bot
from whomp.ai.bot import PassingBot
from whomp.core.practice.scenario_files import shipped_scenarios

FIRST_SEED = 50_000  # the scenarios were tuned on seeds below 1,000


def row(start, seeds):
    def stars_of(bot, aims=False):
        return Counter(play_out(start, bot, seed, aims)[0] for seed in seeds)

    def won(stars):
        return f"{1 - stars[0] / len(seeds):.0%}"

    strong = {name: stars_of(*player) for name, player in strong_players(start).items()}
    best = min(strong, key=lambda name: strong[name][0])
    weak = stars_of(PassingBot()), stars_of(make_bot("easy", start.game.name))
    return *map(won, (*weak, strong[best])), f"{strong[best][3] / len(seeds):.0%}", best


if __name__ == "__main__":
    tries, *ids = sys.argv[1:] or ["200"]
    print("| Scenario | Passing | Easy | Strong | With three stars | By |")
    for key in ids or shipped_scenarios():
        start = shipped_scenarios()[key]
        figures = row(start, range(FIRST_SEED, FIRST_SEED + int(tries)))
        print("", start.scenario.title, *figures, "", sep=" | ", flush=True)
