"""Judging a draft of a plan by where it is expected to lead, and keeping the best."""

from typing import Annotated

from whomp.ai.capitals.hard.cards import earns_card
from whomp.ai.capitals.hard.features import Description, describe
from whomp.ai.capitals.hard.model import (
    NOWHERE,
    PLACING,
    Model,
    Setting,
    copy_model,
    is_hostile,
    pass_turn,
    recruits_at,
    set_units,
    spare,
    transfer,
    troops_of,
)
from whomp.ai.capitals.hard.playing import (
    MOST_MOVES,
    Plan,
    make_moves,
    march_as_expected,
    recruit,
)
from whomp.ai.capitals.hard.reach import MOST_STOPS, Reach, is_at_front, list_stops
from whomp.ai.capitals.hard.sweeps import Sweeps
from whomp.ai.capitals.hard.troops import size, strongest
from whomp.ai.compiling import Ints, Record, Records, compiled, copy_record
from whomp.ai.network import Network, estimate
from whomp.ai.sides import are_hostile, even_share
from whomp.core.capitals.cards import MOST_COMPARED
from whomp.core.game import NOBODY

MOST_PLANS = 12
MOST_DRAFTS = 600
MOST_STACKS = 8
DOUBT = 0.04  # puts a likely win now above any position, however sure the network is of it
_NEGLIGIBLE = 0.02  # a smaller chance of winning or losing a march is not looked into


class Workspace(Record):
    setting: Setting
    network: Network
    seen: Description
    count: int
    plans: Annotated[Records[Plan], MOST_PLANS]  # the best first
    # Room to work in
    keep: int
    draft: Plan
    draft_count: int
    drafts: Annotated[Records[Plan], MOST_DRAFTS]
    best: Plan
    seeds: Annotated[Records[Plan], MOST_PLANS]
    start: Model
    bought: Model
    marched: Model
    ended: Model
    odds: float  # of the march
    riskiest: int
    reach: Reach
    onward: Reach
    sweeps: Sweeps
    hand: Annotated[Ints, MOST_COMPARED]
    sites: Annotated[Ints, 3 * MOST_STACKS]
    origins: Annotated[Ints, MOST_STACKS]
    stacks: Annotated[Ints, MOST_STACKS]
    stops: Annotated[Ints, MOST_STOPS]


@compiled
def judge(work: Workspace, model: Model) -> None:
    if model.actor != NOBODY:
        describe(work.setting, model, work.seen)
        setting = work.setting
        estimate(work.network, work.seen, setting.teams, setting.players, model.chances)


@compiled
def list_stacks(setting: Setting, model: Model, most: int, at_front: bool, stacks: Ints) -> int:
    """Fill `stacks` with the mover's strongest territories with spare units. Returns how many."""
    count = 0
    for index in range(setting.graph.lands):
        land = model.lands[index]
        if land.owner != model.turn or size(troops_of(land.units)) < setting.must_stay + 1:
            continue
        if count == most and land.power <= model.lands[stacks[most - 1]].power:
            continue
        if at_front and not is_at_front(setting, model, index):
            continue
        rank = min(count, most - 1)
        while rank and model.lands[stacks[rank - 1]].power < land.power:
            stacks[rank] = stacks[rank - 1]
            rank -= 1
        stacks[rank], count = index, min(count + 1, most)
    return count


@compiled
def march(work: Workspace, lost: int) -> None:
    """Leave in `marched` what the draft's purchase and attacks should lead to."""
    copy_model(work.setting, work.start, work.marched)
    recruit(work.setting, work.marched, work.draft.site)
    odds, riskiest = march_as_expected(work.setting, work.marched, work.draft, lost)
    if lost == NOWHERE:
        work.odds, work.riskiest = odds, riskiest


@compiled
def _appeal(setting: Setting, model: Model, origin: int, index: int) -> float:
    land, power = model.lands[index], model.lands[origin].power
    joined = 0.0 if index == origin else min(land.power - 1, power)
    recruits = recruits_at(model, model.turn, index) or land.card_holder == model.turn
    if land.owner != model.turn:  # units are handed to a partner only when they are judged for it
        return 3.0 * is_at_front(setting, model, index) - 2
    if is_at_front(setting, model, index):
        return 6 + joined / 2 + 3 * recruits + land.is_capital
    graph, away = setting.graph, 0
    while away < min(graph.lands, 24) and not is_hostile(
        setting, model, model.turn, graph.nearest[index, away]
    ):
        away += 1
    return joined / 2 + 2 * recruits - away / 4


