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

_DECIMALS = 4  # in a file
# The ranges of a chance that are sharpened apart, as logs. With fewer, middling leads are too low.
_EDGES = np.log(np.array([1e-9, 0.15, 0.3, 0.5, 0.75, 1], np.float32))
RANGES = len(_EDGES) - 1
_TABLE_SIZES = np.arange(MIN_PLAYERS, MAX_PLAYERS + 1)
_TABLE_KINDS = [
    *(f"{size}_seats{mode}" for mode in ("", "_campaign") for size in _TABLE_SIZES),
    "teams",
]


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

    def as_stored(self) -> "Layers":
        return Layers(*(layer.astype(float).round(_DECIMALS).astype(np.float32) for layer in self))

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
    sharpness: Floats  # by each of the `table_inputs`, and by range: see `sharpened`

    @classmethod
    def uncalibrated(cls, layers: Layers) -> Self:
        return cls(layers, np.zeros((len(layers.direct) + len(_TABLE_KINDS), RANGES), np.float32))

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
        stored = {
            name: array.astype(float).round(_DECIMALS).tolist() for name, array in arrays.items()
        }
        for layer, inputs in names.by_layer().items():
            stored[layer] = dict(zip(inputs, stored[layer], strict=True))
        path.write_text(json.dumps(stored, separators=(",", ":")).replace("],", "],\n") + "\n")


def table_inputs(seats: NDArray[np.floating], is_campaign: bool, has_teams: bool) -> Floats:
    """Return the mean of each input over the seats that still play, and then `_TABLE_KINDS`."""
    sums = seats.sum(axis=0, dtype=np.float32)
    size = sums[0] == _TABLE_SIZES
    return np.concatenate((sums / sums[0], size, size & is_campaign, [has_teams]), dtype=np.float32)


def logit_parts(chances: Floats, inputs: Floats, sharpness: Floats) -> Floats:
    """Split each log of a chance into the part of it that lies in each range, and scale them."""
    parts = np.log(chances.clip(1e-9))[..., None].clip(_EDGES[:-1], _EDGES[1:]) - _EDGES[1:]
    scaled: Floats = parts * np.exp(inputs @ sharpness)[..., None, :]
    return scaled


def sharpened(chances: Floats, inputs: Floats, sharpness: Floats) -> Floats:
    """Return `chances` in the same order, but drawn apart or together as the table calls for.

    The network's own chances are those among Hard bots, and a lead is less safe in other hands.
    """
    logits = np.where(chances > 0, logit_parts(chances, inputs, sharpness).sum(axis=-1), -np.inf)
    odds: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds
