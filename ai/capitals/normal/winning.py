"""Winning in this turn, and stopping a rival who would win in the next, whatever it costs."""

from collections.abc import Sequence
from typing import NamedTuple

from whomp.ai.capitals.march import MarchMap, Stack
from whomp.ai.capitals.normal.situation import Situation

_HOPELESS = 0.1
_SURE_STEP = 0.99  # discounts each further step, as losses may be worse than expected
_FEW_LANDS = 4  # when the rivals hold no more than this in all, try to take them all


class Strike(NamedTuple):
    chance: float
    origin: int
    first: int  # the first territory on the way


NO_STRIKE = Strike(0.0, -1, -1)


def best_win(situation: Situation, stacks: Sequence[Stack]) -> Strike:
    """The likeliest way found for `stacks` to take enough capitals, or the last rival's land."""
    game, state = situation.game, situation.state
    aims = [(situation.missing, game.capitals_short(state, situation.seat) or 0)]
    hostile = game.rivals_of(situation.seat)
    rivals = [land for land, side in enumerate(state.owners) if side in hostile]
    if len(rivals) <= _FEW_LANDS:
        aims.append((rivals, len(rivals)))
    best, marches = NO_STRIKE, list(map(situation.march, stacks))
    for lands, count in aims:
        reached = [at for at in lands if any(m.chance.get(at, 0) > _HOPELESS for m in marches)]
        for index, march in enumerate(marches if 0 < count <= len(reached) else ()):
            for land in reached:
                if march.chance.get(land, 0) > max(best.chance, _HOPELESS):
                    chance = _tour(situation, list(stacks), index, march, land, reached, count)
                    best = max(best, Strike(chance, stacks[index].land, march.way_to(land)[0]))
    return best


def _tour(
    situation: Situation,
    stacks: list[Stack],
    index: int,
    march: MarchMap,
    land: int,
    aims: list[int],
    count: int,
) -> float:
    """The chance of taking `count` of `aims`: `land` by `march`, and then always the easiest."""
    owners, limits, chance = situation.state.owners[:], situation.limits, 1.0
    while chance > _HOPELESS:
        way = march.way_to(land)
        chance *= march.chance[land] * _SURE_STEP ** (len(way) - 1)
        for step in way:
            owners[step] = situation.seat
        if sum(owners[aim] == situation.seat for aim in aims) >= count:
            return chance
        stacks[index] = stacks[index]._replace(land=land, strength=march.left[land] - 1)
        limits = limits._replace(conquests=limits.conquests - len(way))
        marches = [MarchMap(situation.game, owners, situation.power, s, limits) for s in stacks]
        legs = [
            (march.chance[aim] - 0.03 * len(march.way_to(aim)), index, aim)
            for index, march in enumerate(marches)
            for aim in aims
            if aim in march.chance
        ]
        if not legs:
            break
        _, index, land = max(legs)
        march = marches[index]
    return 0.0


def best_stop(situation: Situation, stacks: Sequence[Stack]) -> Strike:
    """Return the likeliest strike on a capital of a rival who holds enough of them to win.

    Under `hold`, that rival wins unless one is taken now.
    """
    game, state = situation.game, situation.state
    musts = [at for at in situation.missing if game.has_enough_capitals(state, state.owners[at])]
    strikes = [
        Strike(march.chance[land], stack.land, march.way_to(land)[0])
        for stack in (stacks if musts else ())
        for march in [situation.march(stack)]
        for land in musts
        if land in march.chance
    ]
    return max(strikes, default=NO_STRIKE)


def best_sally(situation: Situation, stack: Stack) -> Strike:
    """Return a strike on the only rival's main stack if the odds are good, or else `NO_STRIKE`.

    Beating that stack leaves nothing to guard against, and ends a stand-off.
    """
    style, power = situation.style, situation.power
    main = max(situation.lands_of_only_rival, key=power.__getitem__, default=None)
    if main is None or 2 * power[main] < stack.strength:
        return NO_STRIKE
    march = situation.march(stack)
    daring = 0.0 if situation.lead_in_land > 0 else situation.impatience**2
    if march.chance.get(main, 0.0) <= style.sally * (1 - daring):
        return NO_STRIKE
    return Strike(march.chance[main], stack.land, march.way_to(main)[0])
