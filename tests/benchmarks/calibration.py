"""The review's chances of winning against what then happened, in fresh games of Normal bots."""

from random import Random

import numpy as np

from whomp.ai.mcts import shares
from whomp.ai.planner import planner_for
from whomp.ai.roster import GAME_BOTS
from whomp.core import new_game

ENOUGH = 200  # positions in a tenth of the range


def calibrate(name, players, preset, games, varied=False):
    """Normal bots always open Propaganda alike, unless their set-up is `varied`."""
    game, pairs = new_game(name, players, preset=preset), []
    planner = planner_for(GAME_BOTS[name].planner, game)
    for seed in range(games):
        rng, state, predictions = Random(seed), game.start(), []
        while not state.over and state.round <= 100:
            if state.round:
                predictions.append(planner.calibrated_chances(state))
            planner.play_turn(state, rng, explore=varied and not state.round and rng.random() < 0.5)
        if state.over:
            result = shares(state, players)
            pairs += [pair for chances in predictions for pair in zip(chances, result, strict=True)]
    predicted, won = np.array(pairs).T
    tenths = [np.minimum(predicted * 10, 9).astype(int) == tenth for tenth in range(10)]
    gaps = [100 * (won - predicted)[tenth].mean() for tenth in tenths if tenth.sum() >= ENOUGH]
    print(
        f"{name}, {players} seats, {preset}{', varied' * varied}:",
        f"worst gap {max(map(abs, gaps)):.1f} points; by tenth",
        *(f"{gap:+.0f}" for gap in gaps),
    )


if __name__ == "__main__":
    for table in ((2, "written"), (3, "written"), (4, "written"), (6, "balanced")):
        calibrate("propaganda", *table, 1000)
        calibrate("propaganda", *table, 1000, varied=True)
    for table in ((2, "balanced"), (3, "balanced"), (4, "written"), (6, "written")):
        calibrate("capitals", *table, 2000)
    for players in (2, 3, 4, 6):
        calibrate("capitals", players, "campaign", 400)
