"""Letting people in by a key or a code, and linking their devices."""

import contextlib
import logging
import shutil
from pathlib import Path

from msgspec.structs import replace

from whomp.core.text import DAY, sanitized
from whomp.saves.club.accounts import Account
from whomp.saves.club.codes import (
    OneTimeCode,
    browser_id,
    former_browser_id,
    grouped,
    guest_id,
    normalized_code,
    rejoin_code_of,
)
from whomp.saves.club.devices import Credential
from whomp.saves.club.names import is_unnamed
from whomp.saves.envelope import SaveError
from whomp.saves.match import MAX_NAME
from whomp.saves.settings_file import read_settings
from whomp.saves.store import Store
from whomp.tui.protocol.errors import Refused
from whomp.tui.server.club.arrival import Arrival
from whomp.tui.server.club.club import Club
from whomp.tui.server.club.gate import BANNED
from whomp.tui.server.club.guesses import WrongCode
from whomp.tui.server.club.online import Visit
from whomp.tui.server.policy.players import Player

NO_SUCH_CODE = "that code is wrong, used or too old"
_NAME_KEPT_SECONDS = 30 * DAY  # for a guest who has only talked or been invited
_log = logging.getLogger("whomp")


def _withhold_members_code(player: Player, account: Account) -> None:
    """A browser's rejoin code is good only until its account has a key to come back with."""
    if player.is_in_browser and not account.is_guest:
        player.rejoin_code = ""


