"""The parts of a club, and the counting of results, which its features listen for."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Callable
from pathlib import Path

from whomp.core.game import Game, State
from whomp.core.table import Table
from whomp.saves.club.accounts import LOCAL_ACCOUNT, LOCAL_IDENTITY, Account, Accounts
from whomp.saves.club.chat import LobbyChat
from whomp.saves.club.codes import Codes
from whomp.saves.club.dailies import Dailies
from whomp.saves.club.database import ClubDatabase
from whomp.saves.club.devices import Devices
from whomp.saves.club.holidays import Holidays
from whomp.saves.club.leagues import Leagues
from whomp.saves.club.map_offers import MapOffers
from whomp.saves.club.names import NO_NAME
from whomp.saves.club.puzzles import PuzzleResults
from whomp.saves.club.ratings import Ratings
from whomp.saves.club.results import Result, Results
from whomp.saves.club.reviews import Reviews
from whomp.saves.club.stars import Stars
from whomp.saves.envelope import SaveError
from whomp.saves.match import Match
from whomp.tui.protocol.errors import Refused
from whomp.tui.server.club.gate import Gate
from whomp.tui.server.club.guesses import Guesses
from whomp.tui.server.club.notifier import Notifier
from whomp.tui.server.club.online import Online
from whomp.tui.server.club.outcome import result_of
from whomp.tui.server.policy.clock import Clock

MESSAGE_OF_THE_DAY, _RUNNING_TIME = "message of the day", "running time"  # the database's facts
Listener = Callable[[Match, Result], None]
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
        self.reviews, self.stars = Reviews(database), Stars(database)
        self.holidays, self.leagues = Holidays(database), Leagues(database)
        self.map_offers = MapOffers(database)
        self.online, self.guesses = Online(), Guesses()
        self.gate = Gate(self.accounts, self.devices, self.codes, self.online)
        # These run inside the result's own transaction.
        self.while_counting: list[Listener] = []
        self.once_counted: list[Listener] = []
        self.leagues_changed = asyncio.Event()  # or anything that their fixtures wait for

    def resume_running_time(self) -> None:
        if stopped_at := self.database.fact(_RUNNING_TIME):
            self.clock.go_on_from(stopped_at)
        self.note_running_time()

    def note_running_time(self) -> None:
        with contextlib.suppress(SaveError):
            self.database.set_fact(_RUNNING_TIME, self.clock.now())

    def next_table(self, game: Game[State]) -> Table[State]:
        """Return a new game. A club goes through a whole book of deals before one comes again."""
        number, fact = None, f"deal {game.name} {game.board.name} {game.players}"
        if game.book:
            with contextlib.suppress(SaveError):  # any deal will do then
                following = (self.database.fact(fact) or secrets.randbelow(len(game.book))) + 1
                self.database.set_fact(fact, following)
                number = following
        return Table(game, deal_number=number)

    def named(self, name: str) -> Account:
        if account := self.accounts.named(name):
            return account
        raise Refused(f"nobody here is called {name[:40]!r}")

    def name_of(self, identity: str) -> str:
        account = self.accounts.get(identity)
        return account.name if account else NO_NAME

    def away_until(self, identity: str) -> int | None:
        """The Unix time at which the player's holiday ends, if they are on one."""
        with contextlib.suppress(SaveError):
            if identity and (account := self.accounts.get(identity)):
                return self.clock.as_unix(self.holidays.away_until(account.id, self.clock.now()))
        return None

    def holiday_seconds(self, identity: str, since: float) -> float:
        account = self.accounts.get(identity)
        return self.holidays.seconds_after(account.id, since) if account else 0

    def account_id(self, identity: str) -> str:
        if account := self.accounts.get(identity):
            return account.id
        if self.accounts.has_id(identity):
            return ""
        return LOCAL_ACCOUNT if identity == LOCAL_IDENTITY else identity

    def count_result(self, match: Match, ended: float | None = None) -> bool:
        """Record the result of `match`, and return whether it had a new one. A copy has none.

        Call once it is on disk. If the server dies first, or the database fails, the result is
        found in the save later.
        """
        if match.terms.league and match.table.state.over:
            self.leagues_changed.set()
        try:
            if not match.has_result or match.terms.copy_of or self.results.has(match.id):
                return False
            result = result_of(match, ended or self.clock.unix(), self.account_id)
            with self.database.transaction():
                for placing in result.placings:
                    self.accounts.create_if_local(placing.account_id, result.ended)
                if (counted := self.results.record(result)) is None:
                    return False
                for listener in self.while_counting:
                    listener(match, counted)
            for listener in self.once_counted:
                listener(match, counted)
        except SaveError as error:
            _log.error("the result of %s is not counted yet: %s", match.id, error)
            return False
        self.online.lobby_changed()
        return True
