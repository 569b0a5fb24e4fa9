"""A small network from each seat's features to each seat's chance of winning."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]
_ELIMINATED = 30.0  # taken from the logit of a seat whose first feature is 0


def as_array(positions: Sequence[Sequence[Mapping[str, float]]]) -> Array:
    """Named features as [position, seat, feature], in the order in which they were named."""
    rows = [[list(features.values()) for features in seats] for seats in positions]
    return np.array(rows, dtype=np.float32)


def with_rivals(rows: Array) -> Array:
    """From [..., seat, feature]: each seat's own features, its rivals' mean and their maximum.

    Pooling is what lets one set of weights serve two to six seats.
    """
    seats = rows.shape[-2]
    mean = (rows.sum(axis=-2, keepdims=True) - rows) / np.float32(seats - 1)
    ranked = np.sort(rows, axis=-2)
    top = np.where(rows == ranked[..., -1:, :], ranked[..., -2:-1, :], ranked[..., -1:, :])
    return np.concatenate((rows, mean, top), axis=-1)


def sharpened(chances: Array, power: Array | float) -> Array:
    raised: Array = chances**power
    total: Array = raised.sum(axis=-1, keepdims=True)
    return raised / total


@dataclass
class Network:
    hidden: Array  # [input, unit]
    bias: Array  # [unit]
    output: Array  # [unit]
    direct: Array  # [input]
    sharpness: Array = field(default_factory=lambda: np.ones((), np.float32))

    def forward(self, inputs: Array) -> tuple[Array, Array]:
        """Hidden activations, and chances as [..., seat]."""
        units = np.tanh(inputs @ self.hidden + self.bias)
        logits = units @ self.output + inputs @ self.direct + (inputs[..., 0] - 1) * _ELIMINATED
        odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
        return units, odds / odds.sum(axis=-1, keepdims=True)

    def chances(self, features: Sequence[Mapping[str, float]]) -> list[float]:
        return self.many([features])[0]

    def many(self, positions: Sequence[Sequence[Mapping[str, float]]]) -> list[list[float]]:
        inputs = with_rivals(as_array(positions))
        chances: list[list[float]] = self.forward(inputs)[1].tolist()
        return chances

    def calibrated(self, chances: Sequence[float]) -> list[float]:
        """It learned from games with many odd moves, in which a lead counts for less."""
        firmer: list[float] = sharpened(np.array(chances, np.float32), self.sharpness).tolist()
        return firmer

    def save(self, path: Path) -> None:
        arrays = {name: array.astype(float).round(4).tolist() for name, array in vars(self).items()}
        path.write_text(json.dumps(arrays, separators=(",", ":")) + "\n")


@cache
def load_network(path: Path) -> Network:
    arrays = json.loads(path.read_text())
    return Network(**{name: np.array(values, dtype=np.float32) for name, values in arrays.items()})
