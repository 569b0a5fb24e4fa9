"""A finished game as the club records it, and what its table is told of that."""

from collections.abc import Callable

from whomp.ai.rivals import ratings_at
from whomp.ai.roster import BOT_TITLES
from whomp.saves.club.results import BOT_PREFIX, Placing, Result
from whomp.saves.match import Match, bot_name
from whomp.saves.placing import places
from whomp.tui.server.policy.rating import UNRATED_SINCE


def result_of(match: Match, ended: float, account_of: Callable[[str], str]) -> Result:
    """Return the result of a match that `has_result`.

    A scenario, or a game of bots alone, has no placings and so is on nobody's record.
    `account_of` gives the account of a seat's identity, or "" if that has been deleted.
    """
    game, is_contest = match.table.game, match.is_contest
    has_people = is_contest or (match.solo_seat is not None and not match.terms.scenario)
    is_between_people = is_contest and not match.people_are_partners
    return Result(
        id=match.id,
        game=game.name,
        map=game.board.name,
        ended=ended,
        rounds=match.table.state.round,
        rated=match.terms.rated and has_people,
        public=is_between_people and not match.terms.code,
        contest=is_between_people,
        placings=tuple(_placings(match, account_of)) if has_people else (),
    )


def _placings(match: Match, account_of: Callable[[str], str]) -> list[Placing]:
    """Return every seat's placing, the best first.

    An account is placed once: at a shared table by its best seat, and alone by its first.
    """
    game, placings = match.table.game, list[Placing]()
    ratings = ratings_at(game.name, game.players)
    for number, place in sorted(enumerate(places(match)), key=lambda pair: pair[1].place):
        seat, team = match.seats[number], game.team_of[number][0] if game.has_teams else None
        if seat.bot and not seat.quitter:
            bot = bot_name(seat.bot)
            name, rating = BOT_TITLES.get(bot, bot), ratings.get(seat.bot)
            placings.append(Placing(number, BOT_PREFIX + bot, name, *place, rating, team=team))
            continue
        account_id = account_of(seat.player)
        is_placed = any(each.account_id == account_id for each in placings)
        counts = not is_placed if match.is_contest else number == match.solo_seat
        name = seat.name if account_id else ""
        placings.append(Placing(number, account_id if counts else "", name, *place, team=team))
    return placings


def result_notes(match: Match, result: Result | None, viewer_id: str) -> tuple[str, ...]:
    """Say what a finished game counted for. A rating against bots is told only to its owner."""
    if match.terms.void and match.terms.league:
        return ("Whoever did not stay for their first turn forfeits it in the league.",)
    if match.terms.void:
        return ("It ended before everyone had had a turn, so it counts for nobody.",)
    if match.terms.copy_of:
        return ("This was a copy, so it is not on anyone's record.",)
    if match.terms.scenario:
        return ()
    placings = result.placings if result else ()
    changed = [each for each in placings if each.rating_change and each.account_id]
    if result and result.contest and changed:
        return (f"Ratings: {', '.join(f'{each.name} {each.rating_change}' for each in changed)}.",)
    if result and changed:
        own = [each.rating_change for each in changed if each.account_id == viewer_id]
        return tuple(f"Your {result.game.title()} rating against bots: {each}." for each in own)
    reason = match.terms.unrated_by
    return (f"This game is unrated, since {UNRATED_SINCE[reason]}.",) if reason else ()
