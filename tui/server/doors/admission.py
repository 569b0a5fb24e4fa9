"""What a door does with a caller: lets them in, asks for a code, or refuses them."""

import enum
from dataclasses import dataclass

from whomp.core.text import sanitized
from whomp.saves.club.codes import key_id
from whomp.saves.club.devices import Credential
from whomp.saves.match import MAX_NAME
from whomp.tui.server.club.club import Club
from whomp.tui.server.club.gate import BANNED, LOCKED_OUT, NOT_LISTED
from whomp.tui.server.doors.allow_list import AllowList


class AccessLevel(enum.Enum):
    MEMBER = enum.auto()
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
    device: str = ""  # what it seems to be, such as "Firefox on Android"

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
        self._club, self.allow = club, allow
        club.gate.keys = allow

    def at_login(self, credential_id: str, address: str) -> Admittance:
        """Judge a new connection, by the file as it is now. `credential_id` is empty for no key."""
        if self.allow:
            self.allow.reload()
            if self.allow.fault:
                return Admittance(AccessLevel.REFUSED, self.allow.fault)
        return self._of_credential(credential_id, address) if credential_id else self._without_key()

    def _of_credential(self, credential_id: str, address: str) -> Admittance:
        objection = self._club.gate.objection(credential_id, address)
        if objection in ("", BANNED):  # logging in refuses the banned, and can tell them why
            return Admittance(AccessLevel.MEMBER)
        if Credential(credential_id).is_browser:
            return Admittance(AccessLevel.NEEDS_CODE, objection)
        # ssh stops at the first key that is accepted, so a member's spare one must not be.
        may_have_code = (
            objection in (NOT_LISTED, LOCKED_OUT)
            and self._expects_codes()
            and not self._club.devices.is_spare_key(credential_id)
        )
        return Admittance(
            AccessLevel.NEEDS_CODE if may_have_code else AccessLevel.REFUSED, objection
        )

    def objection_since_login(self, caller: Caller) -> str:
        """Why a caller who was let in as a member would not be now; empty if they would."""
        was_member = caller.credential_id and caller.level is AccessLevel.MEMBER
        return (
            self._of_credential(caller.credential_id, caller.address).objection
            if was_member
            else ""
        )

    def _without_key(self) -> Admittance:
        if self.allow is None:
            return Admittance(AccessLevel.MEMBER)
        may_have_code = self._expects_codes() or self._club.devices.members_have_rejoin_codes()
        return Admittance(
            AccessLevel.NEEDS_CODE if may_have_code else AccessLevel.REFUSED, "it has no key"
        )

    def _expects_codes(self) -> bool:
        return self._club.codes.any_good(self._club.clock.unix())
