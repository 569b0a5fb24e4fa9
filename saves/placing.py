"""Who placed where in a finished game. Every result, list, rating and notice goes by this."""

from typing import NamedTuple

from whomp.saves.match import Match


class Rank(NamedTuple):
    place: int  # from 1; seats that tie share the best of their places
    won: bool
    quit: bool


def places(match: Match) -> list[Rank]:
    """Return each seat's place.

    Winners come first, then those still in play by the game's own score, then the eliminated, and
    last those who quit. Among the eliminated, and among those who quit, the later is better.
    Partners place together, but for one who quit.
    """
    seats, winners = range(len(match.seats)), match.table.state.winners
    merits = [_merit(match, seat) for seat in seats]
    return [
        Rank(
            place=1 + sum(other > merits[seat] for other in merits),
            won=seat in winners and not has_quit(match, seat),
            quit=has_quit(match, seat),
        )
        for seat in seats
    ]


def winners_of(match: Match) -> tuple[int, ...]:
    """The seats that won, if the game has a result. Whoever quit has not, even by their bot."""
    placed = places(match) if match.has_result else []
    return tuple(seat for seat, place in enumerate(placed) if place.won)


def has_quit(match: Match, number: int) -> bool:
    """Whether the seat's person resigned, lost the seat, or left the end of the game to a bot."""
    seat = match.seats[number]
    return bool(seat.quit_at) or seat.is_abandoned(match.time.moved)


def _merit(match: Match, seat: int) -> tuple[int, ...]:
    table, game = match.table, match.table.game
    if has_quit(match, seat):
        return 0, match.seats[seat].quit_at or len(match.seats) + 1
    if seat in table.state.winners:
        return (3,)
    if game.team_still_plays(table.state, seat):
        return 2, *game.rank(table.state, seat)
    turns = table.history.checkpoints
    alive = (turn.step for turn in turns if game.team_still_plays(turn.state, seat))
    return 1, max(alive, default=0)
