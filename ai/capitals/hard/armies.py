"""Each seat's strongest armies, as they will be once it has bought, and what they could take."""

from typing import Annotated

from whomp.ai.capitals.hard.model import (
    FOUNDING,
    NOWHERE,
    Model,
    Setting,
    capitals_short,
    income,
    is_hostile,
    recruits_at,
    spare,
    troops_of,
)
from whomp.ai.capitals.hard.reach import (
    Reach,
    chance_to_take,
    find_reach,
    going_on,
    is_at_front,
    muster,
    unit_of,
)
from whomp.ai.capitals.hard.troops import plus, reinforced, strength, win_chance
from whomp.ai.capitals.strength import Troops
from whomp.ai.capitals.survey import STEP_COST
from whomp.ai.compiling import Floats, Ints, Record, Records, compiled
from whomp.core.game import MAX_PLAYERS

ARMIES = 3
_LIKELY_TRADE = 0, 0, 0, 4, 8, 10  # points, by the size of a hand


class Forces(Record):
    wait: int  # turns that come before the seat's own
    income: int
    fresh: int  # the points that it will probably have to spend
    sites: int
    power: float  # of all its units
    spare_power: float
    main: int  # the territory with the most power
    count: int
    origins: Annotated[Ints, ARMIES]  # the strongest first
    strengths: Annotated[Floats, ARMIES]
    reaches: Annotated[Records[Reach], ARMIES]


class Survey(Record):
    living: int
    scale: float  # the strength of an average seat
    forces: Annotated[Records[Forces], MAX_PLAYERS]


@compiled
def has_secret_site(model: Model, seat: int, land: int) -> bool:
    is_known = seat == model.viewer and land != model.newest_card
    return is_known and model.lands[land].card_holder == seat


@compiled
def may_recruit(model: Model, forces: Forces, land: int) -> bool:
    seat = model.lands[land].owner
    return not forces.sites or recruits_at(model, seat, land) or has_secret_site(model, seat, land)


@compiled
def next_troops(setting: Setting, model: Model, forces: Forces, land: int) -> Troops:
    """What `land` would hold if all its owner's new units could and did go there."""
    troops, side = troops_of(model.lands[land].units), model.sides[model.lands[land].owner]
    if land == side.capital:
        troops = plus(troops, troops_of(side.unplaced))
    if may_recruit(model, forces, land):
        return reinforced(setting.dice, troops, forces.fresh)
    return troops


@compiled
def make_survey(setting: Setting, model: Model, survey: Survey) -> None:
    survey.living, survey.scale = 0, 0.0
    for wait in range(setting.players):
        place = (model.sides[model.turn].place + wait) % setting.players
        seat = model.order[place]
        side, forces = model.sides[seat], survey.forces[seat]
        round_ = max(1, model.round_ + (place < model.sides[model.turn].place))
        forces.wait, forces.income = survey.living, income(setting, model, seat, round_)
        forces.fresh = forces.income + _LIKELY_TRADE[min(side.cards, 5)]
        forces.power = forces.spare_power = strength(setting.dice, troops_of(side.unplaced))
        forces.sites, forces.count, forces.main = 0, 0, NOWHERE
        survey.living += side.lands > 0
    for index in range(setting.graph.lands):
        land = model.lands[index]
        if land.owner < setting.players:
            forces = survey.forces[land.owner]
            forces.power += land.power
            forces.spare_power += max(0.0, land.power - 1.5)
            forces.sites += recruits_at(model, land.owner, index)
            if forces.main == NOWHERE or land.power > model.lands[forces.main].power:
                forces.main = index
    if model.phase == FOUNDING:
        survey.forces[model.turn].sites = 0
    for index in range(setting.graph.lands):
        land = model.lands[index]
        if land.owner < setting.players:
            forces = survey.forces[land.owner]
            if land.power > 2 or may_recruit(model, forces, index):
                _rank_army(setting, model, forces, index)
    for seat in range(setting.players):
        forces = survey.forces[seat]
        survey.scale += (forces.power + forces.fresh) / survey.living
        for rank in range(forces.count):
            origin, reach = forces.origins[rank], forces.reaches[rank]
            troops = spare(setting, next_troops(setting, model, forces, origin))
            muster(setting, model, origin, troops, reach.army)
            find_reach(setting, model, reach)
    survey.scale = max(survey.scale, 1.0)


@compiled
def _rank_army(setting: Setting, model: Model, forces: Forces, land: int) -> None:
    if not is_at_front(setting, model, land):
        return
    power = strength(setting.dice, next_troops(setting, model, forces, land))
    if forces.count == ARMIES and power <= forces.strengths[ARMIES - 1]:
        return
    rank = min(forces.count, ARMIES - 1)
    while rank and forces.strengths[rank - 1] < power:
        forces.origins[rank] = forces.origins[rank - 1]
        forces.strengths[rank] = forces.strengths[rank - 1]
        rank -= 1
    forces.origins[rank], forces.strengths[rank] = land, power
    forces.count = min(forces.count + 1, ARMIES)


@compiled
def best_chance(forces: Forces, land: int, defence: float) -> float:
    chance = 0.0
    for rank in range(forces.count):
        chance = max(chance, chance_to_take(forces.reaches[rank], land, defence))
    return chance


@compiled
def tour(setting: Setting, model: Model, reach: Reach) -> tuple[float, float]:
    """Estimate an army's chance to take enough capitals to win, and its share left over.

    The share is of its strength, and is negative if the army falls short.
    """
    army, visited, here = reach.army, 0, NOWHERE
    short = capitals_short(setting, model, army.seat)
    if short > setting.sides - model.sides[army.seat].team_capitals:
        return 0.0, -1.0
    chance, left, steps, lacking = 1.0, army.strength, 0, 0.0
    for _ in range(short):
        best, nearest = 0, 1 << 30
        for side in range(setting.sides):
            land = model.sides[side].capital
            if is_hostile(setting, model, army.seat, land) and not visited >> side & 1:
                away = setting.graph.steps[army.origin if here == NOWHERE else here, land]
                if away < nearest:
                    best, nearest = side, away
        land, visited = model.sides[best].capital, visited | 1 << best
        if not reach.arriving[land]:
            chance = 0.0
        if here == NOWHERE and reach.arriving[land]:
            left, steps = float(reach.arriving[land]), reach.steps[land]
        else:
            left -= STEP_COST * unit_of(army, left) * (nearest - 1)
            steps += nearest
        defence = model.lands[land].power
        chance *= win_chance(left, defence, unit_of(army, left)) * (steps <= army.conquests)
        lacking += max(0.0, defence - left)
        here, left = land, max(0.0, going_on(setting, army, max(left, 0.0), defence))
    return chance, (left - lacking) / (army.strength + lacking + 1)
