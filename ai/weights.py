"""A network's weights, and the file that keeps them under the names of their inputs."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from whomp.ai.compiling import Floats
from whomp.ai.network import Network
from whomp.core.game import MAX_PLAYERS, MIN_PLAYERS

_TABLE_SIZES = np.arange(MIN_PLAYERS, MAX_PLAYERS + 1)
_TABLE_KINDS = [f"{size}_seats{start}" for start in ("", "_dealt") for size in _TABLE_SIZES]


class Layers(NamedTuple):
    """As in `Network`, but with a row only for each input that the game has."""

    from_site: Floats
    from_seat: Floats
    from_sites: Floats
    from_table: Floats
    bias: Floats
    output: Floats
    direct: Floats
    to_forecast: Floats

    def copy_to(self, network: Network) -> None:
        for name, layer in self._asdict().items():
            getattr(network, name)[: len(layer)] = layer


class InputNames(NamedTuple):
    site: Sequence[str]
    seat: Sequence[str]

    def by_layer(self) -> dict[str, Sequence[str]]:
        return {
            "from_site": self.site,
            "from_seat": self.seat,
            "direct": self.seat,
            "sharpness": [*self.seat, *_TABLE_KINDS],
        }


@dataclass(frozen=True)
class Weights:
    layers: Layers
    sharpness: Floats  # for each of the `table_inputs`: see `sharpened`

    @classmethod
    def uncalibrated(cls, layers: Layers) -> Self:
        return cls(layers, np.zeros(len(layers.direct) + len(_TABLE_KINDS), np.float32))

    @classmethod
    def read(cls, path: Path, names: InputNames) -> Self:
        stored = json.loads(path.read_text())
        for layer, inputs in names.by_layer().items():
            stored[layer] = [stored[layer][name] for name in inputs]
        arrays = {name: np.array(values, np.float32) for name, values in stored.items()}
        sharpness = arrays.pop("sharpness")
        return cls(Layers(**arrays), sharpness)

    def write(self, path: Path, names: InputNames) -> None:
        arrays = self.layers._asdict() | {"sharpness": self.sharpness}
        stored = {name: array.astype(float).round(4).tolist() for name, array in arrays.items()}
        for layer, inputs in names.by_layer().items():
            stored[layer] = dict(zip(inputs, stored[layer], strict=True))
        path.write_text(json.dumps(stored, separators=(",", ":")).replace("],", "],\n") + "\n")


def table_inputs(seats: NDArray[np.floating], is_dealt: bool) -> Floats:
    """Return the mean of each input over the seats that still play, then their count, one-hot.

    The count comes twice. The second is all zero unless `is_dealt`.
    """
    sums = seats.sum(axis=0, dtype=np.float32)
    size = sums[0] == _TABLE_SIZES
    return np.concatenate((sums / sums[0], size, size & is_dealt))


def sharpened(chances: Floats, inputs: Floats, sharpness: Floats) -> Floats:
    """Return `chances` raised to a power that depends on the `table_inputs`, and normalised.

    The network's own chances are those among Hard bots, and a lead is less safe in other hands.
    """
    raised: Floats = chances ** np.exp(inputs @ sharpness)[..., None]
    raised /= raised.sum(axis=-1, keepdims=True)
    return raised
