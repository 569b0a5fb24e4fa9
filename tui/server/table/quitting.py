"""Seats that are given up, and the games that end before their rules say so."""

from msgspec.structs import replace

from whomp.ai.roster import STAND_IN
from whomp.core.notation import SEAT_NAMES
from whomp.core.options import resolve_rules
from whomp.core.practice.scenario import end_if_settled
from whomp.saves.match import Match, Seat
from whomp.tui.protocol.updates import WayOut


def way_out(match: Match) -> WayOut:
    """What quitting means now. A scored daily deal cannot be called off: its deal has been seen."""
    if not match.terms.begun:
        return "leave-seat"
    if match.terms.scored or match.terms.scenario:
        return "resign"
    people = (number for number, seat in enumerate(match.seats) if seat.is_person or seat.quitter)
    return "resign" if all(map(match.has_had_turn, people)) else "call-off"


def call_off(match: Match) -> None:
    match.terms = replace(match.terms, void=True, rated=False)
    match.table.end_early([], "called-off")


def give_up_seat(match: Match, number: int) -> None:
    """Open the seat again or, once play has begun, give it to a bot."""
    seat = match.seats[number]
    owner = seat.owner
    if match.terms.begun:
        seat.quit_at = 1 + max(other.quit_at for other in match.seats)
        seat.bot, seat.owner, seat.quitter = STAND_IN, "", owner
        if number == match.table.state.turn:
            match.time.deadline = match.time.reminder = None
    else:
        orders = resolve_rules(match.table.game.standing_orders, {})
        match.seats[number] = Seat(SEAT_NAMES[number], orders=orders)
    if owner == match.terms.opener:
        pass_on_table(match)


def news_for_partners(match: Match, number: int) -> str:
    """Say what it means to the people on its side that a seat was given up, if any play on."""
    seats, partners = match.seats, match.table.game.partners_of(number)
    names = " and ".join(seats[each].name for each in partners if seats[each].is_person)
    if not names or way_out(match) != "resign":
        return ""
    stake = f" For {names}, a win still counts and a loss costs nothing." * match.terms.rated
    return f"A bot plays on for {seats[number].name}.{stake}"


def step_in_set_up(match: Match) -> int | None:
    return None if match.table.state.round else len(match.table.history.steps)


def resign_to_bots(match: Match) -> None:
    """End a game that is played at one terminal."""
    if way_out(match) == "call-off":
        return call_off(match)
    for number in match.people_in_play:
        match.seats[number].quit_at = 1
    return match.table.end_early(match.bots_in_play or match.people_in_play)


def pass_on_table(match: Match) -> None:
    """Make the first person with a seat its opener, if there is one."""
    heir = next((seat.owner for seat in match.seats if seat.owner), match.terms.opener)
    match.terms = replace(match.terms, opener=heir)


def end_if_decided(match: Match) -> None:
    """End a game in which the people's places can no longer change, so that it has one result."""
    if match.terms.scenario:
        end_if_settled(match.terms.scenario, match.table)
    if match.terms.begun and not match.table.state.over:
        _end_if_decided(match)
    for seat in match.seats if match.table.state.over else ():
        if seat.quitter:  # so that they can review the game, and be offered a rematch
            seat.bot, seat.owner = None, seat.quitter


def _end_if_decided(match: Match) -> None:
    table, seats, in_play = match.table, match.seats, match.people_in_play
    game = table.game
    staying = {game.team_of[n] for n, seat in enumerate(seats) if seat.is_person}
    # A team has quit only once all its people have: until then a bot plays on beside the others.
    given_up = {game.team_of[n] for n, seat in enumerate(seats) if seat.quitter} - staying
    playing = {team for team in game.teams if game.team_still_plays(table.state, team[0])}
    stayers = {seat.owner for seat in seats if seat.is_person}
    is_alone = 1 in (len(stayers), len(staying), len(playing - given_up))
    if any(seat.quitter for seat in seats) and way_out(match) == "call-off":
        call_off(match)
    elif given_up and in_play and is_alone:
        table.end_early(in_play)
    elif (staying or given_up) and not in_play:
        contenders = [team[0] for team in playing - given_up]
        table.end_early(contenders, "resignation" if playing & given_up else "knockout")
