"""One save on disk, and the previous copy that is kept beside it."""

import os
import time
from pathlib import Path
from typing import Any

import msgspec

from whomp.core.table import Table
from whomp.core.text import sanitized, shortened
from whomp.saves import envelope
from whomp.saves.atomic import write_atomically
from whomp.saves.codec import decode, read_summary
from whomp.saves.envelope import DamagedSave, RecoverableSave, SaveError
from whomp.saves.match import Match, Seat
from whomp.saves.schema import Summary

_PREVIOUS = ".previous"
_HEAD_BYTES = 4096


def previous_copy(path: Path) -> Path:
    return path.with_name(path.name + _PREVIOUS)


def read_bytes(path: Path, size: int = envelope.MAX_BYTES + 1) -> bytes:
    """Read at most `size` bytes of a file. Raises `SaveError`."""
    try:
        if path.exists() and not path.is_file():
            raise SaveError("not a file")
        with path.open("rb") as stream:
            return stream.read(min(size, os.fstat(stream.fileno()).st_size))
    except OSError as error:
        raise SaveError(error.strerror or "it cannot be read") from None


def read_save(path: Path) -> tuple[Match, Summary]:
    """Return the match and summary in a save.

    Raises `SaveError`, which is a `RecoverableSave` if the previous copy is whole.
    """
    try:
        return decode(read_bytes(path))
    except DamagedSave as error:
        raise (RecoverableSave(str(error)) if _has_good_previous(path) else error) from None


def peek_save(path: Path) -> Summary:
    """The summary alone, without checking the rest of the file. Raises `SaveError`."""
    return read_summary(read_bytes(path, _HEAD_BYTES))


def read_seats(path: Path) -> list[Seat]:
    """Read only a save's seats: building the game takes far longer. Raises `SaveError`."""
    try:
        return msgspec.convert(envelope.unseal(read_bytes(path)).get("seats"), list[Seat])
    except msgspec.ValidationError:
        raise DamagedSave("its seats are damaged") from None


def load(path: str | os.PathLike[str]) -> Table[Any]:  # the file decides the type of its state
    """The saved game, with every hand and its own dice. Raises `SaveError`."""
    try:
        return read_save(Path(path))[0].table
    except SaveError as error:
        name = sanitized(shortened(str(path)), 200)
        raise type(error)(f"{name} cannot be opened: {error}") from None


def can_be_opened(path: Path) -> bool:
    try:
        read_save(path)
    except SaveError:
        return False
    return True


def supersedes(match: Match, summary: Summary, autosave: Path) -> bool:
    """Whether a save holds all the play that its game's autosave does, if there is one."""
    if not autosave.exists():
        return True
    try:
        steps = read_save(autosave)[0].table.history.steps
    except SaveError:
        return False
    return steps == match.table.history.steps[: len(steps)] and summary.kind != "auto"


def _has_good_previous(path: Path) -> bool:
    try:
        return envelope.is_whole(read_bytes(previous_copy(path)))
    except SaveError:
        return False


def write_save(path: Path, data: bytes) -> None:
    """Replace a save, keeping the copy before. On `SaveError` the old save stays whole."""
    envelope.check_size(data)
    try:
        if path.exists():
            old = read_bytes(path)
            # A damaged file is set aside, never lost, and never displaces a good copy.
            aside = path.with_name(f"{path.name}.damaged-{int(time.time())}")
            write_atomically(previous_copy(path) if envelope.is_whole(old) else aside, old)
        write_atomically(path, data)
    except OSError as error:
        raise SaveError(f"could not save: {error.strerror}") from None
