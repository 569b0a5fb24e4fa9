"""Opponents that go by rules of thumb, as people and Normal bots do, at the planner's speed.

A network that meets only itself expects every rival to block as it does. At a table of four it
then wins little more than its share against players who simply race.
"""

from random import Random

import numpy as np

from whomp.ai.weights import InputNames, Layers, Weights

# By seat input, what it adds to the logit of a seat's chance, beside the score itself.
RULES_OF_THUMB = {
    "propaganda": {
        "goal_on_average": 1.0,
        "lead_with_goal": 0.3,
        "is_declarer": 0.5,
        "chance_to_beat_call": 4.0,
    }
}
_SPREAD = 0.25  # each weight varies by up to this share from game to game
# More wins more against racers, and less against those who block. In duels it only does harm.
_SHARE_OF_GAMES = 0.4


def racers_share(players: int) -> float:
    """Return the share of practice games that are against racers, at a table of this size."""
    return _SHARE_OF_GAMES if players > 2 else 0


def some_racer(name: str, names: InputNames, like: Layers, rng: Random) -> Weights:
    """Return the weights of a network that has nothing but the game's `RULES_OF_THUMB`."""
    layers = Layers(*map(np.zeros_like, like))
    for input_, weight in RULES_OF_THUMB[name].items():
        layers.direct[names.seat.index(input_)] = weight * rng.uniform(1 - _SPREAD, 1 + _SPREAD)
    return Weights.uncalibrated(layers)
