"""Seats that are given up, and the games that end by it."""

from msgspec.structs import replace

from whomp.ai.roster import STAND_IN
from whomp.core.notation import SEAT_NAMES
from whomp.core.options import resolve_rules
from whomp.saves.match import Match, Seat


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


def resign_to_bots(match: Match) -> None:
    """End a game that is played at one terminal."""
    table = match.table
    for number in match.people_in_play:
        match.seats[number].quit_at = 1
    table.end_by_resignation(match.bots_in_play or match.people_in_play)


def pass_on_table(match: Match) -> None:
    """Make the first person with a seat its opener, if there is one."""
    heir = next((seat.owner for seat in match.seats if seat.owner), match.terms.opener)
    match.terms = replace(match.terms, opener=heir)


def end_if_given_up(match: Match) -> None:
    """After someone has quit, end the game if only one contender, or only bots, remain."""
    table, seats = match.table, match.seats
    if not any(seat.quitter for seat in seats):
        return
    playing = [n for n in range(len(seats)) if table.game.still_plays(table.state, n)]
    contenders = [n for n in playing if not seats[n].quitter]
    if len(contenders) < 2 or not match.people_in_play:
        table.end_by_resignation(contenders or playing)
    for number, seat in enumerate(seats):
        # Losing quitters get their seats back, so that they can review and be offered a rematch.
        if table.state.over and seat.quitter and number not in table.state.winners:
            seat.bot, seat.owner = None, seat.quitter
