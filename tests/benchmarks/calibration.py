"""The review's chances of winning against what then happened, in fresh games of Normal bots."""

from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import chain, product
from random import Random

import numpy as np

from whomp.ai import make_bot
from whomp.ai.roster import GAME_BOTS, planner_of
from whomp.ai.training.league import play_until
from whomp.core import new_game
from whomp.core.practice.review import shares

GAMES = 1000
ENOUGH = 200  # positions in a tenth of the range
table = cache(new_game)


def chances_and_results(name, players, preset, seed):
    game = table(name, players, preset=preset)
    *starts, end = play_until(game, [make_bot("heuristic", name)] * players, 100, Random(seed))
    planner, results = planner_of(game), shares(end, players)
    chances = [planner.calibrated_chances(planner.model(start)) for start in starts if end.over]
    return [pair for turn in chances for pair in zip(turn, results, strict=True)]


def calibrate(name, players, preset, pool):
    games = pool.map(
        partial(chances_and_results, name, players, preset), range(GAMES), chunksize=20
    )
    predicted, won = np.array(list(chain.from_iterable(games))).T
    tenths = [np.minimum(predicted * 10, 9).astype(int) == tenth for tenth in range(10)]
    gaps = [100 * (won - predicted)[tenth].mean() for tenth in tenths if tenth.sum() >= ENOUGH]
    print(
        f"{name}, {players} seats, {preset}: worst gap {max(map(abs, gaps)):.1f} points; by tenth",
        *(f"{gap:+.0f}" for gap in gaps),
        flush=True,
    )


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for name, preset, players in product(GAME_BOTS, ("written", "campaign"), range(2, 7)):
            calibrate(name, players, preset, pool)
