"""What the network is shown of a position in Capitals, between turns."""

from math import log
from typing import Annotated

from whomp.ai.capitals.hard.armies import (
    Survey,
    best_chance,
    make_survey,
)
from whomp.ai.capitals.hard.inputs import SeatInputs, SiteInputs
from whomp.ai.capitals.hard.model import (
    PLACING,
    Model,
    Setting,
    capitals_short,
    income,
)
from whomp.ai.capitals.hard.sites import (
    choose_sites,
    describe_army,
    describe_danger,
    describe_site,
    margin,
)
from whomp.ai.compiling import Floats, Ints, Record, Records, compiled
from whomp.ai.network import SITES, clear
from whomp.ai.sides import are_hostile
from whomp.core.game import MAX_PLAYERS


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
        count = choose_sites(setting, model, seat, forces, seen.chosen)
        for index in range(SITES):
            site = seen.sites[seat * SITES + index]
            clear(site.values)
            if index < count:
                land = seen.chosen[index]
                describe_site(setting, model, survey, land, site)
                describe_danger(setting, model, survey, land, site)
                row.main_at_stake = max(row.main_at_stake, site.power_at_stake)
                for rank in range(forces.count):
                    if forces.origins[rank] == land:
                        describe_army(setting, model, survey, forces.reaches[rank], site, row)
        if count:
            _describe_means(setting, model, survey, seat, row)
            _describe_race(setting, model, survey, seat, row)
            _describe_turn(setting, model, survey, seat, row)


@compiled
def _describe_means(
    setting: Setting, model: Model, survey: Survey, seat: int, row: SeatInputs
) -> None:
    side, forces, scale = model.sides[seat], survey.forces[seat], survey.scale
    force, main = forces.power + forces.fresh, model.lands[forces.main].power
    best_force, best_main, most_lands, at_risk = 0.0, 0.0, 0, 0.0
    for rival in range(setting.players):
        theirs = survey.forces[rival]
        if not are_hostile(setting.teams, rival, seat) or not model.sides[rival].lands:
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
    row.force, row.force_against_best = log((force + 1) / scale), 2 * margin(force, best_force)
    row.spare_power, row.main = 2 * forces.spare_power / scale, 2 * main / scale
    row.main_against_best = margin(main, best_main)
    row.best_army = 2 * forces.strengths[0] / scale if forces.count else 0
    row.second_army = 2 * forces.strengths[1] / scale if forces.count > 1 else 0
    row.size_of_armies = min(3.0, log(scale * survey.living / setting.graph.lands + 0.1)) - 0.7
    row.land = 3 * side.lands / setting.graph.lands
    row.income = 3 * income(setting, model, seat, 2) / scale
    row.next_income = 3 * forces.income / scale
    row.income_against_best = margin(float(side.lands), float(most_lands))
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
    turns = (setting.crowns_to_win[seat] - side.crowns) / (side.team_capitals + 0.3)
    return max(0.0, turns + (survey.forces[seat].wait or survey.living) / survey.living)


@compiled
def _describe_race(
    setting: Setting, model: Model, survey: Survey, seat: int, row: SeatInputs
) -> None:
    side = model.sides[seat]
    forces = survey.forces[seat]
    short = capitals_short(setting, model, seat)
    kept, keeps_all, taken, takes_all = 0.0, 1.0, 0.0, 1.0
    for founder in range(setting.sides):
        capital = model.sides[founder].capital
        land, safety = model.lands[capital], 1.0
        if are_hostile(setting.teams, land.owner, seat):
            chance = best_chance(forces, capital, land.power)
            taken, takes_all = taken + chance, takes_all * chance
            continue
        for rival in range(setting.players):
            is_sooner = survey.forces[rival].wait < survey.forces[land.owner].wait
            if is_sooner and are_hostile(setting.teams, rival, seat):
                safety = min(safety, 1 - best_chance(survey.forces[rival], capital, land.power))
        kept, keeps_all = kept + safety, keeps_all * safety
    row.capitals = 2 * side.team_capitals / setting.sides
    row.capitals_likely_kept = 2 * kept / setting.sides
    row.capitals_likely_taken, row.chance_to_keep_all = 2 * taken / setting.sides, keeps_all
    row.chance_at_every_capital = takes_all * (short <= setting.sides)
    row.tour_chance_now = row.tour_chance * (not forces.wait)
    if short < 4:
        row.capitals_short[short] = 1
    row.wins_unless_stopped = 2 * keeps_all * (not short and forces.wait > 0)
    if setting.crowns:
        own, best, fastest = side.crowns / setting.crowns_to_win[seat], 0.0, 99.0
        for rival in range(setting.players):
            if are_hostile(setting.teams, rival, seat) and model.sides[rival].lands:
                best = max(best, model.sides[rival].crowns / setting.crowns_to_win[rival])
                fastest = min(fastest, _turns_to_last_crown(setting, model, survey, rival))
        turns = _turns_to_last_crown(setting, model, survey, seat)
        row.crowns, row.crowns_behind = 2 * own, 3 * (best - own)
        row.crowns_behind_late = row.crowns_behind * 2 * max(best, own)
        row.pace_to_last_crown, row.turns_ahead_in_crowns = 3 / (1 + turns), margin(fastest, turns)


@compiled
def _describe_turn(
    setting: Setting, model: Model, survey: Survey, seat: int, row: SeatInputs
) -> None:
    wait = survey.forces[seat].wait
    row.alive, row.few_players, row.hand_is_seen = 1, 2 / survey.living, seat == model.viewer
    row.to_move, row.moves_second, row.turns_to_wait = wait == 0, wait == 1, wait / survey.living
    if setting.teams.members[seat] > 1:
        row.partners = setting.teams.members[seat] - 1
        row.share_of_seats = 2 * setting.teams.members[seat] / setting.players
        row.team_land = 2 * model.sides[seat].team_lands / setting.graph.lands
    row.is_placing, row.first_round = model.phase == PLACING, model.round_ == 1
    row.has_placed = row.is_placing * (model.sides[seat].place < model.sides[model.turn].place)
    row.rule_hold, row.rule_capitals = setting.hold, setting.capitals_win
    row.rule_crowns, row.rule_front = setting.crowns > 0, setting.dice.front > 0
    row.rule_conquests = setting.conquests < setting.graph.lands
    if setting.round_limit:
        rank = 2 * row.crowns + row.capitals + row.land / 3
        row.rank_near_round_limit = rank / max(1, setting.round_limit - model.round_ + 1)
