"""Who a connection is: the local player, the holder of a key, or a guest with a rejoin code."""

import hashlib
import secrets
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from whomp.core.text import plain
from whomp.saves.match import MAX_NAME
from whomp.saves.settings import Settings
from whomp.saves.settings_file import read_settings

_ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # nothing that is easily misread
_REJOIN_LENGTH, _TABLE_LENGTH = 16, 6


@dataclass
class Player:
    id: str  # as saves record it
    settings_file: Path
    settings: Settings
    rejoin_code: str = ""  # a guest's
    login: str = ""  # stands in for a name while none is chosen

    @property
    def name(self) -> str:
        return plain(self.settings.name, MAX_NAME) or self.login


def local_player(settings_file: Path) -> tuple[Player, list[str]]:
    """The player, and a line about each part of the settings that could not be used."""
    settings, faults = read_settings(settings_file)
    return Player("", settings_file, settings), faults


def hosted_player(folder: Path, player_id: str, login: str, rejoin_code: str = "") -> Player:
    file, login = folder / f"{player_id}.json", plain(login, MAX_NAME)
    settings = read_settings(file)[0]
    named = replace(settings, name=settings.name or login)
    return Player(player_id, file, named, rejoin_code, login)


def _code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def new_table_code() -> str:
    return _code(_TABLE_LENGTH)


def new_rejoin_code() -> str:
    """80 random bits. The host keeps only their hash."""
    code = _code(_REJOIN_LENGTH)
    return "-".join(code[at : at + 4] for at in range(0, _REJOIN_LENGTH, 4))


def key_id(fingerprint: str) -> str:
    return f"key-{_digest(fingerprint)}"


def guest_id(code: str) -> str:
    return f"guest-{_digest(code.upper().replace('-', '').replace(' ', ''))}"
