"""Telling a player of a turn, a result or a league: on their screens, and by the notifier."""

from whomp.core.text import DAY, duration
from whomp.saves.club.accounts import Account
from whomp.saves.club.leagues import League
from whomp.saves.club.results import Result
from whomp.saves.match import MISSES_ALLOWED, Match
from whomp.tui.server.club.club import Club
from whomp.tui.server.club.notifier import Notification, Occasion
from whomp.tui.server.policy.access import Access

_NEWS_SECONDS = 3 * DAY  # a result that is counted later than this is not announced


class Notices:
    def __init__(self, club: Club, access: Access) -> None:
        self._club, self._access = club, access
        club.once_counted.append(self._announce_result)

    def _announce_result(self, match: Match, result: Result) -> None:
        if match.is_contest and self._club.clock.unix() - result.ended < _NEWS_SECONDS:
            for placing in result.placings:
                self.announce("result", placing.account_id, match)

    def announce(self, occasion: Occasion, identity: str, match: Match) -> None:
        club, account = self._club, self._club.accounts.get(identity)
        if account is None or account.is_banned:
            return
        if occasion == "invitation" and club.accounts.muted_by(account.id) & set(match.owners):
            return
        visits, text = club.online.of(account.id), self._wording(occasion, account, match)
        club.online.tell((visit for visit in visits if not visit.is_at(match)), text)
        notification = Notification(
            event=occasion,
            player=account.name,
            account=account.id,
            table=match.id,
            game=match.table.game.name,
            round=match.table.state.round,
            deadline=club.clock.as_unix(match.time.deadline) if match.awaited else None,
            players=tuple(seat.name for seat in match.seats if seat.player),
            at_table=any(visit.is_at(match) for visit in visits),
            text=text,
            url=self._access.url_of(match) or None,
        )
        club.notifier.send(notification)

    def announce_league(self, league: League, identity: str, text: str) -> None:
        club, account = self._club, self._club.accounts.get(identity)
        if account is None or account.is_banned:
            return
        club.online.tell(club.online.of(account.id), text)
        notification = Notification(
            event="league",
            player=account.name,
            account=account.id,
            table="",
            game=league.terms.game,
            round=league.latest_round,
            deadline=None,
            players=tuple(map(club.name_of, league.entrants)),
            at_table=False,
            text=text,
            url=self._access.url_of_league(league.code) or None,
        )
        club.notifier.send(notification)

    def _wording(self, occasion: Occasion, account: Account, match: Match) -> str:
        club, title = self._club, match.table.game.name.title()
        own = club.accounts.identities(account.id)
        others = ", ".join(seat.name for seat in match.seats if seat.player not in {"", *own})
        game = f"{title} with {others}" if others else title
        if occasion == "invitation":
            return f"You are invited to {'a rematch of ' if match.terms.rematch else ''}{game}."
        if occasion == "result" and (result := club.results.get(match.id)):
            return result.as_told_to(account.id)
        if occasion == "missed":
            return f"You missed your turn in {game}. {_cost_of_miss(match, own)}"
        if occasion == "deadline" and match.time.deadline is not None:
            return f"You have {duration(match.time.deadline - club.clock.now())} to move in {game}."
        return f"Your turn in {game}."


def _cost_of_miss(match: Match, identities: frozenset[str]) -> str:
    seat = next((seat for seat in match.seats if seat.player in identities), None)
    if match.terms.void:
        cost = "you forfeit" if match.terms.league else "the game is called off"
        return f"It was your first, so {cost}."
    if seat is None or seat.quitter:
        return "You have lost your seat."
    left = MISSES_ALLOWED - seat.missed
    more = "the next too" if left <= 1 else f"{left} more in a row"
    return f"A bot plays it. If you miss {more}, you lose your seat."
