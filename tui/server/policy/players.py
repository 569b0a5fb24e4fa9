"""Who a connection is: the local player, or someone with an account on a host."""

from dataclasses import dataclass
from pathlib import Path

from whomp.core.text import sanitized
from whomp.saves.club.accounts import LOCAL_ACCOUNT, LOCAL_IDENTITY
from whomp.saves.club.devices import Credential
from whomp.saves.match import MAX_NAME
from whomp.saves.settings import Settings
from whomp.saves.settings_file import read_settings


@dataclass
class Player:
    id: str  # as saves record it
    settings_file: Path
    settings: Settings
    identities: frozenset[str] = frozenset()  # its id, and any that older saves know it by
    muted: frozenset[str] = frozenset()  # identities
    credential_id: str = ""  # of the key or the rejoin code that it came in with
    rejoin_code: str = ""  # a guest's
    taken_name: str = ""  # the name that it logged in under, if that is someone else's
    absence: tuple[float, float] = 0, 0  # from its last visit to this one, in Unix time
    is_removed: bool = False  # whether its device or its account has been, during this visit

    def become(self, other: "Player") -> None:
        """Take on the account of `other`, as after a link. The device stays."""
        self.id, self.identities, self.muted = other.id, other.identities, other.muted
        self.settings_file, self.settings, self.taken_name = other.settings_file, other.settings, ""

    @property
    def account_id(self) -> str:
        return LOCAL_ACCOUNT if self.id == LOCAL_IDENTITY else self.id

    @property
    def is_in_browser(self) -> bool:
        return Credential(self.credential_id).is_browser

    @property
    def name(self) -> str:
        return sanitized(self.settings.name, MAX_NAME)


def local_player(settings_file: Path) -> tuple[Player, list[str]]:
    """The player, and a line about each part of the settings that could not be used."""
    settings, faults = read_settings(settings_file)
    return Player(LOCAL_IDENTITY, settings_file, settings), faults
