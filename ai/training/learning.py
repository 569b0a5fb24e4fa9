"""Fitting a game's network to self-play."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial

import numpy as np

from whomp.ai.network import Array, Network, sharpened, with_rivals
from whomp.ai.training.self_play import TRAINING_PLANS, Episode, self_play

FIRST_SEED = 1_000_000  # far from the seeds that benchmarks use
UNITS, EPOCHS, BATCH = 32, 30, 256
LAMBDA = 0.7  # targets blend the result with the next positions' values: less noise than results
DECAY = 1e-5
CALIBRATION_GAMES = 1500


class _Positions:
    """The positions of all games of one table size, in order of play."""

    def __init__(self, episodes: list[Episode]) -> None:
        self.inputs = with_rivals(np.concatenate([positions for positions, _ in episodes]))
        self.results = np.array([result for _, result in episodes])
        self.lengths = np.array([len(positions) for positions, _ in episodes])

    def targets(self, network: Network, blend: float) -> Array:
        values = network.forward(self.inputs)[1]
        targets, ahead, ends = np.empty_like(values), self.results.copy(), self.lengths.cumsum()
        for back in range(1, self.lengths.max() + 1):
            games = self.lengths >= back
            rows = ends[games] - back
            targets[rows] = ahead[games]
            ahead[games] = blend * ahead[games] + (1 - blend) * values[rows]
        return targets


def _gradients(network: Network, inputs: Array, targets: Array) -> list[Array]:
    units, chances = network.forward(inputs)
    error = ((chances - targets) / len(inputs)).reshape(-1)
    inputs, units = inputs.reshape(len(error), -1), units.reshape(len(error), -1)
    inner = error[:, None] * network.output * (1 - units**2)
    return [inputs.T @ inner, inner.sum(axis=0), error @ units, error @ inputs]


def train(episodes: Sequence[Episode], epochs: int = EPOCHS) -> Network:
    """Cross-entropy against TD(lambda) targets, by Adam."""
    by_seats = defaultdict(list)
    for episode in episodes:
        by_seats[len(episode[1])].append(episode)
    groups = [_Positions(by_seats[seats]) for seats in sorted(by_seats)]
    rng, width = np.random.default_rng(0), groups[0].inputs.shape[-1]
    shapes = [([width, UNITS], width**-0.5), ([UNITS], 0.0), ([UNITS], 0.1), ([width], 0.0)]
    weights = [(rng.normal(size=shape) * scale).astype(np.float32) for shape, scale in shapes]
    network = Network(*weights)
    means, squares = [0 * array for array in weights], [0 * array for array in weights]
    for epoch in range(epochs):
        rate = 0.003 * (1 - epoch / epochs)
        batches = []
        for group in groups:
            targets = group.targets(network, LAMBDA if epoch else 1.0)
            rows = rng.permutation(len(targets))
            batches += [
                (group, targets, rows[at : at + BATCH]) for at in range(0, len(rows), BATCH)
            ]
        for index in rng.permutation(len(batches)):
            group, targets, rows = batches[index]
            gradients = _gradients(network, group.inputs[rows], targets[rows])
            for array, gradient, mean, square in zip(
                weights, gradients, means, squares, strict=True
            ):
                gradient += DECAY * array
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                array -= rate * mean / (np.sqrt(square) + 1e-6)
    return network


def calibrate(network: Network, name: str, pool: Executor) -> None:
    """Set the power of its chances that best foretells the results of steady games."""
    seeds = range(FIRST_SEED - CALIBRATION_GAMES, FIRST_SEED)
    episodes = filter(None, pool.map(partial(self_play, name, steady=True), seeds, chunksize=50))
    games = [(network.forward(with_rivals(positions))[1], won) for positions, won in episodes]

    def surprise(power: float) -> float:
        return -sum(float((np.log(sharpened(c, power) + 1e-9) @ won).sum()) for c, won in games)

    network.sharpness = np.array(min((n / 20 for n in range(14, 36)), key=surprise), np.float32)


def fit_network(name: str, pool: Executor) -> tuple[Network, int]:
    """The network for the game `name`, and how many games it was fitted to."""
    plan = TRAINING_PLANS[name]
    if plan.fit_features:
        plan.fit_features(pool)
    seeds = range(FIRST_SEED, FIRST_SEED + plan.games)
    episodes = list(filter(None, pool.map(partial(self_play, name), seeds, chunksize=50)))
    network = train(episodes)
    calibrate(network, name, pool)
    return network, len(episodes)
