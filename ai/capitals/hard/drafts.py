"""Listing the plans that are worth judging."""

from whomp.ai.capitals.hard.model import (
    ATTACKING,
    BUYING,
    NOWHERE,
    Model,
    capitals_short,
    copy_model,
    is_hostile,
    recruits_at,
    set_units,
    spare,
    troops_of,
)
from whomp.ai.capitals.hard.playing import MOST_ATTACKS, recruit
from whomp.ai.capitals.hard.reach import Reach, chance_to_take, find_reach, is_at_front, muster
from whomp.ai.capitals.hard.sweeps import MOST_WIDTH, best_sweep, find_sweeps, write_sweep
from whomp.ai.capitals.hard.trials import (
    MOST_DRAFTS,
    Workspace,
    list_stacks,
    march,
)
from whomp.ai.capitals.hard.troops import minus, size, strongest
from whomp.ai.capitals.strength import Troops
from whomp.ai.compiling import compiled, copy_record
from whomp.core.game import NOBODY

_CAPITALS = -1  # a tour's `aim` is a rival's seat, or this for the capitals
_FEW_LANDS = 5  # a rival with no more is hunted down
_MOST_PRIZES = 6


@compiled
def _list_draft(work: Workspace, family: int) -> None:
    if work.draft_count < MOST_DRAFTS:
        work.draft.family = family
        copy_record(work.draft, work.drafts[work.draft_count])
        work.draft_count += 1


@compiled
def draft_places(work: Workspace, width: int) -> None:
    setting, start, tried = work.setting, work.start, 0
    for rank in range(setting.graph.lands):
        land = setting.graph.nearest[start.sides[start.turn].capital, rank]
        if start.lands[land].owner == start.turn and tried < 12 + 6 * width:
            tried += 1
            work.draft.site = land
            _list_draft(work, land)


@compiled
def list_sites(work: Workspace, most: int) -> int:
    """Put the best sites for new units in `work.sites`, and draft each. Returns how many."""
    setting, start, seat, count = work.setting, work.start, work.start.turn, 0
    work.sites[0] = NOWHERE
    for index in range(setting.graph.lands if start.phase < ATTACKING else 0):
        land = start.lands[index]
        has_site = recruits_at(start, seat, index) or land.card_holder == seat
        if land.owner != seat or (start.phase == BUYING and not has_site):
            continue
        promise, rank = _promise(work, index), min(count, most)
        while rank and _promise(work, work.sites[rank - 1]) < promise:
            work.sites[rank] = work.sites[rank - 1]
            rank -= 1
        work.sites[rank], count = index, min(count + 1, most)
    for index in range(max(count, 1)):
        work.draft.site = work.sites[index]
        _list_draft(work, 0)
    return max(count, 1)


@compiled
def _promise(work: Workspace, site: int) -> float:
    setting, start, nearest = work.setting, work.start, 9
    for side in range(setting.sides):
        capital = start.sides[side].capital
        if is_hostile(setting, start, start.turn, capital):
            nearest = min(nearest, setting.graph.steps[site, capital])
    land = start.lands[site]
    return land.power + 4 * land.is_capital + 4 * is_at_front(setting, start, site) - nearest


