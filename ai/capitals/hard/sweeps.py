"""Routes that take many territories, by a beam search on rough prizes."""

from typing import Annotated

from whomp.ai.capitals.hard.model import NOWHERE, Model, Setting, may_attack, recruits_at
from whomp.ai.capitals.hard.playing import MOST_ATTACKS, Plan
from whomp.ai.capitals.hard.reach import Army, going_on
from whomp.ai.compiling import Ints, Record, Records, compiled

MOST_WIDTH = 16
_WEAR = 0.7  # what strength is worth, beside a neutral territory


class Step(Record):
    land: int
    before: int  # its place in the row before
    key: int  # a hash of the territories taken so far
    prizes: float
    going_on: float
    merit: float


class Sweeps(Record):
    """Row n holds the last steps of the best routes of n attacks, in no order."""

    longest: int
    counts: Annotated[Ints, MOST_ATTACKS + 1]
    steps: Annotated[Records[Step], (MOST_ATTACKS + 1) * MOST_WIDTH]


@compiled
def step_at(sweeps: Sweeps, length: int, place: int) -> Step:
    return sweeps.steps[length * MOST_WIDTH + place]


@compiled
def _prize(setting: Setting, model: Model, index: int) -> float:
    land = model.lands[index]
    prize = 1.0 + 3 * land.is_capital + (land.card_holder == model.turn)
    if land.owner < setting.players:
        harm = 1 + 0.5 * land.power + 2 * recruits_at(model, land.owner, index)
        prize += harm * 2 / setting.teams.count
    return prize


@compiled
def _has_taken(sweeps: Sweeps, length: int, place: int, land: int) -> bool:
    for row in range(length, 0, -1):
        step = step_at(sweeps, row, place)
        if step.land == land:
            return True
        place = step.before
    return False


@compiled
def _room_for(sweeps: Sweeps, length: int, width: int, land: int, key: int, merit: float) -> int:
    """The place in the row for such a step, or `NOWHERE` if the row has better ones."""
    count, worst = sweeps.counts[length], 0
    for place in range(count):
        step = step_at(sweeps, length, place)
        if step.key == key and step.land == land:
            return NOWHERE
        if step.merit < step_at(sweeps, length, worst).merit:
            worst = place
    if count < width:
        sweeps.counts[length] += 1
        return int(count)
    return worst if step_at(sweeps, length, worst).merit < merit else NOWHERE


@compiled
def find_sweeps(setting: Setting, model: Model, army: Army, width: int, sweeps: Sweeps) -> None:
    graph, start = setting.graph, sweeps.steps[0]
    start.land, start.key, start.prizes, start.going_on = army.origin, 0, 0.0, army.strength
    sweeps.counts[0], sweeps.longest = 1, 0
    for length in range(1, min(army.conquests, MOST_ATTACKS) + 1):
        sweeps.counts[length] = 0
        for place in range(sweeps.counts[length - 1]):
            last = step_at(sweeps, length - 1, place)
            for border in range(graph.first_border[last.land], graph.first_border[last.land + 1]):
                land = graph.borders[border]
                defence = model.lands[land].power
                if (
                    last.going_on < defence + (0.6 if length > 1 else -0.1)
                    or not may_attack(setting, model, army.seat, army.round_, land)
                    or _has_taken(sweeps, length - 1, place, land)
                ):
                    continue
                key, prizes = (
                    last.key + graph.keys[land],
                    last.prizes + _prize(setting, model, land),
                )
                left = going_on(setting, army, last.going_on, defence)
                room = _room_for(sweeps, length, width, land, key, prizes + _WEAR * left)
                if room != NOWHERE:
                    step = step_at(sweeps, length, room)
                    step.land, step.before, step.key, step.prizes = land, place, key, prizes
                    step.going_on, step.merit = left, prizes + _WEAR * left
        if not sweeps.counts[length]:
            break
        sweeps.longest = length


@compiled
def best_sweep(setting: Setting, sweeps: Sweeps, length: int, home: int) -> int:
    """Return the place in its row of the best route of `length` attacks, or `NOWHERE`.

    With a `home`, only routes that end within one move of it count.
    """
    best, merit = NOWHERE, -1e9
    for place in range(sweeps.counts[length]):
        step = step_at(sweeps, length, place)
        if step.merit > merit and (home == NOWHERE or setting.graph.steps[step.land, home] <= 2):
            best, merit = place, step.merit
    return best


@compiled
def write_sweep(sweeps: Sweeps, length: int, place: int, plan: Plan) -> None:
    plan.attacks = length
    for row in range(length, 0, -1):
        step = step_at(sweeps, row, place)
        place = step.before
        plan.origins[row - 1], plan.targets[row - 1] = (
            step_at(sweeps, row - 1, place).land,
            step.land,
        )
