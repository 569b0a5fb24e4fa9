"""What the network is shown of a position in Capitals, between turns.

Strengths are ratios, or shares of an average seat's, so that they carry over to any map.
"""

from math import log
from typing import Annotated

from whomp.ai.capitals.hard.armies import (
    Forces,
    Survey,
    best_chance,
    has_secret_site,
    make_survey,
    may_recruit,
    next_troops,
    tour,
)
from whomp.ai.capitals.hard.model import (
    PLACING,
    Model,
    Setting,
    capitals_short,
    income,
    recruits_at,
)
from whomp.ai.capitals.hard.reach import Reach, chance_to_take, is_at_front, unit_of
from whomp.ai.capitals.hard.troops import strength, win_chance
from whomp.ai.compiling import Floats, Inputs, Ints, Record, Records, compiled
from whomp.ai.network import SITES, clear
from whomp.core.game import MAX_PLAYERS


class SiteInputs(Inputs):
    """A stack, a capital or a depot."""

    in_use: float
    power: float
    log_power: float
    power_after_buying: float
    is_main: float
    is_capital: float
    is_own_capital: float
    recruits: float
    recruits_in_secret: float
    walled_in: float
    power_walled_in: float
    to_move: float
    falls_first: float  # before its owner's next turn
    falls_later: float
    falls_to_another: float
    margin_first: float
    margin_later: float
    power_at_stake: float
    capital_at_stake: float
    site_at_stake: float
    open_to_secret_depot: float
    near_missing_capital: float
    near_rival_main: float
    against_rival_main: float
    can_join_main: float
    can_reach_site: float
    # As an army
    lands_to_take: float
    rivals_lands_to_take: float
    best_prey: float
    best_depot: float
    best_capital: float
    capitals_in_reach: float
    tour_chance: float
    tour_margin: float


class SeatInputs(Inputs):
    alive: float
    few_players: float
    to_move: float
    moves_second: float
    turns_to_wait: float
    hand_is_seen: float
    force: float
    force_against_best: float
    spare_power: float
    main: float
    main_against_best: float
    best_army: float
    second_army: float
    size_of_armies: float
    land: float
    income: float
    income_against_best: float
    next_income: float
    lands_over: Annotated[Floats, 2]  # a multiple of three
    cards: Annotated[Floats, 5]
    cards_worth: float
    sites: float
    has_no_site: float
    holds_own_capital: float
    nearly_eliminated: float
    lands_at_risk: float
    main_at_stake: float
    lands_to_take: float
    best_prey: float
    capitals: float
    capitals_likely_kept: float
    capitals_short: Annotated[Floats, 4]
    chance_to_keep_all: float
    wins_unless_stopped: float
    tour_chance: float
    tour_chance_now: float
    tour_margin: float
    chance_at_every_capital: float
    capitals_likely_taken: float
    crowns: float
    crowns_behind: float
    crowns_behind_late: float
    pace_to_last_crown: float
    turns_ahead_in_crowns: float
    rank_near_round_limit: float
    is_placing: float
    has_placed: float
    first_round: float
    rule_hold: float
    rule_capitals: float
    rule_crowns: float
    rule_conquests: float
    rule_front: float


class Description(Record):
    seats: Annotated[Records[SeatInputs], MAX_PLAYERS]
    sites: Annotated[Records[SiteInputs], MAX_PLAYERS * SITES]
    scores: Annotated[Floats, MAX_PLAYERS]  # both stay 0: there is no score
    stakes: float
    survey: Survey
    chosen: Annotated[Ints, SITES]


@compiled
def describe(setting: Setting, model: Model, seen: Description) -> None:
    survey = seen.survey
    make_survey(setting, model, survey)
    for seat in range(setting.players):
        row, forces = seen.seats[seat], survey.forces[seat]
        clear(row.values)
        count = _choose_sites(setting, model, seat, forces, seen.chosen)
        for index in range(SITES):
            site = seen.sites[seat * SITES + index]
            clear(site.values)
            if index < count:
                land = seen.chosen[index]
                _describe_site(setting, model, survey, land, site)
                _describe_danger(setting, model, survey, land, site)
                row.main_at_stake = max(row.main_at_stake, site.power_at_stake)
                for rank in range(forces.count):
                    if forces.origins[rank] == land:
                        _describe_army(setting, model, survey, forces.reaches[rank], site, row)
        if count:
            _describe_means(setting, model, survey, seat, row)
            _describe_race(setting, model, survey, seat, row)
            _describe_turn(setting, model, survey, seat, row)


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
def _choose_sites(setting: Setting, model: Model, seat: int, forces: Forces, chosen: Ints) -> int:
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
def _margin(own: float, other: float) -> float:
    return 2 * (own - other) / (own + other + 1)


