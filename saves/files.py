"""One save on disk, and the previous copy that is kept beside it."""

import contextlib
import os
import time
from pathlib import Path
from typing import Any

import msgspec

from whomp.core.table import Table
from whomp.core.text import sanitized, shortened
from whomp.saves import envelope
from whomp.saves.atomic import write_atomically
from whomp.saves.codec import checked_summary, decode
from whomp.saves.envelope import DamagedSave, RecoverableSave, SaveError
from whomp.saves.match import Match, Seat
from whomp.saves.schema import FORMAT, Summary

_PREVIOUS = ".previous"
_HEAD_BYTES = 4096


def previous_copy(path: Path) -> Path:
    return path.with_name(path.name + _PREVIOUS)


def damaged_copy(path: Path) -> Path:
    return path.with_name(f"{path.name}.damaged-{int(time.time())}")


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


def format_of(path: Path) -> int:
    return envelope.format_of(read_bytes(path, _HEAD_BYTES))


def peek_save(path: Path) -> Summary:
    """The summary alone. Only in an older format is the rest read. Raises `SaveError`."""
    if envelope.format_of(head := read_bytes(path, _HEAD_BYTES)) == FORMAT:
        return checked_summary(envelope.peek(head))
    return checked_summary(envelope.unseal(read_bytes(path)).get("summary"))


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


def _has_good_previous(path: Path) -> bool:
    try:
        return envelope.is_whole(read_bytes(previous_copy(path)))
    except SaveError:
        return False


def write_save(path: Path, data: bytes, is_final: bool = False) -> None:
    """Replace a save, keeping the copy before. On `SaveError` the old save stays whole.

    If it `is_final`, the copy is of the new save, so that damage cannot undo a game's end.
    """
    envelope.check_size(data)
    try:
        if path.exists():
            old = read_bytes(path)
            # A damaged file is set aside, never lost, and never displaces a good copy.
            is_whole = envelope.is_whole(old)
            write_atomically(previous_copy(path) if is_whole else damaged_copy(path), old)
        write_atomically(path, data)
    except OSError as error:
        raise SaveError(f"could not save: {error.strerror}") from None
    if is_final:
        with contextlib.suppress(OSError):
            write_atomically(previous_copy(path), data)
