"""Who placed where in a game."""

from collections.abc import Callable

from whomp.ai.rivals import RATINGS
from whomp.ai.roster import BOT_TITLES
from whomp.saves.club.results import BOT_PREFIX, Placing, Result
from whomp.saves.match import Aid, Match, bot_name
from whomp.tui.server.stalling import has_abandoned

UNRATED_SINCE: dict[Aid, str] = {
    "hint": "a hint was taken",
    "load": "a save was loaded",
    "seed": "its dice or its position were chosen",
    "branch": "it went on from a replay",
    "seats": "the players were changed",
    "bot": "a bot of your own has no rating",
}


def _has_quit(match: Match, number: int) -> bool:
    """Return whether the seat's player resigned, or just left the end of the game to a bot."""
    seat = match.seats[number]
    return bool(seat.quitter) or has_abandoned(seat, match.time.moved)


def _merit(match: Match, number: int) -> tuple[int, ...]:
    """Return a key that ranks seats, the higher the better.

    Winners beat survivors, then the eliminated, then quitters, of whom the later is better.
    """
    game, state = match.table.game, match.table.state
    if _has_quit(match, number):
        return 0, match.seats[number].quit_at or len(match.seats) + 1
    return 1, number in state.winners, game.still_plays(state, number)


def result_of(match: Match, ended: float, account_of: Callable[[str], str]) -> Result:
    """Return the result of a match that `has_result`. A game of bots alone has no placings."""
    game, state = match.table.game, match.table.state
    place = _placings_of_people if match.is_contest else _placings_with_bots
    placings = sorted(place(match, account_of), key=lambda placing: (placing.place, placing.seat))
    bots = (each for each in placings if each.account_id.startswith(BOT_PREFIX))
    rated = match.is_rated and len(placings) > 1 and all(bot.rating_before for bot in bots)
    public = match.is_contest and not match.terms.code
    return Result(
        match.id, game.name, game.board.name, ended, state.round, rated, public, tuple(placings)
    )


def _placings_with_bots(match: Match, account_of: Callable[[str], str]) -> list[Placing]:
    game, state, own = match.table.game, match.table.state, match.solo_seat
    if own is None:
        return []
    merits = {
        number: (not seat.quit_at, number in state.winners, game.still_plays(state, number))
        for number, seat in enumerate(match.seats)
        if seat.bot or number == own
    }
    placings = []
    for number, merit in merits.items():
        seat, bot = match.seats[number], bot_name(match.seats[number].bot)
        placings.append(
            Placing(
                number,
                BOT_PREFIX + bot if bot else account_of(seat.owner),
                BOT_TITLES.get(bot, bot) or seat.name,
                place=1 + sum(other > merit for other in merits.values()),
                won=number in state.winners,
                quit=bool(seat.quit_at),
                rating_before=RATINGS[game.name].get(seat.bot or ""),
            )
        )
    return placings


def _placings_of_people(match: Match, account_of: Callable[[str], str]) -> list[Placing]:
    """Return a placing for each person. Someone with several seats is placed by their best."""
    state = match.table.state
    people = [number for number, seat in enumerate(match.seats) if seat.player]
    people.sort(key=lambda number: _merit(match, number))
    best_seats = {account_of(match.seats[number].player): number for number in people}
    merits = {number: _merit(match, number) for number in best_seats.values()}
    winners = state.winners or match.people_in_play  # if the others quit, bots may still be playing
    return [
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


def remarks_on(match: Match, result: Result) -> list[str]:
    """What the table is told once its result is counted."""
    changes = {each.name: each.rating_change for each in result.placings if each.rating_change}
    if match.is_contest:
        early = "The result is counted. From here on, play changes nothing in it."
        ratings = ", ".join(map(" ".join, changes.items()))
        remarks = "" if match.table.state.over else early, ratings and f"Ratings: {ratings}."
        return list(filter(None, remarks))
    if aid := match.terms.unrated_by:
        return [f"This game is unrated, since {UNRATED_SINCE[aid]}."]
    game = result.game.title()
    return [f"{game} rating for {name}: {change}." for name, change in changes.items()]