class Membership:
    def __init__(self, club: Club, store: Store, most_accounts: float) -> None:
        self._club, self._accounts, self._store = club, club.accounts, store
        self._most_accounts = most_accounts

    def settings_file(self, account_id: str) -> Path:
        return self._club.folder / "players" / f"{account_id}.json"

    def player(self, account: Account, credential_id: str = "", rejoin_code: str = "") -> Player:
        file = self.settings_file(account.id)
        settings = replace(read_settings(file)[0], name=account.name)
        identities = self._accounts.identities(account.id)
        muted = self._accounts.muted_by(account.id)
        player = Player(account.id, file, settings, identities, muted, credential_id, rejoin_code)
        _withhold_members_code(player, account)
        return player

    def recognise_browser(self, arrival: Arrival, cookie: str) -> None:
        """Give the arrival the credential and the rejoin code that its cookie stands for."""
        code, former = rejoin_code_of(cookie), former_browser_id(cookie)
        arrival.credential_id, arrival.rejoin_code = browser_id(code), code
        if self._accounts.opened_by(former):
            try:
                self._club.devices.change_id(former, arrival.credential_id)
            except SaveError:  # a full disk keeps no member out
                arrival.credential_id, arrival.rejoin_code = former, ""

    def check_welcome(self, credential_id: str, address: str) -> None:
        if objection := self._club.gate.objection(credential_id, address):
            raise Refused(BANNED if objection == BANNED else "this host is for its members")

    def log_in(self, arrival: Arrival) -> Player:
        """Return the device's player. A newcomer gets an account. Raises `Refused`."""
        self.check_welcome(arrival.credential_id, arrival.address)
        credential, login = self._credential_of(arrival), arrival.login
        account = self._accounts.opened_by(credential.id) or self._create(credential, login)
        with contextlib.suppress(SaveError):  # a full disk keeps no member out
            self._club.devices.note_login(credential, account.id)
        player = self.player(account, credential.id, arrival.rejoin_code)
        player.absence, namesake = (account.seen, credential.used), self._accounts.named(login)
        stem, _, number = account.name.rpartition(" ")
        was_numbered = number.isdigit() and sanitized(login, MAX_NAME).startswith(stem)
        if namesake and namesake.id != account.id and was_numbered and not credential.is_browser:
            player.taken_name = namesake.name
        return player

    def _credential_of(self, arrival: Arrival) -> Credential:
        key, now = arrival.credential_id, self._club.clock.unix()
        is_listed = self._club.gate.is_listed(key)
        return Credential(key, arrival.fingerprint, now, is_listed, arrival.device)

    def _create(self, credential: Credential, login: str) -> Account:
        if self._accounts.count() >= self._most_accounts:
            raise Refused("this host has no room for more accounts")
        return self._accounts.create(credential, login)

    def admit_by_code(self, typed: str, arrival: Arrival) -> Player:
        """Let a stranger into a closed server by the code that they typed. Raises `WrongCode`."""
        club, credential = self._club, self._credential_of(arrival)
        guest = self._accounts.opened_by(guest_id(typed))
        may_rejoin = guest and arrival.rejoin_code and not credential.is_browser
        if may_rejoin and not club.gate.objection(guest_id(typed), arrival.address):
            return self.rejoin(typed, arrival.address)
        code, target = self._find(typed, arrival.address, credential.is_browser)
        own = self._accounts.opened_by(credential.id)
        if own and own.is_banned:
            raise Refused(BANNED)
        with club.database.transaction():
            if own and target:
                self._merge(own, target)
            elif target:
                club.devices.note_login(credential, target.id)
            else:
                self._accounts.set_invited((own or self._create(credential, arrival.login)).id)
            club.devices.set_unlisted(credential.id)
            club.codes.use_up(code)
        if target:
            self._after_link(target, own)
        return self.log_in(arrival)

    def _find(
        self, typed: str, address: str, by_browser: bool
    ) -> tuple[OneTimeCode, Account | None]:
        """Return a good code, and the account that it links to if it is no invitation.

        A rejoin code that is a browser's, or is typed in one, is a link code that is never used up.
        """
        code = self._club.codes.find(typed, self._club.clock.unix())
        owner = self._accounts.opened_by(browser_id(typed))
        if owner is None or not owner.is_guest:
            owner = self._accounts.opened_by(guest_id(typed)) if by_browser else None
        code = OneTimeCode("", owner.id) if owner else code
        target = self._accounts.get(code.account_id) if code and code.account_id else None
        if code is None or (target and self._club.gate.objection_to_account(target, address)):
            raise WrongCode(NO_SUCH_CODE)
        return code, target

    def enter_code(self, visit: Visit, typed: str) -> None:
        """Apply a link code, or a guest's earlier rejoin code, to the visit's player."""
        player = visit.player
        if not player.is_in_browser and self._accounts.opened_by(guest_id(typed)):
            if not player.rejoin_code:
                raise Refused("that is a guest's rejoin code: rejoin with it, and link this device")
            visit.player = self.rejoin(typed, visit.address)
            return self.log_out(player)
        code, target = self._find(typed, visit.address, player.is_in_browser)
        own = self._accounts.get(player.id)
        if own is None or target is None:
            raise Refused("that is an invitation to this host, and you are in already")
        with self._club.database.transaction():
            self._merge(own, target)
            self._club.codes.use_up(code)
        return self._after_link(target, own)

    def rejoin(self, typed: str, address: str) -> Player:
        shown = grouped(normalized_code(typed))
        return self.log_in(Arrival("", address, guest_id(typed), rejoin_code=shown))

    def _merge(self, own: Account, target: Account) -> None:
        """Make one account of two: the older, whichever of them the code was typed at."""
        if target.id == own.id:
            raise Refused("that code is for your other device: enter it there")
        if self._games_of(own) & self._games_of(target):
            raise Refused(f"you are in a game with {target.name}; it must finish first")
        if self._leagues_of(own) & self._leagues_of(target):
            raise Refused(f"you are in a league with {target.name}; finish it first")
        older, newer = sorted((target, own), key=lambda account: account.created)
        self._accounts.merge(newer, older)
        if is_unnamed(older.name) and not is_unnamed(newer.name):
            self._accounts.rename(older, newer.name)
        kept, other = self.settings_file(older.id), self.settings_file(newer.id)
        if not kept.exists():
            with contextlib.suppress(OSError):
                shutil.copy(other, kept)

    def _after_link(self, target: Account, own: Account | None) -> None:
        online, account = self._club.online, self._accounts.get(target.id)
        assert account
        linked = self.player(account)
        for visit in [each for each in online.visits if each.player.id in linked.identities]:
            visit.player.become(linked)
            _withhold_members_code(visit.player, account)
            visit.on_account_changed("Another device is now linked to your account.")
        _log.info("%r is linked to the account %r", own.name if own else "a device", target.name)

    def _games_of(self, account: Account) -> set[str]:
        """With those that it has resigned, whose results are still to count against it."""
        identities = self._accounts.identities(account.id)
        saves = filter(None, (entry.summary for entry in self._store.entries(identities)))
        seated = {save.id for save in saves if save.kind == "auto" and not save.finished}
        return seated | self._store.given_up_by(identities)

    def _leagues_of(self, account: Account) -> set[str]:
        own = self._accounts.identities(account.id)
        leagues = self._club.leagues.unfinished_of(own)
        return {league.id for league in leagues if own & {*league.entrants}}

    def log_out(self, player: Player) -> None:
        with contextlib.suppress(SaveError):
            if player.credential_id:  # the local player has no account
                self._club.devices.note_in_use(player.credential_id, self._club.clock.unix())
                self.forget_if_idle_guest(player.id)

    def forget_if_idle_guest(self, account_id: str) -> None:
        """Delete a guest who has left nothing behind, so that others may have the name."""
        club, account = self._club, self._accounts.get(account_id)
        if account is None or not account.is_guest or account.is_invited or account.is_banned:
            return
        identities = self._accounts.identities(account.id)
        if not (
            club.online.of(account.id)
            or club.clock.unix() < account.mentioned + _NAME_KEPT_SECONDS
            or len(club.devices.of(account.id)) > 1
            or self.settings_file(account.id).exists()
            or club.results.has_played(account.id)
            or self._was_named_in_a_browser(account)
            or club.codes.has_link(account.id, club.clock.unix())
            or self._store.count(identities)
            or self._store.inviting(identities)
            or club.leagues.unfinished_of(identities)
            or club.map_offers.has_made_one(identities)
            or self._store.given_up_by(identities)
        ):
            self._accounts.delete(account, is_in_saves=bool(account.mentioned))

    def _was_named_in_a_browser(self, account: Account) -> bool:
        """Return whether the account's name was chosen in a browser.

        Over SSH a name comes with each log-in, but a browser has only its cookie.
        """
        credentials = self._club.devices.of(account.id)
        return any(each.is_browser for each in credentials) and not is_unnamed(account.name)

    def rename(self, player: Player, wanted: str) -> None:
        before = self._club.named(player.name)
        name = self._accounts.rename(before, wanted)
        for visit in self._club.online.of(player.id):
            visit.player.settings = replace(visit.player.settings, name=name)
        if name != before.name:
            _log.info("%r is now called %r", before.name, name)
