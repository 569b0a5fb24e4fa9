"""The parts of a club, and what it does for the tables: it counts results, and tells people."""

import contextlib
import logging
import secrets
from pathlib import Path

from whomp.core.puzzle import Puzzle
from whomp.core.text import duration
from whomp.saves.club.accounts import LOCAL_ACCOUNT, Account, Accounts
from whomp.saves.club.chat import LobbyChat
from whomp.saves.club.codes import Codes
from whomp.saves.club.dailies import Dailies
from whomp.saves.club.database import ClubDatabase
from whomp.saves.club.devices import Devices
from whomp.saves.club.names import NO_NAME
from whomp.saves.club.puzzles import PuzzleResults
from whomp.saves.club.ratings import Ratings
from whomp.saves.club.results import Results
from whomp.saves.envelope import SaveError
from whomp.saves.match import Match
from whomp.tui.protocol.errors import Refused
from whomp.tui.server.clock import Clock
from whomp.tui.server.club.daily import score_of
from whomp.tui.server.club.gate import Gate
from whomp.tui.server.club.guesses import Guesses
from whomp.tui.server.club.notifier import Notification, Notifier, Occasion
from whomp.tui.server.club.online import Online
from whomp.tui.server.club.outcome import result_of

# The database's facts.
MESSAGE_OF_THE_DAY, _RUNNING_TIME, _DAILY_SECRET = (
    "message of the day",
    "running time",
    "daily secret",
)
_log = logging.getLogger("whomp")


class Club:
    def __init__(
        self, folder: Path, clock: Clock | None = None, notifier: Notifier | None = None
    ) -> None:
        self.folder, self.clock, self.notifier = folder, clock or Clock(), notifier or Notifier()
        self.database = database = ClubDatabase(folder)
        self.accounts, self.codes = Accounts(database), Codes(database)
        self.results, self.chat = Results(database), LobbyChat(database)
        self.ratings, self.puzzles = Ratings(database), PuzzleResults(database)
        self.dailies, self.devices = Dailies(database), Devices(database)
        self.online, self.guesses = Online(), Guesses()
        self.gate = Gate(self.accounts, self.devices, self.codes, self.online)

    def resume_running_time(self) -> None:
        if stopped_at := self.database.fact(_RUNNING_TIME):
            self.clock.go_on_from(stopped_at)
        self.note_running_time()

    def note_running_time(self) -> None:
        with contextlib.suppress(SaveError):
            self.database.set_fact(_RUNNING_TIME, self.clock.now())

    def named(self, name: str) -> Account:
        if account := self.accounts.named(name):
            return account
        raise Refused(f"nobody here is called {name[:40]!r}")

    def name_of(self, identity: str) -> str:
        account = self.accounts.get(identity)
        return account.name if account else NO_NAME

    def _account_id(self, identity: str) -> str:
        if account := self.accounts.get(identity):
            return account.id
        return "" if self.accounts.has_id(identity) else identity or LOCAL_ACCOUNT

    def count_result(
        self, match: Match, ended: float | None = None, announced: bool = True
    ) -> bool:
        """Record the result of `match`, and return whether it had a new one. A copy has none.

        Call once it is on disk. If the server dies first, or the database fails, the result is
        found in the save later.
        """
        try:
            if not match.has_result or match.terms.copy_of or self.results.has(match.id):
                return False
            result = result_of(match, ended or self.clock.unix(), self._account_id)
            with self.database.transaction():
                for placing in result.placings:
                    self.accounts.create_if_local(placing.account_id, result.ended)
                counted = self.results.record(result)
                if match.terms.scored and match.solo_seat is not None:
                    self.dailies.finish(match.id, score_of(match, match.solo_seat))
            for placing in result.placings if counted and announced and match.is_contest else ():
                self.announce("result", placing.account_id, match)
        except SaveError as error:
            _log.error("the result of %s is not counted yet: %s", match.id, error)
            return False
        self.online.lobby_changed()
        return counted is not None

    def record_puzzle(self, account_id: str, puzzle: Puzzle, solved: bool, shown: bool) -> None:
        self.accounts.create_if_local(account_id, now := self.clock.unix())
        if shown:
            self.puzzles.note_shown(account_id, puzzle, now)
        else:
            self.puzzles.record(account_id, puzzle, solved, now)

    def daily_secret(self) -> str:
        """What makes this host's daily dice its own, so that nobody can learn them at home."""
        if not self.database.fact(_DAILY_SECRET):
            self.database.set_fact(_DAILY_SECRET, secrets.token_hex(16))
        return str(self.database.fact(_DAILY_SECRET))

    def begin_daily(self, account_id: str, match: Match) -> bool:
        """Make `match` the player's scored try, unless they have one. Return whether it is."""
        self.accounts.create_if_local(account_id, self.clock.unix())
        return self.dailies.begin(account_id, match.table.game.name, match.terms.daily, match.id)

    def announce(self, occasion: Occasion, identity: str, match: Match) -> None:
        """Tell a player, on their screens and through the host's program."""
        account = self.accounts.get(identity)
        if account is None or account.is_banned:
            return
        if occasion == "invitation" and not self.accounts.muted_by(account.id).isdisjoint(
            match.owners
        ):
            return
        visits, state = self.online.of(account.id), match.table.state
        text = self._wording(occasion, account, match)
        self.online.tell((visit for visit in visits if not visit.is_at(match)), text)
        notification = Notification(
            event=occasion,
            player=account.name,
            account=account.id,
            table=match.id,
            game=match.table.game.name,
            round=state.round,
            deadline=self.clock.as_unix(match.time.deadline) if match.awaited else None,
            players=tuple(seat.name for seat in match.seats if seat.player),
            at_table=any(visit.is_at(match) for visit in visits),
            text=text,
        )
        self.notifier.send(notification)

    def _wording(self, occasion: Occasion, account: Account, match: Match) -> str:
        own, title = self.accounts.identities(account.id), match.table.game.name.title()
        others = ", ".join(seat.name for seat in match.seats if seat.player not in {"", *own})
        game = f"{title} with {others}" if others else title
        if occasion == "invitation":
            return f"You are invited to {'a rematch of ' if match.terms.rematch else ''}{game}."
        if occasion == "result" and (result := self.results.get(match.id)):
            return result.as_told_to(account.id)
        if occasion == "result":
            return f"{game} was called off."
        if occasion == "deadline" and match.time.deadline is not None:
            return f"You have {duration(match.time.deadline - self.clock.now())} to move in {game}."
        return f"Your turn in {game}."
