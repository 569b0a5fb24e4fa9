"""A file in the folder of saves: how it is named, and how it is listed."""

import hashlib
from pathlib import Path

from msgspec import Struct

from whomp.core.text import sanitized
from whomp.saves.match import MAX_SAVE_NAME, Kind
from whomp.saves.schema import Summary

SUFFIX = ".whomp"


def file_name(match_id: str, kind: Kind, name: str = "") -> str:
    """Return a save's file name, which never contains anything that a user typed."""
    tag = hashlib.sha256(name.casefold().encode()).hexdigest()[:8] if kind == "named" else kind
    return f"{match_id}-{tag}{SUFFIX}"


def autosaved_game(file: str) -> str:
    """Return the id of the game whose autosave has this name, or "" for any other file."""
    match_id = file.partition("-")[0]
    return match_id if file == file_name(match_id, "auto") else ""


def is_save_name(file: str) -> bool:
    return file.lower().endswith(SUFFIX)


class Entry(Struct, frozen=True):
    """A file with its summary, or else with what is wrong with it."""

    file: str
    summary: Summary | None
    fault: str = ""

    @property
    def name(self) -> str:
        return self.summary.name if self.summary else sanitized(Path(self.file).stem, MAX_SAVE_NAME)
