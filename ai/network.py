"""A small network from what each seat has to each seat's chance of winning.

A seat is described by one row of inputs, and by a row for each of a few territories that matter to
it. The territories are pooled, and then so are the rivals and the partners. That is what lets one
set of weights serve every map and table. Partners share their team's chance evenly.

In a game with a score, it also forecasts each seat's next points. That can be learnt from every
turn, and with far less noise than who wins.

`training/gradients.py` does the same sums on many positions at once.
"""

from math import exp
from typing import Annotated, Any, Protocol

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from whomp.ai.compiling import Floats, Ints, Record, Records, compiled, machine_code
from whomp.ai.sides import Sides, are_hostile
from whomp.core.game import MAX_PLAYERS

UNITS = 64
MOST_INPUTS = 96
SITES = 6  # territories to a seat
_ZERO = np.float32(0)  # a plain 0 would turn the sums into double precision


class Description(Protocol):
    """The rows of `Inputs` for a position. A row's first input is 1 if it is in use, else 0."""

    @property
    def seats(self) -> Records[Any]: ...
    @property
    def sites(self) -> Records[Any]: ...  # `SITES` for the first seat, then for the next
    @property
    def scores(self) -> Floats: ...
    @property
    def stakes(self) -> float: ...  # what a lead of 1 adds to the logit of a seat's chance


class Network(Record):
    from_site: Annotated[Floats, MOST_INPUTS, UNITS]
    from_seat: Annotated[Floats, MOST_INPUTS, UNITS]
    from_sites: Annotated[Floats, 2 * UNITS, UNITS]  # their maximum, then their mean
    from_table: Annotated[Floats, 4 * UNITS, UNITS]  # the seat, rivals' max and mean, partners
    bias: Annotated[Floats, UNITS]
    output: Annotated[Floats, UNITS]
    direct: Annotated[Floats, MOST_INPUTS]
    to_forecast: Annotated[Floats, UNITS]
    forecasts: Annotated[Floats, MAX_PLAYERS]  # as last estimated
    # Room to work in
    used: Annotated[Ints, 4 * UNITS]
    units: Annotated[Floats, UNITS]
    pooled: Annotated[Floats, 4 * UNITS]
    logits: Annotated[Floats, MAX_PLAYERS]
    seat_units: Annotated[Floats, MAX_PLAYERS, UNITS]


@compiled
def clear(values: Floats) -> None:
    for index in range(len(values)):
        values[index] = 0


@machine_code
def _add_rows(_typing: object, units: Any, inputs: Any, weights: Any, rows: Any, count: Any) -> Any:
    """`units += inputs[rows[:count]] @ weights[rows[:count]]`, in vector registers.

    Given a plain loop, numba takes several times as long: it cannot tell that none overlap.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        vector = ir.VectorType(ir.FloatType(), UNITS)
        units, inputs, weights, rows = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args[:4], values[:4], strict=True)
        )
        units, weights = (builder.bitcast(data, vector.as_pointer()) for data in (units, weights))
        total = cgutils.alloca_once_value(builder, builder.load(units, align=4))
        with cgutils.for_range(builder, values[4]) as loop:
            index = builder.load(builder.gep(rows, [loop.index]))
            value = builder.load(builder.gep(inputs, [index]))
            first = builder.insert_element(vector(None), value, ir.IntType(32)(0))
            each = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), UNITS)(None))
            row = builder.load(builder.gep(weights, [index]), align=4)
            product = builder.fmul(each, row, flags=["fast"])
            builder.store(builder.fadd(builder.load(total), product, flags=["fast"]), total)
        builder.store(builder.load(total), units, align=4)

    return types.void(units, inputs, weights, rows, types.intp), generate


@compiled
def _add_products(network: Network, inputs: Floats, weights: Floats, units: Floats) -> None:
    """`units += inputs @ weights`. Two inputs in three are 0, and are skipped."""
    count = np.uint64(0)  # numba would check a signed index for being negative
    for index in range(len(inputs)):
        network.used[count] = index
        count += np.uint64(inputs[index] != 0)
    _add_rows(units, inputs, weights, network.used, count)


@compiled
def _pool(pooled: Floats, at: int, units: Floats, share: float) -> None:
    for unit in range(UNITS):
        pooled[at + unit] = max(pooled[at + unit], units[unit])
        pooled[at + UNITS + unit] += np.float32(share) * max(units[unit], _ZERO)


@compiled
def estimate(
    network: Network, seen: Description, sides: Sides, players: int, chances: Floats
) -> None:
    """Fill in each seat's chance."""
    for seat in range(players):
        _sum_up_seat(network, seen, seat)
    for seat in range(players):
        if seen.seats[seat].values[0]:
            _judge_seat(network, seen, sides, players, seat)
    total = 0.0
    for seat in range(players):
        logit, living = 0.0, 0
        for member in range(players):
            if seen.seats[member].values[0] and not are_hostile(sides, seat, member):
                logit, living = logit + network.logits[member], living + 1
        odds = exp(max(-60.0, min(60.0, logit / living))) if living else 0.0
        chances[seat] = odds / sides.members[seat]
        total += chances[seat]
    for seat in range(players):
        chances[seat] /= total


@compiled
def _sum_up_seat(network: Network, seen: Description, seat: int) -> None:
    units, pooled = network.units, network.pooled
    own, row = network.seat_units[seat], seen.seats[seat].values
    clear(own)
    if not row[0]:
        return
    clear(pooled)
    for index in range(seat * SITES, (seat + 1) * SITES):
        site = seen.sites[index].values
        if site[0]:
            clear(units)
            _add_products(network, site, network.from_site, units)
            _pool(pooled, 0, units, 1 / SITES)
    _add_products(network, pooled[: 2 * UNITS], network.from_sites, own)
    _add_products(network, row, network.from_seat, own)


@compiled
def _judge_seat(network: Network, seen: Description, sides: Sides, players: int, seat: int) -> None:
    units, pooled, row = network.units, network.pooled, seen.seats[seat].values
    clear(pooled)
    for unit in range(UNITS):
        pooled[unit] = max(network.seat_units[seat, unit], _ZERO)
        units[unit] = network.bias[unit]
    rivals, partners = 0, sides.members[seat] - 1
    for other in range(players):
        rivals += seen.seats[other].values[0] > 0 and are_hostile(sides, seat, other)
    for other in range(players):
        theirs = network.seat_units[other]
        if are_hostile(sides, seat, other):
            _pool(pooled, UNITS, theirs, 1 / max(1, rivals))
        elif other != seat:
            for unit in range(UNITS):
                pooled[3 * UNITS + unit] += max(theirs[unit], _ZERO) / np.float32(partners)
    _add_products(network, pooled, network.from_table, units)
    logit, forecast = _ZERO, _ZERO
    for unit in range(UNITS):
        logit += max(units[unit], _ZERO) * network.output[unit]
        forecast += max(units[unit], _ZERO) * network.to_forecast[unit]
    for index in range(len(row)):
        logit += row[index] * network.direct[index]
    network.forecasts[seat] = forecast
    network.logits[seat] = logit + seen.stakes * (seen.scores[seat] - seen.scores[0] + forecast)
