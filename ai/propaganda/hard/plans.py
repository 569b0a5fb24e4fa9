"""The few best ways to finish a turn of Propaganda, as the network judges their ends."""

from typing import Annotated

from whomp.ai.compiling import Floats, Ints, Record, Records, compiled, copy_record, entry_point
from whomp.ai.network import Network, estimate
from whomp.ai.propaganda.gathering import FAR
from whomp.ai.propaganda.hard.features import Description, describe
from whomp.ai.propaganda.hard.goals import Goal, Goals, Memory, find_goals
from whomp.ai.propaganda.hard.model import (
    CALLING,
    PLACING,
    PUSHING,
    Model,
    Setting,
    answer_call,
    begin_moving,
    end_turn,
    is_free,
    may_push,
    place,
    routes_of,
    token_of,
    value_of,
    walk,
)
from whomp.core.game import MAX_PLAYERS, NOBODY
from whomp.core.propaganda.state import UNPLACED, VALUES

MOST_PLANS = 16
_MOST_PUSHES = 3  # a 6 pays for no more
_MOST_STOPS = 24  # to try for one token
_REMEMBERED = 512


class Moves(Record):
    """The pushes, and then each own token's walk towards its goal, the heaviest first."""

    pushes: int
    pushed: Annotated[Ints, _MOST_PUSHES]
    pushed_to: Annotated[Ints, _MOST_PUSHES]
    goals: Annotated[Ints, 4]  # in set-up, the first is where to place
    steps: Annotated[Ints, 4]


class Plan(Record):
    chances: Annotated[Floats, MAX_PLAYERS]
    moves: Moves
    after: Model


class Workspace(Record):
    setting: Setting
    network: Network
    seen: Description
    memory: Memory
    count: int
    plans: Annotated[Records[Plan], MOST_PLANS]  # the best first
    # Room to work in
    keep: int
    tried: Annotated[Ints, _REMEMBERED]
    trial: Plan
    passing: Model
    pushed: Model
    draft: Moves
    seeds: Annotated[Records[Moves], MOST_PLANS]
    goals: Goals
    stops: Annotated[Ints, _MOST_STOPS]


@entry_point
def rank_plans(spaces: Records[Workspace], models: Records[Model], width: int) -> int:
    """Fill in `plans`, and return how many. A `width` of 0 only judges the position itself."""
    work, start = spaces[0], models[0]
    work.count, work.keep = 0, min(MOST_PLANS, 2 + 2 * width)
    for index in range(_REMEMBERED):
        work.tried[index] = 0
    work.draft.pushes = 0
    if not width:
        _judge(work, start)
    elif start.phase == PLACING:
        _try_places(work, start, width)
    elif start.phase == CALLING:
        for declares in (True, False):
            copy_record(start, work.trial.after)
            answer_call(work.setting, work.trial.after, declares)
            _judge(work, work.trial.after)
            _offer(work, start.turn)
    else:
        _try_goals(work, start, 2 + width, 0.15 * width)
        for _ in range(_MOST_PUSHES if start.phase == PUSHING else 0):
            if not _try_pushes(work, start, width):
                break
        for _ in range(1 if width == 1 else 2):
            _try_other_stops(work, start, width)
    return work.count


@compiled
def _judge(work: Workspace, model: Model) -> None:
    if model.actor != NOBODY:
        describe(work.setting, work.memory, model, work.seen)
        setting = work.setting
        estimate(work.network, work.seen, setting.teams, setting.players, model.chances)


@compiled
def _offer(work: Workspace, seat: int) -> None:
    """Put the trial in its place among the plans, if it is good enough."""
    trial, place_ = work.trial, min(work.count, work.keep - 1)
    chance = trial.after.chances[seat]
    if work.count == work.keep and chance <= work.plans[place_].chances[seat]:
        return
    for other in range(MAX_PLAYERS):
        trial.chances[other] = trial.after.chances[other]
    while place_ and work.plans[place_ - 1].chances[seat] < chance:
        copy_record(work.plans[place_ - 1], work.plans[place_])
        place_ -= 1
    copy_record(trial, work.plans[place_])
    work.count = min(work.count + 1, work.keep)


@compiled
def _push(setting: Setting, model: Model, moves: Moves) -> None:
    for index in range(moves.pushes):
        walk(setting, model, moves.pushed[index], moves.pushed_to[index], FAR)
        model.pushed[moves.pushed[index]] = True


@compiled
def _try_draft(work: Workspace, start: Model) -> None:
    setting, seat, trial = work.setting, start.turn, work.trial
    copy_record(start, trial.after)
    copy_record(work.draft, trial.moves)
    after, moves = trial.after, trial.moves
    if start.phase == PUSHING:
        _push(setting, after, moves)
        begin_moving(setting, after)
    for slot in range(4):
        token = token_of(seat, slot)
        moves.steps[slot] = walk(setting, after, token, moves.goals[slot], moves.steps[slot])
        moves.goals[slot] = after.tokens[token]
    key = int(after.scores[seat])
    for token in range(4 * setting.players):
        key += setting.graph.keys[after.tokens[token]] * (2 * token + 1) >> token
    if work.tried[key % _REMEMBERED] == key:
        return
    work.tried[key % _REMEMBERED] = key
    end_turn(setting, after)
    if after.actor != NOBODY and after.phase == CALLING:
        copy_record(after, work.passing)
        answer_call(setting, work.passing, False)
        answer_call(setting, after, True)
        _judge(work, work.passing)
        _judge(work, after)
        if work.passing.chances[seat] > after.chances[seat]:
            copy_record(work.passing, trial.after)
    else:
        _judge(work, after)
    _offer(work, seat)


