"""What a door does with an arrival: lets them in, asks for a code, or refuses them."""

from dataclasses import dataclass

from whomp.saves.club.devices import Credential
from whomp.tui.server.club.arrival import AccessLevel, Arrival
from whomp.tui.server.club.club import Club
from whomp.tui.server.club.gate import BANNED, LOCKED_OUT, NOT_LISTED
from whomp.tui.server.host.doors.allow_list import AllowList


@dataclass(frozen=True)
class Admittance:
    level: AccessLevel
    objection: str = ""


def _by_code_if(may_have_code: bool) -> AccessLevel:
    return AccessLevel.NEEDS_CODE if may_have_code else AccessLevel.REFUSED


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
        return Admittance(_by_code_if(may_have_code), objection)

    def objection_since_login(self, arrival: Arrival) -> str:
        """Why an arrival who was let in as a member would not be now; empty if they would."""
        if not arrival.credential_id or arrival.level is not AccessLevel.MEMBER:
            return ""
        return self._of_credential(arrival.credential_id, arrival.address).objection

    def _without_key(self) -> Admittance:
        if self.allow is None:
            return Admittance(AccessLevel.MEMBER)
        may_have_code = self._expects_codes() or self._club.devices.members_have_rejoin_codes()
        return Admittance(_by_code_if(may_have_code), "it has no key")

    def _expects_codes(self) -> bool:
        return self._club.codes.any_good(self._club.clock.unix())
