"""Who may be connected. Every door and code asks this, and it is asked again as things change."""

import logging
from typing import Protocol

from whomp.saves.club.accounts import Account, Accounts
from whomp.saves.club.codes import Codes
from whomp.saves.club.devices import Devices
from whomp.tui.server.club.online import Online, Visit

BANNED = "the host has banned this account"
NOT_LISTED = "it is not listed"
LOCKED_OUT = "its owner has removed it from their account"
_REMOVED = "this device has been removed from the account"
_NO_LONGER_ALLOWED = "you are no longer allowed on this host"
_log = logging.getLogger("whomp")


class KeyList(Protocol):
    """The keys that a closed server admits."""

    def has(self, credential_id: str) -> bool: ...

    def objection(self, credential_id: str, address: str) -> str | None:
        """Why a key may not be used from `address` now, such as `NOT_LISTED`; or None."""


class Gate:
    def __init__(self, accounts: Accounts, devices: Devices, codes: Codes, online: Online) -> None:
        self._accounts, self._devices, self._codes, self._online = accounts, devices, codes, online
        self.keys: KeyList | None = None  # None for a server that is open to all

    def is_listed(self, credential_id: str) -> bool:
        return self.keys is not None and self.keys.has(credential_id)

    def objection_to_account(self, account: Account, address: str) -> str:
        """Why the account may not be used from `address` now; empty if it may."""
        if account.is_banned:
            return BANNED
        if self.keys is None or account.is_invited:
            return ""
        keys, devices = self.keys, self._devices.of(account.id)
        has_listed_key = any(keys.objection(each.id, address) is None for each in devices)
        return "" if has_listed_key else NOT_LISTED

    def objection(self, credential_id: str, address: str) -> str:
        """Why a device may not be connected from `address` now; empty if it may.

        A key that the host has taken out of the list is not admitted through its account.
        """
        account = self._accounts.opened_by(credential_id)
        if account and account.is_banned:
            return BANNED
        if self.keys is None:
            return ""
        if self._devices.is_locked_out(credential_id):
            return LOCKED_OUT
        if self.keys.has(credential_id):
            return self.keys.objection(credential_id, address) or ""
        devices = self._devices.of(account.id) if account else []
        if account is None or any(each.id == credential_id and each.listed for each in devices):
            return NOT_LISTED
        return self.objection_to_account(account, address)

    def end_unwelcome_visits(self, forgiving: bool = False) -> None:
        """Hang up on whoever could not log in now, and cancel their link codes.

        With `forgiving` it takes two failures in a row, since one may have met an editor in the
        middle of saving the list.
        """
        unwelcome = []
        for visit in self._online.visits:
            objection = "" if visit.has_ended else self._objection_to_visit(visit)
            failed_before, visit.failed_check = visit.failed_check, bool(objection)
            if objection and (failed_before or not forgiving):
                _log.info("refused %r from %s: %s", visit.player.name, visit.address, objection)
                told = objection if objection in (BANNED, _REMOVED) else _NO_LONGER_ALLOWED
                visit.player.is_removed = objection == _REMOVED
                visit.end(f"{told.capitalize()}.")
                unwelcome.append(visit.player.id)
        for account_id in unwelcome:  # last, as it fails on a full disk
            self._codes.cancel_link(account_id)

    def _objection_to_visit(self, visit: Visit) -> str:
        if self._accounts.opened_by(visit.player.credential_id) is None:
            return _REMOVED
        return self.objection(visit.player.credential_id, visit.address)