@compiled
def _try_goals(work: Workspace, start: Model, count: int, slack: float) -> None:
    """After the draft's pushes, head for each of the best goals, and for any within reach."""
    setting, pushed, goals = work.setting, work.pushed, work.goals
    copy_record(start, work.pushed)
    if start.phase == PUSHING:
        _push(setting, pushed, work.draft)
        begin_moving(setting, pushed)
    find_goals(setting, work.memory, pushed, start.turn, goals)
    for rank in range(goals.count):
        goal = goals.goals[goals.ranked[rank]]
        if rank < count or goal.cost - goal.detour <= pushed.budget:
            _try_shares(work, start, goal, pushed.budget, slack)


@compiled
def _try_shares(work: Workspace, start: Model, goal: Goal, budget: int, slack: float) -> None:
    """Try each split of the budget that gathers on `goal` within `slack` turns of the fastest."""
    draft, turns_to_gather, fastest = work.draft, work.setting.turns_to_gather, 99.0
    a, b, c, d = goal.steps[0], goal.steps[1], goal.steps[2], goal.steps[3]
    for trying in (False, True):
        for eights in range(min(a, budget // 8) + 1):
            for fours in range(min(b, (budget - 8 * eights) // 4) + 1):
                for threes in range(min(c, (budget - 8 * eights - 4 * fours) // 3) + 1):
                    twos = min(d, (budget - 8 * eights - 4 * fours - 3 * threes) // 2)
                    turns = turns_to_gather[
                        min(a - eights, FAR),
                        min(b - fours, FAR),
                        min(c - threes, FAR),
                        min(d - twos, FAR),
                    ] + 0.001 * (budget - 8 * eights - 4 * fours - 3 * threes - 2 * twos)
                    fastest = min(fastest, turns)
                    if trying and turns <= fastest + slack:
                        for slot, steps in enumerate((eights, fours, threes, FAR)):
                            draft.goals[slot], draft.steps[slot] = goal.land, steps
                        _try_draft(work, start)


@compiled
def _list_stops(work: Workspace, model: Model, token: int, budget: int) -> int:
    routes, count = routes_of(work.setting, model, token), 0
    for rank in range(min(routes.count, _MOST_STOPS)):
        land = routes.nearest[rank]
        if routes.steps[land] * value_of(token) > budget:
            break
        if not routes.is_wall[land]:
            work.stops[count] = land
            count += 1
    return count


@compiled
def _try_pushes(work: Workspace, start: Model, width: int) -> bool:
    """Add each possible push to the best plan's. Returns whether one made a better plan."""
    setting, draft = work.setting, work.draft
    copy_record(work.plans[0].moves, work.seeds[0])
    base = work.seeds[0]
    for token in range(4 * setting.players):
        copy_record(start, work.pushed)
        _push(setting, work.pushed, base)
        if (work.pushed.pushed[token] and base.pushes) or not may_push(setting, work.pushed, token):
            continue
        for index in range(1, _list_stops(work, work.pushed, token, work.pushed.budget)):
            copy_record(base, work.draft)
            draft.pushed[base.pushes], draft.pushed_to[base.pushes] = token, work.stops[index]
            draft.pushes += 1
            _try_goals(work, start, 1 if width < 3 else 2, 0.0)
    copy_record(work.plans[0].moves, work.draft)
    if draft.pushes == base.pushes:
        return False
    _try_goals(work, start, 2 + width, 0.15 * width)
    return True


@compiled
def _try_other_stops(work: Workspace, start: Model, width: int) -> None:
    """Vary the best plans by one token each: this finds the blocks, whomps and better ways."""
    setting, draft, seat = work.setting, work.draft, start.turn
    seeds = min(work.count, width)
    for index in range(seeds):
        copy_record(work.plans[index].moves, work.seeds[index])
    for index in range(seeds):
        base = work.seeds[index]
        copy_record(start, work.pushed)
        if start.phase == PUSHING:
            _push(setting, work.pushed, base)
            begin_moving(setting, work.pushed)
        budget = spare = work.pushed.budget
        for slot in range(4):
            spare -= VALUES[slot] * base.steps[slot]
        for slot in range(4):
            own = spare + VALUES[slot] * base.steps[slot]
            token = token_of(seat, slot)
            for stop in range(_list_stops(work, work.pushed, token, own if width == 1 else budget)):
                copy_record(base, work.draft)
                draft.goals[slot], draft.steps[slot] = work.stops[stop], FAR
                _try_draft(work, start)
            budget -= VALUES[slot] * base.steps[slot]


@compiled
def _try_places(work: Workspace, start: Model, width: int) -> None:
    setting, trial, tried = work.setting, work.trial, 0
    two = start.tokens[token_of(start.turn, 3)]
    for rank in range(setting.graph.lands):
        land = int(setting.richest[rank] if two == UNPLACED else setting.graph.nearest[two, rank])
        if not is_free(setting, start, land):
            continue
        copy_record(start, trial.after)
        trial.moves.goals[0] = land
        place(setting, trial.after, land)
        _judge(work, trial.after)
        _offer(work, start.turn)
        tried += 1
        if tried == 12 + 12 * width:
            break
