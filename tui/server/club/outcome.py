"""Who placed where in a game between people."""

from collections.abc import Callable

from whomp.saves.club.results import Placing, Result
from whomp.saves.match import Match
from whomp.tui.server.stalling import has_abandoned


def _has_quit(match: Match, number: int) -> bool:
    """Whoever left the end of the game to a bot has quit, even without saying so."""
    seat = match.seats[number]
    return bool(seat.quitter) or has_abandoned(seat, match.time.moved)


def _merit(match: Match, number: int) -> tuple[int, ...]:
    """A winner, a survivor, someone eliminated, and then those who quit, the later the better."""
    game, state = match.table.game, match.table.state
    if _has_quit(match, number):
        return 0, match.seats[number].quit_at or len(match.seats) + 1
    return 1, number in state.winners, game.still_plays(state, number)


def result_of(match: Match, ended: float, account_of: Callable[[str], str]) -> Result:
    """Of a match that is decided. Someone with several seats is placed by their best."""
    game, state = match.table.game, match.table.state
    people = [number for number, seat in enumerate(match.seats) if seat.player]
    people.sort(key=lambda number: _merit(match, number))
    best_seats = {account_of(match.seats[number].player): number for number in people}
    merits = {number: _merit(match, number) for number in best_seats.values()}
    winners = state.winners or match.people_in_play  # if the others quit, bots may still be playing
    placings = [
        Placing(
            number,
            account_id,
            match.seats[number].name,
            place=1 + sum(merit > merits[number] for merit in merits.values()),
            won=number in winners and not _has_quit(match, number),
            quit=_has_quit(match, number),
        )
        for account_id, number in best_seats.items()
    ]
    placings.sort(key=lambda placing: (placing.place, placing.seat))
    rated, public = match.is_rated and len(placings) > 1, not match.terms.code
    return Result(
        match.id, game.name, game.board.name, ended, state.round, rated, public, tuple(placings)
    )


def rating_changes(result: Result) -> str:
    changes = (f"{placing.name} {placing.rating_change}" for placing in result.placings)
    return f"Ratings: {', '.join(changes)}."
