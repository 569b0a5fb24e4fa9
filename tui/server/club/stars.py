"""Awarding the stars of a shipped scenario, as its result is counted."""

from whomp.core.practice.scenario import stars_for
from whomp.saves.club.results import Result
from whomp.saves.match import Match
from whomp.tui.server.club.club import Club


def award_stars(club: Club, match: Match, result: Result) -> None:
    scenario, table = match.terms.scenario, match.table
    if scenario and scenario.id and (stars := stars_for(scenario, table.game, table.state)):
        account_id = club.account_id(match.seats[scenario.seat].player)
        club.accounts.create_if_local(account_id, result.ended)
        if account_id:
            club.stars.award(account_id, scenario.id, stars)