@compiled
def _describe_site(
    setting: Setting, model: Model, survey: Survey, index: int, site: SiteInputs
) -> None:
    land, steps = model.lands[index], setting.graph.steps[index]
    seat, forces = land.owner, survey.forces[land.owner]
    site.in_use, site.power, site.log_power = (
        1,
        2 * land.power / survey.scale,
        log(1 + land.power) / 2,
    )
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
        if model.lands[capital].owner != seat:
            site.near_missing_capital = max(site.near_missing_capital, 2 / (1 + steps[capital]))
        if side != seat and side < setting.players and model.sides[side].lands:
            main = survey.forces[side].main
            if 2 / (1 + steps[main]) > site.near_rival_main:
                site.near_rival_main = 2 / (1 + steps[main])
                site.against_rival_main = _margin(after_buying, model.lands[main].power)
    for rank in range(1, setting.graph.lands):
        near = setting.graph.nearest[index, rank]
        if steps[near] > 2:
            break
        owner = model.lands[near].owner
        if owner == seat:
            if may_recruit(model, forces, near):
                site.can_reach_site = site.power
        elif owner < setting.players and owner != model.viewer:
            site.open_to_secret_depot += (survey.forces[owner].fresh > land.power) * model.sides[
                owner
            ].cards
    site.open_to_secret_depot = min(2.0, 3 * site.open_to_secret_depot / setting.graph.lands)


@compiled
def _describe_danger(
    setting: Setting, model: Model, survey: Survey, index: int, site: SiteInputs
) -> None:
    land, first, later = model.lands[index], 0.0, 0.0
    after_buying = site.power_after_buying * survey.scale / 2
    for rival in range(setting.players):
        theirs = survey.forces[rival]
        for rank in range(theirs.count if rival != land.owner else 0):
            reach = theirs.reaches[rank]
            if theirs.wait < survey.forces[land.owner].wait:
                chance = chance_to_take(reach, index, land.power)
                site.falls_to_another = max(site.falls_to_another, min(chance, site.falls_first))
                site.falls_first = max(site.falls_first, chance)
                first = max(first, reach.arriving[index])
            elif reach.arriving[index] > later:
                later = reach.arriving[index]
                site.falls_later = win_chance(later, after_buying, unit_of(reach.army, later))
    site.margin_first = 1 + _margin(first, land.power) / 2 if first else 0
    site.margin_later = 1 + _margin(later, after_buying) / 2 if later else 0
    site.power_at_stake = site.falls_first * site.power
    site.capital_at_stake = site.falls_first * site.is_capital
    site.site_at_stake = site.falls_first * site.recruits


