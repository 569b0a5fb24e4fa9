"""Where each seat could gather, and how soon, given the tokens that stand in its way."""

from typing import Annotated

from whomp.ai.compiling import Floats, Ints, Record, Records, compiled
from whomp.ai.propaganda.gathering import DETOUR, FAR, FUTURE, POINTS_PER_TURN
from whomp.ai.propaganda.hard.model import (
    NO_WAY,
    Model,
    Setting,
    is_free,
    points_to_declare,
    resistance,
    routes_of,
    token_of,
    token_on,
)
from whomp.core.propaganda.state import UNPLACED, VALUES

MOST_GOALS = 12
_KEPT_SURROUNDINGS = 4096
_PLANNED_POINTS = 24  # about three claims
_USUAL_POINTS, _USUAL_TURNS = 7, 4.2  # of a claim that is too far ahead to plan


class Surroundings(Record):
    """What could be claimed after a territory."""

    key: int
    next_claim: float  # its points, less the time that it takes
    next_claims: float  # likewise, for the best run of two
    richness: float  # unclaimed points, halved for each step
    turns_for: Annotated[Floats, _PLANNED_POINTS + 1]  # the fewest, for at least so many points


class Goal(Record):
    land: int
    steps: Annotated[Ints, 4]
    detour: int  # the part of the cost that walls add
    cost: int
    turns: float
    turns_to_declare: float  # by the fastest run of claims that begins here
    resistance: int
    worth: float  # a rough one, to choose the goals that the network is shown


class Goals(Record):
    count: int
    ranked: Annotated[Ints, MOST_GOALS]  # places in `goals`, the best first
    goals: Annotated[Records[Goal], MOST_GOALS]


class Memory(Record):
    surroundings: Annotated[Records[Surroundings], _KEPT_SURROUNDINGS]


@compiled
def _turns_between(setting: Setting, origin: int, land: int) -> float:
    away = min(setting.graph.steps[origin, land], FAR)
    return float(setting.turns_to_gather[away, away, away, away])


@compiled
def _note_run(found: Surroundings, points: int, turns: float) -> float:
    """Note a run of claims, and return its points less the time that it takes."""
    at = min(points, _PLANNED_POINTS)
    found.turns_for[at] = min(found.turns_for[at], turns)
    return points - POINTS_PER_TURN * turns


@compiled
def surroundings(setting: Setting, memory: Memory, model: Model, land: int) -> Surroundings:
    key = model.claims_key + land + 1
    found = memory.surroundings[key % _KEPT_SURROUNDINGS]
    if found.key == key:
        return found
    found.key, found.next_claim, found.next_claims, found.richness = key, -12.0, -12.0, 0.0
    for points in range(_PLANNED_POINTS + 1):
        found.turns_for[points] = 2 * _USUAL_TURNS + points if points else 0
    seen = 0
    for rank in range(1, setting.graph.lands):
        second = setting.graph.nearest[land, rank]
        if model.claimed[second]:
            continue
        found.richness += setting.points[second] / (1 << min(setting.graph.steps[land, second], 30))
        seen += 1
        if seen > 16:
            break
        if seen <= 7:
            _try_runs(setting, model, land, second, found)
    for points in range(_PLANNED_POINTS, 0, -1):
        found.turns_for[points - 1] = min(found.turns_for[points - 1], found.turns_for[points])
    for points in range(_USUAL_POINTS + 1, _PLANNED_POINTS + 1):
        one_more = found.turns_for[points - _USUAL_POINTS] + _USUAL_TURNS
        found.turns_for[points] = min(found.turns_for[points], one_more)
    return found


