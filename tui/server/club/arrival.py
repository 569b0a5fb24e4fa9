"""A device at a door, until it has logged in. From then on it is a `Visit`."""

import enum
from dataclasses import dataclass

from whomp.core.text import sanitized
from whomp.saves.club.devices import Credential
from whomp.saves.match import MAX_NAME


class AccessLevel(enum.Enum):
    MEMBER = enum.auto()
    NEEDS_CODE = enum.auto()
    REFUSED = enum.auto()


@dataclass
class Arrival:
    login: str  # the name that a newcomer wants
    address: str = ""
    credential_id: str = ""  # of its key or its cookie; a guest gets one with a rejoin code
    fingerprint: str = ""  # its key's
    device: str = ""  # what it seems to be, such as "Firefox on Android"
    rejoin_code: str = ""
    level: AccessLevel = AccessLevel.REFUSED
    name: str = ""  # its account's, once that is known

    def __str__(self) -> str:
        """Describe it for the log."""
        keyless = "a browser" if Credential(self.credential_id).is_browser else "no key"
        name = self.name or sanitized(self.login, MAX_NAME)
        return f"{name!r} ({self.fingerprint or keyless}) from {self.address}"