@compiled
def _describe_army(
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
    most = min(army.strength / 1.4, army.conquests)
    site.lands_to_take = 4 * min(lands, most) / setting.graph.lands
    site.rivals_lands_to_take = 4 * min(rivals_lands, most) / setting.graph.lands
    site.tour_chance, site.tour_margin = tour(setting, model, reach)
    row.lands_to_take = max(row.lands_to_take, site.lands_to_take + site.rivals_lands_to_take)
    row.best_prey = max(row.best_prey, site.best_prey)
    row.tour_chance = max(row.tour_chance, site.tour_chance)
    row.tour_margin = max(row.tour_margin, 1 + site.tour_margin)


@compiled
def _describe_means(
    setting: Setting, model: Model, survey: Survey, seat: int, row: SeatInputs
) -> None:
    side, forces, scale = model.sides[seat], survey.forces[seat], survey.scale
    force, main = forces.power + forces.fresh, model.lands[forces.main].power
    best_force, best_main, most_lands, at_risk = 0.0, 0.0, 0, 0.0
    for rival in range(setting.players):
        theirs = survey.forces[rival]
        if rival == seat or not model.sides[rival].lands:
            continue
        best_force = max(best_force, theirs.power + theirs.fresh)
        best_main = max(best_main, model.lands[theirs.main].power)
        most_lands = max(most_lands, model.sides[rival].lands)
        for rank in range(theirs.count if theirs.wait < forces.wait else 0):
            reach, open_lands = theirs.reaches[rank], 0
            for index in range(setting.graph.lands):
                land = model.lands[index]
                open_lands += land.owner == seat and reach.arriving[index] > land.power
            at_risk = max(
                at_risk, min(min(open_lands, reach.army.conquests), reach.army.strength / 2)
            )
    row.force, row.force_against_best = log((force + 1) / scale), 2 * _margin(force, best_force)
    row.spare_power, row.main = 2 * forces.spare_power / scale, 2 * main / scale
    row.main_against_best = _margin(main, best_main)
    row.best_army = 2 * forces.strengths[0] / scale if forces.count else 0
    row.second_army = 2 * forces.strengths[1] / scale if forces.count > 1 else 0
    row.size_of_armies = min(3.0, log(scale * survey.living / setting.graph.lands + 0.1)) - 0.7
    row.land = 3 * side.lands / setting.graph.lands
    row.income, row.next_income = (
        3 * income(setting, model, seat, 2) / scale,
        3 * forces.income / scale,
    )
    row.income_against_best = _margin(float(side.lands), float(most_lands))
    if side.lands % 3:
        row.lands_over[side.lands % 3 - 1] = 1
    if side.cards:
        row.cards[min(side.cards, 5) - 1] = 1
    row.cards_worth = 10 * side.cards / scale
    row.sites, row.has_no_site = min(forces.sites, 4) / 2, not forces.sites
    row.holds_own_capital = model.lands[side.capital].owner == seat
    row.nearly_eliminated = max(0, 5 - side.lands) / 3
    row.lands_at_risk = at_risk / side.lands


@compiled
def _turns_to_last_crown(setting: Setting, model: Model, survey: Survey, seat: int) -> float:
    side = model.sides[seat]
    turns = (setting.crowns - side.crowns) / (side.capitals + 0.3)
    return max(0.0, turns + (survey.forces[seat].wait or survey.living) / survey.living)


@compiled
def _describe_race(
    setting: Setting, model: Model, survey: Survey, seat: int, row: SeatInputs
) -> None:
    side, forces, short = (
        model.sides[seat],
        survey.forces[seat],
        capitals_short(setting, model, seat),
    )
    kept, keeps_all, taken, takes_all = 0.0, 1.0, 0.0, 1.0
    for founder in range(setting.sides):
        capital = model.sides[founder].capital
        land, safety = model.lands[capital], 1.0
        if land.owner != seat:
            chance = best_chance(forces, capital, land.power)
            taken, takes_all = taken + chance, takes_all * chance
            continue
        for rival in range(setting.players):
            if rival != seat and survey.forces[rival].wait < forces.wait:
                safety = min(safety, 1 - best_chance(survey.forces[rival], capital, land.power))
        kept, keeps_all = kept + safety, keeps_all * safety
    row.capitals, row.capitals_likely_kept = (
        2 * side.capitals / setting.sides,
        2 * kept / setting.sides,
    )
    row.capitals_likely_taken, row.chance_to_keep_all = 2 * taken / setting.sides, keeps_all
    row.chance_at_every_capital = takes_all * (short <= setting.sides)
    row.tour_chance_now = row.tour_chance * (not forces.wait)
    if short < 4:
        row.capitals_short[short] = 1
    row.wins_unless_stopped = 2 * keeps_all * (not short and forces.wait > 0)
    if setting.crowns:
        best, fastest = 0, 99.0
        for rival in range(setting.players):
            if rival != seat and model.sides[rival].lands:
                best = max(best, model.sides[rival].crowns)
                fastest = min(fastest, _turns_to_last_crown(setting, model, survey, rival))
        turns = _turns_to_last_crown(setting, model, survey, seat)
        row.crowns = 2 * side.crowns / setting.crowns
        row.crowns_behind = 3 * (best - side.crowns) / setting.crowns
        row.crowns_behind_late = row.crowns_behind * 2 * max(best, side.crowns) / setting.crowns
        row.pace_to_last_crown, row.turns_ahead_in_crowns = 3 / (1 + turns), _margin(fastest, turns)


@compiled
def _describe_turn(
    setting: Setting, model: Model, survey: Survey, seat: int, row: SeatInputs
) -> None:
    wait = survey.forces[seat].wait
    row.alive, row.few_players, row.hand_is_seen = 1, 2 / survey.living, seat == model.viewer
    row.to_move, row.moves_second, row.turns_to_wait = wait == 0, wait == 1, wait / survey.living
    row.is_placing, row.first_round = model.phase == PLACING, model.round_ == 1
    row.has_placed = row.is_placing * (model.sides[seat].place < model.sides[model.turn].place)
    row.rule_hold, row.rule_capitals = setting.hold, setting.capitals_win
    row.rule_crowns, row.rule_front = setting.crowns > 0, setting.dice.front > 0
    row.rule_conquests = setting.conquests < setting.graph.lands
    if setting.round_limit:
        rank = 2 * row.crowns + row.capitals + row.land / 3
        row.rank_near_round_limit = rank / max(1, setting.round_limit - model.round_ + 1)
