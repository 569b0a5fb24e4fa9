"""Whom the doors let in."""

import enum
import logging
from dataclasses import dataclass

from whomp.core.text import sanitized
from whomp.saves.club.accounts import Credential
from whomp.saves.club.codes import key_id
from whomp.saves.match import MAX_NAME
from whomp.tui.server.club.club import Club
from whomp.tui.server.doors.allow_list import NOT_LISTED, AllowList

_log = logging.getLogger("whomp")


class AccessLevel(enum.Enum):
    LISTED = enum.auto()  # in the host's file
    MEMBER = enum.auto()  # by an invitation or a link, or as anyone is at an open door
    NEEDS_CODE = enum.auto()
    REFUSED = enum.auto()


@dataclass(frozen=True)
class Admittance:
    level: AccessLevel
    objection: str = ""


@dataclass
class Caller:
    """Who is connected, as far as their door knows."""

    login: str
    address: str
    fingerprint: str = ""  # empty for someone with no key
    level: AccessLevel = AccessLevel.REFUSED
    name: str = ""  # their account's, once that is known
    browser_id: str = ""  # of their cookie
    failed_checks: int = 0  # in a row, since they were let in

    @property
    def credential_id(self) -> str:
        """The id of the caller's key or cookie; empty for a guest over SSH."""
        return key_id(self.fingerprint) if self.fingerprint else self.browser_id

    def __str__(self) -> str:
        """Describe the caller for the log."""
        name = self.name or sanitized(self.login, MAX_NAME)
        means = self.fingerprint or ("a browser" if self.browser_id else "no key")
        return f"{name!r} ({means}) from {self.address}"


class Admission:
    def __init__(self, club: Club, allow: AllowList | None) -> None:
        self._club, self._accounts, self.allow = club, club.accounts, allow

    def at_login(self, credential_id: str, address: str) -> Admittance:
        """Judge a new connection, by the file as it is now. `credential_id` is empty for no key."""
        if self.allow:
            self.allow.reload()
            if self.allow.fault:
                return Admittance(AccessLevel.REFUSED, self.allow.fault)
        return self._of_credential(credential_id, address) if credential_id else self._without_key()

    def _of_credential(self, credential_id: str, address: str) -> Admittance:
        """Admit a credential that is listed, or whose account is invited or has a listed key.

        One that has been taken out of the file is not admitted through its account.
        """
        if self.allow is None:
            return Admittance(AccessLevel.MEMBER)
        objection = self.allow.objection(credential_id, address)
        if objection is None:
            return Admittance(AccessLevel.LISTED)
        if objection != NOT_LISTED:
            return Admittance(AccessLevel.REFUSED, objection)
        if account := self._accounts.opened_by(credential_id):
            own = {
                credential.id: credential for credential in self._accounts.credentials(account.id)
            }
            has_listed_key = any(self.allow.objection(other, address) is None for other in own)
            if not own[credential_id].listed and (account.is_invited or has_listed_key):
                return Admittance(AccessLevel.MEMBER)
        if Credential(credential_id).is_browser:
            return Admittance(AccessLevel.NEEDS_CODE, objection)
        # ssh stops at the first key that is accepted, so a member's spare one must not be.
        may_have_code = self._expects_codes() and not self._accounts.is_spare_key(credential_id)
        return Admittance(
            AccessLevel.NEEDS_CODE if may_have_code else AccessLevel.REFUSED, objection
        )

    def fails_recheck(self, caller: Caller) -> bool:
        """Check the caller again, and return whether this is the second failure in a row.

        One failure is forgiven, since it may have met an editor in the middle of saving the file.
        """
        if not caller.credential_id or caller.level is AccessLevel.NEEDS_CODE:
            return False
        objection = self._of_credential(caller.credential_id, caller.address).objection
        caller.failed_checks = caller.failed_checks + 1 if objection else 0
        if caller.failed_checks == 2:
            _log.info("refused %s: %s", caller, objection)
        return caller.failed_checks == 2

    def _without_key(self) -> Admittance:
        if self.allow is None:
            return Admittance(AccessLevel.MEMBER)
        may_have_code = self._expects_codes() or self._accounts.has_invited_guests()
        return Admittance(
            AccessLevel.NEEDS_CODE if may_have_code else AccessLevel.REFUSED, "it has no key"
        )

    def _expects_codes(self) -> bool:
        return self._club.codes.any_good(self._club.clock.unix())
