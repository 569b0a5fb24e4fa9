"""Whom the SSH door lets in."""

import enum
from dataclasses import dataclass

from whomp.core.text import plain
from whomp.saves.club.codes import key_id
from whomp.saves.match import MAX_NAME
from whomp.tui.server.club.club import Club
from whomp.tui.server.ssh.allow_list import NOT_LISTED, AllowList


class Standing(enum.Enum):
    LISTED = enum.auto()  # in the host's file
    MEMBER = enum.auto()  # by an invitation or a link, or as anyone is at an open door
    NEEDS_CODE = enum.auto()
    REFUSED = enum.auto()


@dataclass(frozen=True)
class Verdict:
    standing: Standing
    objection: str = ""


@dataclass
class Caller:
    """Who is connected, as far as SSH knows."""

    login: str
    address: str
    fingerprint: str = ""  # empty for someone with no key
    standing: Standing = Standing.REFUSED
    name: str = ""  # their account's, once that is known

    def __str__(self) -> str:
        """For the log."""
        name = self.name or plain(self.login, MAX_NAME)
        return f"{name!r} ({self.fingerprint or 'no key'}) from {self.address}"


class Admission:
    def __init__(self, club: Club, allow: AllowList | None) -> None:
        self._club, self._accounts, self.allow = club, club.accounts, allow

    def of_key(self, fingerprint: str, address: str) -> Verdict:
        """A linked key is as good as its account's listed ones, unless it was once listed."""
        if self.allow is None:
            return Verdict(Standing.MEMBER)
        credential_id = key_id(fingerprint)
        objection = self.allow.objection(credential_id, address)
        if objection is None:
            return Verdict(Standing.LISTED)
        if objection != NOT_LISTED:
            return Verdict(Standing.REFUSED, objection)
        if account := self._accounts.opened_by(credential_id):
            own = {
                credential.id: credential for credential in self._accounts.credentials(account.id)
            }
            has_listed_key = any(self.allow.objection(other, address) is None for other in own)
            if not own[credential_id].listed and (account.is_invited or has_listed_key):
                return Verdict(Standing.MEMBER)
        # ssh stops at the first key that is accepted, so a member's spare one must not be.
        may_have_code = self._expects_codes() and not self._accounts.is_spare_key(credential_id)
        return Verdict(Standing.NEEDS_CODE if may_have_code else Standing.REFUSED, objection)

    def without_key(self) -> Verdict:
        if self.allow is None:
            return Verdict(Standing.MEMBER)
        may_have_code = self._expects_codes() or self._accounts.has_invited_guests()
        return Verdict(Standing.NEEDS_CODE if may_have_code else Standing.REFUSED, "it has no key")

    def _expects_codes(self) -> bool:
        return self._club.codes.any_good(self._club.clock.unix())
