"""How often each scenario is won, and with how many stars: `[TRIES] [ID ...]`.

No bot knows a goal. So the strong player is the best of three: Hard, and Hard and Normal with a
pointer at the goal's territory.
"""

import sys
from collections import Counter

from tests.support.scenarios import play_out
from whomp.ai import make_bot
from whomp.ai.bot import PassingBot
from whomp.core.practice.scenario_files import shipped_scenarios

FIRST_SEED = 50_000  # the scenarios were tuned on seeds below 1,000


def stars_of(start, level, aims, seeds):
    bot = make_bot(level, start.game.name) if level else PassingBot()
    return Counter(play_out(start, bot, seed, aims)[0] for seed in seeds)


def row(start, seeds):
    def won(stars):
        return f"{1 - stars[0] / len(seeds):.0%}"

    strong = [("hard", False), *[("hard", True), ("normal", True)] * bool(start.scenario.lands)]
    best = min((stars_of(start, *each, seeds) for each in strong), key=lambda stars: stars[0])
    weak = [stars_of(start, level, False, seeds) for level in (None, "easy")]
    return *map(won, (*weak, best)), f"{best[3] / len(seeds):.0%}"


if __name__ == "__main__":
    tries, *ids = sys.argv[1:] or ["200"]
    print("| Scenario | Passing | Easy | Strong | With three stars |")
    for key in ids or shipped_scenarios():
        start = shipped_scenarios()[key]
        figures = row(start, range(FIRST_SEED, FIRST_SEED + int(tries)))
        print("", start.scenario.title, *figures, "", sep=" | ", flush=True)
