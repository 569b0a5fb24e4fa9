"""How far a stack could fight its way, and where it could move."""

from typing import Annotated

from whomp.ai.capitals.hard.model import Model, Setting, is_hostile, may_attack
from whomp.ai.capitals.hard.troops import expected_loss, fire, most_fire, strength, win_chance
from whomp.ai.capitals.strength import Troops
from whomp.ai.compiling import Doubles, Ints, Record, compiled
from whomp.core.board.build import MAX_TERRITORIES

MOST_STOPS = 16
_QUEUE = 2 * MAX_TERRITORIES


class Army(Record):
    """A stack that is about to set out."""

    seat: int
    origin: int
    round_: int
    conquests: int
    strength: float
    most_fire: float
    most_unit: float


class Reach(Record):
    army: Army
    arriving: Annotated[Doubles, MAX_TERRITORIES]  # the strength that attacks each; 0 if none does
    steps: Annotated[Ints, MAX_TERRITORIES]
    came_from: Annotated[Ints, MAX_TERRITORIES]
    queue: Annotated[Ints, _QUEUE]


@compiled
def muster(setting: Setting, model: Model, origin: int, troops: Troops, army: Army) -> None:
    """Fill in `army` with `troops` at `origin`, for their owner's present turn or else its next."""
    seat = model.lands[origin].owner
    has_played = model.sides[seat].place < model.sides[model.turn].place
    army.seat, army.origin, army.round_ = seat, origin, max(1, model.round_ + has_played)
    army.conquests = setting.conquests - (model.taken if seat == model.turn else 0)
    army.strength, army.most_fire = strength(setting.dice, troops), most_fire(setting.dice, troops)
    army.most_unit = max(1.0, fire(setting.dice, troops) / max(2 * army.strength, 1.0))


@compiled
def unit_of(army: Army, strength_left: float) -> float:
    """What one unit adds to the army, once it is down to that strength."""
    return min(army.most_unit, army.most_fire / max(2 * strength_left, 1.0))


@compiled
def going_on(setting: Setting, army: Army, attack: float, defence: float) -> float:
    """The strength that can leave a territory that has just been taken."""
    unit = unit_of(army, attack)
    loss = 0.4 * unit if defence == 1 and attack > 4 else expected_loss(attack, defence, unit)
    return attack - loss - unit * setting.must_stay


@compiled
def find_reach(setting: Setting, model: Model, reach: Reach) -> None:
    """Fill in `reach` with the way to each territory that costs `reach.army` the least."""
    graph, army, arriving, steps = setting.graph, reach.army, reach.arriving, reach.steps
    for land in range(graph.lands):
        arriving[land] = 0
    reach.queue[0], steps[army.origin], done, count = army.origin, 0, 0, 1
    while done < count:
        here, leaving = reach.queue[done], army.strength
        if done:
            leaving = going_on(setting, army, float(arriving[here]), model.lands[here].power)
        done += 1
        if leaving < 0.9 or steps[here] >= army.conquests:
            continue
        for border in range(graph.first_border[here], graph.first_border[here + 1]):
            land = graph.borders[border]
            is_better = leaving > arriving[land] + 0.5 and count < _QUEUE
            if is_better and may_attack(setting, model, army.seat, army.round_, land):
                arriving[land], steps[land], reach.came_from[land] = leaving, steps[here] + 1, here
                reach.queue[count] = land
                count += 1


@compiled
def chance_to_take(reach: Reach, land: int, defence: float) -> float:
    attack = float(reach.arriving[land])
    return win_chance(attack, defence, unit_of(reach.army, attack)) if attack else 0.0


@compiled
def is_at_front(setting: Setting, model: Model, land: int) -> bool:
    graph = setting.graph
    for border in range(graph.first_border[land], graph.first_border[land + 1]):
        if is_hostile(setting, model, model.lands[land].owner, graph.borders[border]):
            return True
    return False


@compiled
def list_stops(setting: Setting, model: Model, origin: int, stops: Ints) -> int:
    """Fill `stops` with `origin`, then where its units can move to. Returns how many."""
    graph, seat = setting.graph, model.lands[origin].owner
    stops[0], done, count = origin, 0, 1
    for _ in range(2):
        for index in range(done, count):
            here, done = stops[index], index + 1
            for border in range(graph.first_border[here], graph.first_border[here + 1]):
                land = graph.borders[border]
                is_new = not is_hostile(setting, model, seat, land) and count < MOST_STOPS
                for earlier in range(count):
                    is_new = is_new and stops[earlier] != land
                if is_new:
                    stops[count] = land
                    count += 1
    return count
