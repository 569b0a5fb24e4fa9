"""The network of `ai/network.py` on many positions at once, and how its error varies."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from whomp.ai.compiling import Floats
from whomp.ai.network import SITES, UNITS
from whomp.ai.weights import InputNames, Layers

FORECAST_WEIGHT = 0.5  # of half the squared error, beside the cross-entropy


class Batch(NamedTuple):
    """Positions from tables of one size."""

    sites: Floats  # [position, seat, site, input]
    seats: Floats  # [position, seat, input]
    scores: Floats  # [position, seat]
    stakes: Floats  # [position]
    teams: Floats  # [position, seat]: the same number for partners
    targets: Floats  # [position, seat]: the chances
    points_to_come: Floats  # [position, seat]


class BatchResult(NamedTuple):
    chances: Floats
    forecasts: Floats
    gradients: Layers  # of the mean error in the chances and the forecasts


def random_layers(names: InputNames, rng: np.random.Generator) -> Layers:
    def layer(inputs: int, scale: float) -> Floats:
        return np.array(rng.normal(size=(inputs, UNITS)) * scale / inputs**0.5, np.float32)

    return Layers(
        from_site=layer(len(names.site), 1.0),
        from_seat=layer(len(names.seat), 1.0),
        from_sites=layer(2 * UNITS, 0.7),
        from_table=layer(4 * UNITS, 0.7),
        bias=np.zeros(UNITS, np.float32),
        output=layer(1, 0.02)[0],
        direct=np.zeros(len(names.seat), np.float32),
        to_forecast=layer(1, 0.02)[0],
    )


def _flat(array: Floats) -> Floats:
    return array.reshape(-1, array.shape[-1])


def _times(inputs: Floats, weights: Floats) -> Floats:
    """Return `inputs @ weights`. A plain `@` is several times slower beyond two dimensions."""
    return (_flat(inputs) @ weights).reshape(*inputs.shape[:-1], -1)


def _shares(is_counted: NDArray[Any]) -> Floats:
    """Return the weights that take the mean of what `is_counted` along its last axis."""
    counted = is_counted.astype(np.float32)
    shares: Floats = counted / np.maximum(1, counted.sum(axis=-1, keepdims=True))
    return shares


def _turned(matrices: Floats) -> Floats:
    return matrices.swapaxes(1, 2)


def run_network(layers: Layers, batch: Batch) -> BatchResult:
    sites, seats = batch.sites.astype(np.float32), batch.seats.astype(np.float32)
    alive, players = seats[..., :1], seats.shape[1]
    is_friend = batch.teams[:, :, None] == batch.teams[:, None]  # [position, seat, other]
    rivals, members = _shares(~is_friend * _turned(alive)), _shares(is_friend * _turned(alive))
    partners = _shares(is_friend & ~np.eye(players, dtype=bool))

    site_units = np.maximum(_times(sites, layers.from_site), 0)
    top_site = site_units.max(axis=2)
    pooled_sites = np.concatenate((top_site, site_units.mean(axis=2)), axis=-1)
    own = np.maximum(_times(pooled_sites, layers.from_sites) + _times(seats, layers.from_seat), 0)
    theirs = own[:, None] * ~is_friend[..., None]
    top_rival = theirs.max(axis=2)
    table = np.concatenate((own, top_rival, rivals @ own, partners @ own), axis=-1)
    units = np.maximum(_times(table, layers.from_table) + layers.bias, 0)
    logits = units @ layers.output + seats @ layers.direct
    forecasts = units @ layers.to_forecast
    logits += batch.stakes[:, None] * (batch.scores + forecasts)
    logits = (members @ logits[..., None])[..., 0]
    logits[members.max(axis=-1) == 0] = -1000
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    odds /= is_friend.sum(axis=-1)
    chances = odds / odds.sum(axis=-1, keepdims=True)

    by_team = (chances - batch.targets) / np.float32(len(chances))
    by_logit = (_turned(members) @ by_team[..., None])[..., 0]
    errors = alive[..., 0] * (forecasts - batch.points_to_come) / np.float32(len(chances))
    by_forecast = by_logit * batch.stakes[:, None] + FORECAST_WEIGHT * errors
    by_units = by_logit[..., None] * layers.output + by_forecast[..., None] * layers.to_forecast
    by_units *= units > 0
    by_own, by_top, by_mean, by_partners = np.split(_times(by_units, layers.from_table.T), 4, -1)
    by_own += (by_top[:, :, None] * (theirs == top_rival[:, :, None]) * ~is_friend[..., None]).sum(
        1
    )
    by_own += _turned(rivals) @ by_mean + _turned(partners) @ by_partners
    by_own *= own > 0
    by_top, by_mean = np.split(_times(by_own, layers.from_sites.T), 2, axis=-1)
    by_site = (
        by_top[:, :, None] * (site_units == top_site[:, :, None]) + by_mean[:, :, None] / SITES
    )
    by_site *= site_units > 0
    gradients = Layers(
        from_site=_flat(sites).T @ _flat(by_site),
        from_seat=_flat(seats).T @ _flat(by_own),
        from_sites=_flat(pooled_sites).T @ _flat(by_own),
        from_table=_flat(table).T @ _flat(by_units),
        bias=_flat(by_units).sum(axis=0),
        output=by_logit.ravel() @ _flat(units),
        direct=by_logit.ravel() @ _flat(seats),
        to_forecast=by_forecast.ravel() @ _flat(units),
    )
    return BatchResult(chances, forecasts, gradients)
