"""The few best things to do next in a turn of Capitals."""

from whomp.ai.capitals.hard.cards import trade_sets
from whomp.ai.capitals.hard.drafts import draft_attacks, draft_places, list_sites
from whomp.ai.capitals.hard.model import (
    ATTACKING,
    MOVING,
    NOWHERE,
    PLACING,
    Model,
    copy_model,
    set_units,
    spare,
    troops_of,
)
from whomp.ai.capitals.hard.playing import MOST_MOVES, Plan, play_plan, recruit
from whomp.ai.capitals.hard.trials import (
    MOST_PLANS,
    Workspace,
    improve_moves,
    judge,
    judge_draft,
    offer,
    try_drafts,
)
from whomp.ai.capitals.hard.troops import minus, size, strongest
from whomp.ai.compiling import Records, compiled, copy_record, entry_point
from whomp.core.game import NOBODY


@entry_point
def rank_plans(spaces: Records[Workspace], models: Records[Model], width: int) -> int:
    """Fill in `plans`, and return how many. A `width` of 0 only judges the position itself."""
    work = spaces[0]
    setting, start, draft = work.setting, work.start, work.draft
    work.count, work.keep = 0, min(MOST_PLANS - 1, 3 * width - 1)
    copy_model(setting, models[0], start)
    if not width:
        judge(work, start)
        for seat in range(setting.players if start.actor != NOBODY else 0):
            models[0].chances[seat] = start.chances[seat]
        return 0
    draft.site, draft.attacks = NOWHERE, 0
    if start.phase == PLACING:
        draft_places(work, width)
        try_drafts(work)
        return work.count
    if start.phase < ATTACKING:
        trade_sets(setting, start, work.hand)
    sites = list_sites(work, 1 + 2 * width)
    try_drafts(work)
    copy_record(work.plans[0], work.seeds[0])
    if start.phase != MOVING and start.taken < setting.conquests:
        draft_attacks(work, sites, work.seeds[0].site, width)
    try_drafts(work)
    seeds = work.count + 1
    for index in range(1, seeds):
        copy_record(work.plans[index - 1], work.seeds[index])
    work.count, work.keep = 0, MOST_PLANS
    for index in range(seeds):
        copy_record(work.seeds[index], work.draft)
        if index and width > 1:
            _improve_force(work)
        improve_moves(work, width, width)
        offer(work)
    if not work.plans[0].attacks:
        copy_record(work.plans[0], work.draft)
        improve_moves(work, MOST_MOVES, width)
        copy_record(draft, work.plans[0])
    return work.count


@entry_point
def follow(
    spaces: Records[Workspace],
    models: Records[Model],
    plans: Records[Plan],
    luck: int,
    with_dice: bool,
) -> None:
    work, model = spaces[0], models[0]
    if PLACING < model.phase < ATTACKING:
        trade_sets(work.setting, model, work.hand)
    play_plan(work.setting, model, plans[0], luck, with_dice)


@compiled
def _improve_force(work: Workspace) -> None:
    """Try the draft's route with more of the stack, and with less."""
    setting, draft, seat = work.setting, work.draft, work.start.turn
    copy_model(setting, work.start, work.bought)
    recruit(setting, work.bought, draft.site)
    free = spare(setting, troops_of(work.bought.lands[draft.origins[0]].units))
    copy_record(draft, work.best)
    units = size(free)
    for share in (1.0, 0.8, 0.6, 0.4, -0.5, -0.3, -0.15):  # negative: that share of the cheapest
        force = strongest(free, units * (share % 1 or 1.0) // 1)
        set_units(draft.force, force if share > 0 else minus(free, force))
        if size(troops_of(draft.force)) >= 1 and judge_draft(work, 1.0 * work.best.chances[seat]):
            copy_record(draft, work.best)
    copy_record(work.best, work.draft)