@compiled
def draft_attacks(work: Workspace, sites: int, quiet_site: int, width: int) -> None:
    """Draft attacks from each site, with the new units, and from the strongest other stacks.

    For those other stacks, the new units go to `quiet_site`: the best site if nothing attacks.
    """
    setting, start, draft = work.setting, work.start, work.draft
    stacks = list_stacks(setting, start, 2 + width, True, work.origins)
    for index in range(sites + stacks):
        if index < sites:
            origin = draft.site = work.sites[index]
        else:
            origin, draft.site = work.origins[index - sites], quiet_site
        if origin == NOWHERE or (index >= sites and origin == draft.site):
            continue
        copy_model(setting, start, work.bought)
        recruit(setting, work.bought, draft.site)
        land = work.bought.lands[origin]
        free = spare(setting, troops_of(land.units))
        family, units = 100 * (index + 1), size(free)
        _draft_force(work, origin, free, family, width)
        if units >= 7:
            _draft_force(work, origin, minus(free, strongest(free, units - 3)), family + 25, 0)
        if units >= 6 and (land.is_capital or width > 1):
            _draft_force(work, origin, strongest(free, units * 0.6 // 1), family + 50, width - 1)


@compiled
def _draft_force(work: Workspace, origin: int, force: Troops, family: int, width: int) -> None:
    if size(force) < 1:
        return
    set_units(work.draft.force, force)
    muster(work.setting, work.bought, origin, force, work.reach.army)
    _draft_sweeps(work, family, width)
    find_reach(work.setting, work.bought, work.reach)
    _draft_prizes(work, family + 5, width)


@compiled
def _draft_sweeps(work: Workspace, family: int, width: int) -> None:
    """Draft routes that take many territories: short ones, the longest, and any that add income."""
    setting, sweeps, side = work.setting, work.sweeps, work.bought.sides[work.start.turn]
    find_sweeps(setting, work.bought, work.reach.army, min(MOST_WIDTH, 4 + 4 * width), sweeps)
    home = work.draft.site if work.draft.site != NOWHERE else side.capital
    for length in range(1, sweeps.longest + 1):
        every = 3 * (1 + length // 13)
        if width < 2 and 1 < length < sweeps.longest and (side.lands + length) % every:
            continue
        best, homeward = (
            best_sweep(setting, sweeps, length, NOWHERE),
            best_sweep(setting, sweeps, length, home),
        )
        for place in range(sweeps.counts[length]):
            if place == best or (width and place == homeward) or length < width:
                write_sweep(sweeps, length, place, work.draft)
                _list_draft(work, family + min(4, (length + 1) // 3))


@compiled
def _is_aim(model: Model, aim: int, land: int) -> bool:
    return model.lands[land].is_capital if aim == _CAPITALS else model.lands[land].owner == aim


@compiled
def _draft_prizes(work: Workspace, family: int, width: int) -> None:
    """Draft a route to each capital, depot, stack and dying rival in reach, the nearest first."""
    setting, model, reach, tried = work.setting, work.bought, work.reach, 0
    for rank in range(1, setting.graph.lands):
        index = setting.graph.nearest[reach.army.origin, rank]
        land, aim = model.lands[index], _CAPITALS
        if chance_to_take(reach, index, land.power) < 0.03:
            continue
        is_rival = land.owner < setting.players
        if not land.is_capital:
            is_dying = is_rival and model.sides[land.owner].lands <= _FEW_LANDS
            is_prize = land.is_depot or land.power > 2.5 or land.card_holder == model.turn
            if not (is_dying or (is_prize and width)) or tried == _MOST_PRIZES:
                continue
            tried, aim = tried + 1, land.owner if is_dying else aim
        work.draft.attacks = 0
        if _add_route(work, reach, index):
            _list_draft(work, family + rank % 19)
            while _extend_tour(work, aim, width):
                _list_draft(work, family + 19)


@compiled
def _add_route(work: Workspace, reach: Reach, goal: int) -> bool:
    draft, length, land = work.draft, 0, goal
    while land != reach.army.origin:
        land, length = reach.came_from[land], length + 1
    if length > min(MOST_ATTACKS - draft.attacks, reach.army.conquests):
        return False
    draft.attacks += length
    for index in range(draft.attacks - 1, draft.attacks - length - 1, -1):
        draft.origins[index], draft.targets[index] = reach.came_from[goal], goal
        goal = reach.came_from[goal]
    return True


@compiled
def _extend_tour(work: Workspace, aim: int, width: int) -> bool:
    """Extend the draft to another of `aim`'s territories, by the stack that has the best way.

    Returns whether it did.
    """
    setting, model, reach = work.setting, work.marched, work.onward
    march(work, NOWHERE)
    if model.actor == NOBODY or work.odds < 0.1 or model.taken >= setting.conquests:
        return False
    if aim == _CAPITALS and not width and capitals_short(setting, model, model.turn) > 1:
        return False
    stacks = list_stacks(setting, model, 3, True, work.stacks)
    best, origin, goal = 0.0, NOWHERE, NOWHERE
    for rank in range(stacks + 1):
        stack = work.stacks[rank] if rank < stacks else origin  # last, redo the best one's reach
        if stack == NOWHERE:
            return False
        muster(
            setting, model, stack, spare(setting, troops_of(model.lands[stack].units)), reach.army
        )
        find_reach(setting, model, reach)
        for land in range(setting.graph.lands if rank < stacks else 0):
            if reach.arriving[land] and _is_aim(model, aim, land):
                merit = (
                    chance_to_take(reach, land, model.lands[land].power) - 0.03 * reach.steps[land]
                )
                if merit > best:
                    best, origin, goal = merit, stack, land
    return _add_route(work, reach, goal)
