"""Choosing the territories that matter most to a seat, and describing each."""

from math import log

from whomp.ai.capitals.hard.armies import (
    Forces,
    Survey,
    has_secret_site,
    may_recruit,
    next_troops,
    tour,
)
from whomp.ai.capitals.hard.inputs import SeatInputs, SiteInputs
from whomp.ai.capitals.hard.model import (
    Land,
    Model,
    Setting,
    is_hostile,
    recruits_at,
)
from whomp.ai.capitals.hard.reach import Reach, chance_to_take, is_at_front, unit_of
from whomp.ai.capitals.hard.troops import strength, win_chance
from whomp.ai.capitals.survey import STEP_COST
from whomp.ai.compiling import Ints, compiled
from whomp.ai.network import SITES
from whomp.ai.sides import are_hostile


@compiled
def _choose(chosen: Ints, count: int, land: int) -> int:
    for index in range(count):
        if chosen[index] == land:
            return count
    if count == SITES:
        return count
    chosen[count] = land
    return count + 1


@compiled
def choose_sites(setting: Setting, model: Model, seat: int, forces: Forces, chosen: Ints) -> int:
    if not model.sides[seat].lands:
        return 0
    chosen[0], count = forces.main, 1
    for rank in range(forces.count):
        count = _choose(chosen, count, forces.origins[rank])
    for side in range(setting.sides):
        if model.lands[model.sides[side].capital].owner == seat:
            count = _choose(chosen, count, model.sides[side].capital)
    for index in range(setting.graph.lands):
        land = model.lands[index]
        if land.owner == seat and (land.is_depot or land.power > 3):
            count = _choose(chosen, count, index)
    return count


@compiled
def margin(own: float, other: float) -> float:
    return 2 * (own - other) / (own + other + 1)


@compiled
def _joining(survey: Survey, land: Land, partners: Land) -> float:
    return 2 * min(land.power, partners.power) / survey.scale


@compiled
def describe_site(
    setting: Setting, model: Model, survey: Survey, index: int, site: SiteInputs
) -> None:
    land, steps = model.lands[index], setting.graph.steps[index]
    seat, forces = land.owner, survey.forces[land.owner]
    site.in_use = 1
    site.power = 2 * land.power / survey.scale
    site.log_power = log(1 + land.power) / 2
    after_buying = strength(setting.dice, next_troops(setting, model, forces, index))
    site.power_after_buying = 2 * after_buying / survey.scale
    site.is_main, site.to_move = index == forces.main, not forces.wait
    site.is_capital, site.is_own_capital = land.is_capital, index == model.sides[seat].capital
    site.recruits = recruits_at(model, seat, index)
    site.recruits_in_secret = not site.recruits and has_secret_site(model, seat, index)
    site.walled_in = not is_at_front(setting, model, index)
    site.power_walled_in = site.walled_in * site.power
    site.can_join_main = site.power_after_buying * (0 < steps[forces.main] <= 2)
    for side in range(setting.sides):
        capital = model.sides[side].capital
        if is_hostile(setting, model, seat, capital):
            site.near_missing_capital = max(site.near_missing_capital, 2 / (1 + steps[capital]))
        is_rival = side < setting.players and are_hostile(setting.teams, side, seat)
        if is_rival and model.sides[side].lands:
            main = survey.forces[side].main
            if 2 / (1 + steps[main]) > site.near_rival_main:
                site.near_rival_main = 2 / (1 + steps[main])
                site.against_rival_main = margin(after_buying, model.lands[main].power)
    for rank in range(1, setting.graph.lands):
        near = setting.graph.nearest[index, rank]
        if steps[near] > 2:
            break
        owner = model.lands[near].owner
        if owner == seat:
            if may_recruit(model, forces, near):
                site.can_reach_site = site.power
        elif not are_hostile(setting.teams, owner, seat):
            site.can_join_partner = max(
                site.can_join_partner, _joining(survey, land, model.lands[near])
            )
        elif owner < setting.players and owner != model.viewer:
            could_take_it = survey.forces[owner].fresh > land.power
            site.open_to_secret_depot += could_take_it * model.sides[owner].cards
    site.open_to_secret_depot = min(2.0, 3 * site.open_to_secret_depot / setting.graph.lands)


@compiled
def describe_danger(
    setting: Setting, model: Model, survey: Survey, index: int, site: SiteInputs
) -> None:
    land, first, later = model.lands[index], 0.0, 0.0
    after_buying = site.power_after_buying * survey.scale / 2
    for rival in range(setting.players):
        theirs = survey.forces[rival]
        for rank in range(theirs.count if are_hostile(setting.teams, rival, land.owner) else 0):
            reach = theirs.reaches[rank]
            if theirs.wait < survey.forces[land.owner].wait:
                chance = chance_to_take(reach, index, land.power)
                site.falls_to_another = max(site.falls_to_another, min(chance, site.falls_first))
                site.falls_first = max(site.falls_first, chance)
                first = max(first, reach.arriving[index])
            elif reach.arriving[index] > later:
                later = reach.arriving[index]
                site.falls_later = win_chance(later, after_buying, unit_of(reach.army, later))
    site.margin_first = 1 + margin(first, land.power) / 2 if first else 0
    site.margin_later = 1 + margin(later, after_buying) / 2 if later else 0
    site.power_at_stake = site.falls_first * site.power
    site.capital_at_stake = site.falls_first * site.is_capital
    site.site_at_stake = site.falls_first * site.recruits


@compiled
def describe_army(
    setting: Setting, model: Model, survey: Survey, reach: Reach, site: SiteInputs, row: SeatInputs
) -> None:
    army, lands, rivals_lands = reach.army, 0, 0
    for index in range(setting.graph.lands):
        land = model.lands[index]
        if not reach.arriving[index]:
            continue
        if reach.arriving[index] > land.power:
            lands += 1
            rivals_lands += land.owner < setting.players
        if land.power > 2 or land.is_capital or land.is_depot:
            chance = chance_to_take(reach, index, land.power)
            if land.owner < setting.players:
                site.best_prey = max(site.best_prey, 2 * chance * land.power / survey.scale)
                site.best_depot = max(
                    site.best_depot, chance * recruits_at(model, land.owner, index)
                )
            site.best_capital = max(site.best_capital, chance * land.is_capital)
            site.capitals_in_reach += 2 * chance * land.is_capital / setting.sides
    most = min(army.strength / STEP_COST, army.conquests)
    site.lands_to_take = 4 * min(lands, most) / setting.graph.lands
    site.rivals_lands_to_take = 4 * min(rivals_lands, most) / setting.graph.lands
    site.tour_chance, site.tour_margin = tour(setting, model, reach)
    row.lands_to_take = max(row.lands_to_take, site.lands_to_take + site.rivals_lands_to_take)
    row.best_prey = max(row.best_prey, site.best_prey)
    row.tour_chance = max(row.tour_chance, site.tour_chance)
    row.tour_margin = max(row.tour_margin, 1 + site.tour_margin)