@compiled
def _add_move(work: Workspace, model: Model, origin: int, target: int, share: float) -> None:
    free = spare(work.setting, troops_of(model.lands[origin].units))
    force = strongest(free, size(free) if share == 1 else size(free) * share // 1)
    if target != origin and size(force) and not model.lands[origin].has_arrivals:
        move = work.draft.moves[work.draft.move_count]
        move.origin, move.target = origin, target
        set_units(move.force, force)
        work.draft.move_count += 1
        transfer(work.setting, model.lands[origin], model.lands[target], force)


@compiled
def _judge_ending(work: Workspace, stacks: int, decided: int, target: int, share: float) -> None:
    """Leave in `ended` the end of the turn from `marched`, with its chances.

    The first `decided` stacks make the draft's moves, and the next goes to `target`, if there is
    one. The rest move by rule of thumb, except from a capital.
    """
    setting, model = work.setting, work.ended
    copy_model(setting, work.marched, model)
    if model.actor == NOBODY:
        for seat in range(setting.players):
            model.chances[seat] = work.marched.chances[seat]
        return
    make_moves(setting, model, work.draft)
    for rank in range(decided, stacks):
        origin = best = work.stacks[rank]
        if rank == decided and target != NOWHERE:
            _add_move(work, model, origin, target, share)
        elif not model.lands[origin].is_capital:
            appeal = -1e9
            for stop in range(list_stops(setting, model, origin, work.stops)):
                here = _appeal(setting, model, origin, work.stops[stop])
                if here > appeal:
                    best, appeal = work.stops[stop], here
            _add_move(work, model, origin, best, 1.0)
    model.sides[model.turn].cards += earns_card(setting, model)
    model.newest_card = NOWHERE
    pass_turn(setting, model)
    judge(work, model)
    for seat in range(setting.players if model.actor != NOBODY else 0):
        model.chances[seat] += DOUBT * (even_share(setting.teams, seat) - model.chances[seat])


@compiled
def _judge_march(work: Workspace, lost: int) -> None:
    march(work, lost)
    work.draft.move_count, stacks = 0, 0
    if work.start.phase != PLACING:
        stacks = list_stacks(work.setting, work.marched, MOST_MOVES, False, work.stacks)
    _judge_ending(work, stacks, 0, NOWHERE, 1.0)


@compiled
def _weigh(work: Workspace) -> None:
    draft = work.draft
    for seat in range(work.setting.players):
        beaten = draft.chances_if_beaten[seat]
        draft.chances[seat] = beaten + work.odds * (work.ended.chances[seat] - beaten)


@compiled
def judge_draft(work: Workspace, to_beat: float) -> bool:
    """Return whether the draft gives the mover more than `to_beat`; if so its chances are set."""
    draft, seat, players = work.draft, work.start.turn, work.setting.players
    teams = work.setting.teams
    _judge_march(work, NOWHERE)
    if work.ended.chances[seat] <= to_beat or work.odds < _NEGLIGIBLE:
        return False
    for other in range(players):
        draft.chances[other] = work.ended.chances[other]
        rivals = players - teams.members[seat]
        draft.chances_if_beaten[other] = 0.7 * draft.chances[other]
        draft.chances_if_beaten[other] += 0.3 * are_hostile(teams, other, seat) / rivals
    if work.odds < 1 - _NEGLIGIBLE:
        _judge_march(work, work.riskiest)
        for other in range(players):
            draft.chances_if_beaten[other] = work.ended.chances[other]
            work.ended.chances[other] = draft.chances[other]
    _weigh(work)
    return bool(draft.chances[seat] > to_beat)


@compiled
def _list_useful_stops(setting: Setting, model: Model, origin: int, stops: Ints) -> int:
    """As `list_stops`, but a stack that can reach the front stops only there or on a capital."""
    count, useful, reaches_front = list_stops(setting, model, origin, stops), 0, False
    for stop in range(count):
        reaches_front = reaches_front or is_at_front(setting, model, stops[stop])
    for stop in range(count):
        land = stops[stop]
        if not reaches_front or is_at_front(setting, model, land) or model.lands[land].is_capital:
            stops[useful] = land
            useful += 1
    return useful


@compiled
def improve_moves(work: Workspace, most_stacks: int, width: int) -> None:
    """Try each stop for each of the largest stacks in turn, and leave the best in the draft."""
    setting, draft, seat = work.setting, work.draft, work.start.turn
    march(work, NOWHERE)
    stacks, settled = list_stacks(setting, work.marched, MOST_MOVES, False, work.stacks), 0
    draft.move_count = 0
    _judge_ending(work, stacks, 0, NOWHERE, 1.0)
    _weigh(work)
    copy_record(draft, work.best)
    for rank in range(min(stacks, most_stacks) if work.marched.actor != NOBODY else 0):
        origin = work.stacks[rank]
        land, at_front = work.marched.lands[origin], is_at_front(setting, work.marched, origin)
        for stop in range(_list_useful_stops(setting, work.marched, origin, work.sites)):
            target = work.sites[stop]
            guards = land.is_capital or (at_front and work.marched.lands[target].is_capital)
            for share in (1.0, 0.5, 0.75, 0.25):
                draft.move_count = settled
                _judge_ending(work, stacks, rank, target, share)
                _weigh(work)
                if draft.chances[seat] > work.best.chances[seat]:
                    copy_record(draft, work.best)
                if not guards or target == origin or land.power < 4 or (width == 1 and share < 1):
                    break
        copy_record(work.best, work.draft)
        settled += settled < draft.move_count and draft.moves[settled].origin == origin


@compiled
def offer(work: Workspace) -> None:
    """Insert the draft among the plans, in order. It replaces any plan of its family."""
    seat, place = work.start.turn, _place_to_take(work)
    chance = work.draft.chances[seat]
    work.count = max(work.count, place + 1)
    while place and work.plans[place - 1].chances[seat] < chance:
        copy_record(work.plans[place - 1], work.plans[place])
        place -= 1
    copy_record(work.draft, work.plans[place])


@compiled
def _place_to_take(work: Workspace) -> int:
    for place in range(work.count):
        if work.plans[place].family == work.draft.family:
            return place
    return min(work.count, work.keep - 1)


@compiled
def try_drafts(work: Workspace) -> None:
    """Make the best of the listed drafts the plans, one of each family."""
    work.count = 0
    for index in range(work.draft_count):
        copy_record(work.drafts[index], work.draft)
        place = _place_to_take(work)
        to_beat = work.plans[place].chances[work.start.turn] if place < work.count else -1.0
        if judge_draft(work, to_beat):
            offer(work)
    work.draft_count = 0
