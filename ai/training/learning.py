"""Improving a network by generations: it plays itself, and then learns from those games."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future

import numpy as np

from whomp.ai.training.gradients import Batch, random_layers, run_network
from whomp.ai.training.self_play import self_play
from whomp.ai.training.tables import FitStage
from whomp.ai.weights import InputNames, Layers, Weights

FIRST_SEED = 1_000_000  # far from the seeds that benchmarks use
GAMES_A_GENERATION = 50
_IN_PLAY = 4  # generations played at once: a constant, so that the cores do not change the result
_REMEMBERED = 30  # generations
_REPLAYED = 3  # remembered generations that are learnt again after each new one
_BATCH = 256
_LAST_RATE, _DECAY = 5e-5, 0.02


class Learner:
    """Adam, with decoupled weight decay."""

    def __init__(self, layers: Layers) -> None:
        self.layers = layers
        self._means = [np.zeros_like(layer) for layer in layers]
        self._squares = [np.full_like(layer, 1e-4) for layer in layers]

    def learn(self, batches: Sequence[Batch], rate: float, rng: np.random.Generator) -> None:
        """Train once on every row. Each step draws on all batches, so it sees all table sizes."""
        total = sum(len(batch.targets) for batch in batches)
        steps = max(1, total // _BATCH)
        parts = [np.array_split(rng.permutation(len(batch.targets)), steps) for batch in batches]
        for step in zip(*parts, strict=True):
            sums = [np.zeros_like(layer) for layer in self.layers]
            for batch, rows in zip(batches, step, strict=True):
                if len(rows):
                    part = Batch(*(array[rows] for array in batch))
                    gradients = run_network(self.layers, part).gradients
                    for total_, gradient in zip(sums, gradients, strict=True):
                        total_ += gradient * (len(rows) / _BATCH)
            for layer, gradient, mean, square in zip(
                self.layers, sums, self._means, self._squares, strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += 0.005 * (gradient**2 - square)
                layer -= rate * (mean / (np.sqrt(square) + 1e-6) + _DECAY * layer)


def generations(
    name: str, names: InputNames, stages: Sequence[FitStage], pool: Executor
) -> Iterator[Layers]:
    """The layers after each generation, beginning from random ones."""
    rng = np.random.default_rng(0)
    layers, seed = random_layers(names, rng), FIRST_SEED
    for stage in stages:
        yield from _improve(name, layers, stage, seed, rng, pool)
        seed += stage.generations * GAMES_A_GENERATION
        # So that the next stage can be repeated by itself, from a file of weights.
        rng, layers = np.random.default_rng(seed), layers.as_stored()


def _improve(
    name: str, layers: Layers, stage: FitStage, seed: int, rng: np.random.Generator, pool: Executor
) -> Iterator[Layers]:
    """Change `layers` in place, and yield them after each generation."""
    learner, count = Learner(layers), stage.generations
    playing: deque[Future[list[Batch]]] = deque()
    past: deque[list[Batch]] = deque(maxlen=_REMEMBERED)
    for generation in range(count + _IN_PLAY):
        if generation >= _IN_PLAY:
            past.append(playing.popleft().result())
            left = max(0, 1 - generation / count)
            rate = _LAST_RATE + (stage.first_rate - _LAST_RATE) * left**1.5
            learner.learn(past[-1], rate, rng)
            for _ in range(_REPLAYED):
                learner.learn(past[rng.integers(len(past))], rate, rng)
            yield layers
        if generation < count:
            first = seed + generation * GAMES_A_GENERATION
            weights = Weights.uncalibrated(Layers(*map(np.copy, layers)))
            seeds = range(first, first + GAMES_A_GENERATION)
            playing.append(pool.submit(self_play, name, weights, seeds, stage.meets_racers))