@compiled
def _try_runs(setting: Setting, model: Model, land: int, second: int, found: Surroundings) -> None:
    """Try the runs of up to three claims after `land` that begin with `second`."""
    points, turns = setting.points[second], _turns_between(setting, land, second)
    gain, onward, thirds = _note_run(found, points, turns), -8.0, 0
    for rank in range(1, setting.graph.lands):
        third = setting.graph.nearest[second, rank]
        if third == land or model.claimed[third]:
            continue
        so_far, taken = (
            points + setting.points[third],
            turns + _turns_between(setting, second, third),
        )
        onward = max(onward, _note_run(found, so_far, taken) - gain)
        for place in range(1, min(setting.graph.lands, 7)):
            last = setting.graph.nearest[third, place]
            if last != land and last != second and not model.claimed[last]:
                more = _turns_between(setting, third, last)
                _note_run(found, so_far + setting.points[last], taken + more)
        thirds += 1
        if thirds == 6:
            break
    found.next_claim = max(found.next_claim, gain)
    found.next_claims = max(found.next_claims, gain + FUTURE * onward)


@compiled
def _turns_for(around: Surroundings, points: int) -> float:
    planned = max(0, min(points, _PLANNED_POINTS))
    return float(around.turns_for[planned] + max(0, points - planned) / POINTS_PER_TURN)


@compiled
def anchor_of(model: Model, seat: int) -> int:
    """Where the seat's heaviest token stands, of those that are placed."""
    for slot in range(4):
        land: int = model.tokens[token_of(seat, slot)]
        if land != UNPLACED:
            return land
    return UNPLACED


@compiled
def find_goals(setting: Setting, memory: Memory, model: Model, seat: int, found: Goals) -> None:
    anchor, found.count = anchor_of(model, seat), 0
    for rank in range(setting.graph.lands if anchor != UNPLACED else 0):
        land = setting.graph.nearest[anchor, rank]
        if found.count == MOST_GOALS or (
            found.count >= 6 and setting.graph.steps[anchor, land] > 2
        ):
            break
        if not model.claimed[land]:
            goal = found.goals[found.count]
            goal.land, goal.cost, goal.detour = land, 0, 0
            goal.resistance = resistance(setting, model, seat, token_on(setting, model, goal.land))
            found.count += 1
    for slot in range(4):
        _count_steps(setting, model, token_of(seat, slot), slot, found)
    short = points_to_declare(setting, model, seat) - model.scores[seat]
    own_share = max(1, -(-short // setting.teams.members[seat]))
    for index in range(found.count):
        goal = found.goals[index]
        steps, points = goal.steps, setting.points[goal.land]
        goal.turns = setting.turns_to_gather[
            min(steps[0], FAR), min(steps[1], FAR), min(steps[2], FAR), min(steps[3], FAR)
        ]
        goal.turns = max(goal.turns, goal.cost / 7, 1.0)
        around = surroundings(setting, memory, model, goal.land)
        goal.turns_to_declare = goal.turns + _turns_for(around, own_share - points)
        by_points = min(points, 25) + FUTURE * around.next_claims - POINTS_PER_TURN * goal.turns
        by_race = max(own_share, _USUAL_POINTS) - POINTS_PER_TURN * goal.turns_to_declare
        goal.worth = (by_points + by_race) / 2 - (3 if goal.resistance >= VALUES[0] else 0)
        place = index
        while place and found.goals[found.ranked[place - 1]].worth < goal.worth:
            found.ranked[place] = found.ranked[place - 1]
            place -= 1
        found.ranked[place] = index


@compiled
def _count_steps(setting: Setting, model: Model, token: int, slot: int, found: Goals) -> None:
    origin = model.tokens[token]
    if origin == UNPLACED:  # assume a start next to the goal, or for the 8 on it if it is free
        for index in range(found.count):
            goal = found.goals[index]
            goal.steps[slot] = slot > 0 or not is_free(setting, model, goal.land)
            goal.cost += VALUES[slot] * goal.steps[slot]
        return
    routes = routes_of(setting, model, token)
    for index in range(found.count):
        goal = found.goals[index]
        direct, steps = setting.graph.steps[origin, goal.land], routes.steps[goal.land]
        goal.steps[slot] = direct + DETOUR if steps == NO_WAY else min(steps, direct + DETOUR)
        goal.cost += VALUES[slot] * goal.steps[slot]
        goal.detour += VALUES[slot] * (goal.steps[slot] - direct)
