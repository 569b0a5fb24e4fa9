"""Letting people in by a key or a code, and linking their devices."""

import contextlib
import logging
from pathlib import Path

from msgspec.structs import replace

from whomp.core.text import sanitized
from whomp.saves.club.accounts import Account, Credential
from whomp.saves.club.codes import OneTimeCode, guest_id, normalized_code
from whomp.saves.club.names import is_unnamed
from whomp.saves.envelope import SaveError
from whomp.saves.match import MAX_NAME
from whomp.saves.settings_file import read_settings
from whomp.saves.store import Store
from whomp.tui.protocol.errors import Refused
from whomp.tui.server.club.club import Club
from whomp.tui.server.club.guesses import WrongCode
from whomp.tui.server.players import Player

BANNED = "the host has banned this account"
NO_SUCH_CODE = "that code is wrong, used or too old"
_log = logging.getLogger("whomp")


class Membership:
    def __init__(self, club: Club, store: Store, most_accounts: float) -> None:
        self._club, self._accounts, self._store = club, club.accounts, store
        self._most_accounts = most_accounts

    def settings_file(self, account_id: str) -> Path:
        return self._club.folder / "players" / f"{account_id}.json"

    def player(self, account: Account, credential_id: str = "", rejoin_code: str = "") -> Player:
        file = self.settings_file(account.id)
        settings = replace(read_settings(file)[0], name=account.name)
        identities, muted = (
            self._accounts.identities(account.id),
            self._accounts.muted_by(account.id),
        )
        return Player(account.id, file, settings, identities, muted, credential_id, rejoin_code)

    def log_in(self, credential: Credential, login: str, rejoin_code: str = "") -> Player:
        """Return the player for `credential`. A newcomer gets an account, named `login` if free."""
        account = self._accounts.opened_by(credential.id) or self._create(credential, login)
        if account.is_banned:
            raise Refused(BANNED)
        with contextlib.suppress(SaveError):  # a full disk keeps no member out
            self._accounts.note_use(credential, account.id)
        player, namesake = (
            self.player(account, credential.id, rejoin_code),
            self._accounts.named(login),
        )
        player.absence = account.seen, credential.used
        stem, _, number = account.name.rpartition(" ")
        was_numbered = number.isdigit() and sanitized(login, MAX_NAME).startswith(stem)
        if namesake and namesake.id != account.id and was_numbered and not credential.is_browser:
            player.taken_name = namesake.name
        return player

    def _create(self, credential: Credential, login: str) -> Account:
        if self._accounts.count() >= self._most_accounts:
            raise Refused("this host has no room for more accounts")
        return self._accounts.create(credential, login)

    def admit_by_code(
        self, typed: str, credential: Credential, login: str, rejoin_code: str
    ) -> Player:
        """Let a stranger into a closed server by the code that they typed. Raises `WrongCode`."""
        guest = self._accounts.opened_by(guest_id(typed))
        if guest and guest.is_invited and rejoin_code:
            return self.rejoin(typed)
        code = self._find(typed)
        own = self._accounts.opened_by(credential.id)
        if own and own.is_banned:
            raise Refused(BANNED)
        with self._club.database.transaction():
            if own and code.account_id:
                self._link(own, code)
            elif code.account_id:
                self._accounts.note_use(credential, code.account_id)
            else:
                self._accounts.set_invited((own or self._create(credential, login)).id)
            self._accounts.set_unlisted(credential.id)
            self._club.codes.use_up(code)
        if code.account_id and (account := self._accounts.get(code.account_id)):
            self._tell_of_link(account, own)
        return self.log_in(credential, login, rejoin_code)

    def _find(self, typed: str) -> OneTimeCode:
        code = self._club.codes.find(typed, self._club.clock.unix())
        target = self._accounts.get(code.account_id) if code and code.account_id else None
        if code is None or (target and target.is_banned):
            raise WrongCode(NO_SUCH_CODE)
        return code

    def enter_code(self, player: Player, typed: str) -> Player:
        """Apply a link code, or a guest's earlier rejoin code, and return who `player` now is."""
        if self._accounts.opened_by(guest_id(typed)):
            if not player.rejoin_code:
                raise Refused("that is a guest's rejoin code: rejoin with it, and link this device")
            return self.rejoin(typed)
        code, own = self._find(typed), self._accounts.get(player.id)
        if own is None or code.account_id is None:
            raise Refused("that is an invitation to this host, and you are in already")
        with self._club.database.transaction():
            account = self._link(own, code)
            self._club.codes.use_up(code)
        self._tell_of_link(account, own, but=player)
        return self.player(account, player.credential_id, player.rejoin_code)

    def rejoin(self, typed: str) -> Player:
        letters = normalized_code(typed)
        shown = "-".join(letters[at : at + 4] for at in range(0, len(letters), 4))
        return self.log_in(Credential(guest_id(typed), used=self._club.clock.unix()), "", shown)

    def _link(self, own: Account, code: OneTimeCode) -> Account:
        target = self._accounts.get(code.account_id or "")
        if target is None or target.id == own.id:
            raise Refused("that code is for your other device: enter it there")
        ours, theirs = (self._games_of(account) for account in (own, target))
        if ours & theirs:
            raise Refused(f"you are in a game with {target.name}; finish it first")
        self._accounts.merge(own, target)
        return target

    def _tell_of_link(
        self, account: Account, merged: Account | None, but: Player | None = None
    ) -> None:
        online = self._club.online
        for visit in online.of(merged.id) if merged else ():
            if visit.player is not but:
                visit.hang_up(f"This device now belongs to {account.name}. Please connect again.")
        for visit in online.of(account.id):
            visit.player.identities = self._accounts.identities(account.id)
        online.tell(online.of(account.id), "Another device is now linked to your account.")
        _log.info(
            "%r is linked to the account %r", merged.name if merged else "a device", account.name
        )

    def _games_of(self, account: Account) -> set[str]:
        entries = self._store.entries(self._accounts.identities(account.id))
        saves = filter(None, (entry.summary for entry in entries))
        return {save.id for save in saves if save.kind == "auto" and not save.finished}

    def log_out(self, player: Player) -> None:
        with contextlib.suppress(SaveError):
            if player.credential_id:  # the local player has no account
                self._accounts.note_seen(player.id, self._club.clock.unix())
                self.forget_if_idle_guest(player.id)

    def forget_if_idle_guest(self, account_id: str) -> None:
        """Delete a guest who has left nothing behind, so that others may have the name."""
        club, account = self._club, self._accounts.get(account_id)
        if account is None or not account.is_guest or account.is_invited or account.is_banned:
            return
        if account.id != account_id:  # it has just been linked to another
            return
        if not (
            club.online.of(account.id)
            or self.settings_file(account.id).exists()
            or club.results.has_played(account.id)
            or self._was_named_in_a_browser(account)
            or club.codes.has_link(account.id, club.clock.unix())
            or self._store.count(self._accounts.identities(account.id))
        ):
            self._accounts.delete(account)

    def _was_named_in_a_browser(self, account: Account) -> bool:
        """Return whether the account's name was chosen in a browser.

        Over SSH a name comes with each log-in, but a browser has only its cookie.
        """
        credentials = self._accounts.credentials(account.id)
        return any(each.is_browser for each in credentials) and not is_unnamed(account.name)

    def rename(self, player: Player, wanted: str) -> None:
        before = self._club.named(player.name)
        name = self._accounts.rename(before, wanted)
        for visit in self._club.online.of(player.id):
            visit.player.settings = replace(visit.player.settings, name=name)
        if name != before.name:
            _log.info("%r is now called %r", before.name, name)
