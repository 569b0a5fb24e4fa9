"""The folder of saves. A file is named by its game's id, never by anything a user typed."""

import contextlib
import hashlib
import os
import time
from pathlib import Path

import msgspec
from filelock import BaseFileLock, FileLock, Timeout
from msgspec import Struct

from whomp.core.text import plain
from whomp.saves import envelope
from whomp.saves.atomic import write_atomically
from whomp.saves.codec import decode, read_summary
from whomp.saves.envelope import DamagedSave, SaveError
from whomp.saves.match import MAX_SAVE_NAME, Kind, Match
from whomp.saves.schema import Summary

SUFFIX, PREVIOUS = ".whomp", ".previous"
_HEAD_BYTES = 4096


class Entry(Struct, frozen=True):
    """A file in the store, with its summary or else what is wrong with it."""

    file: str
    summary: Summary | None
    fault: str = ""
    modified: float = 0.0

    @property
    def name(self) -> str:
        return self.summary.name if self.summary else plain(Path(self.file).stem, MAX_SAVE_NAME)


def latest_unfinished(entries: list[Entry], damaged_too: bool = False) -> Entry | None:
    """The newest save of a game that is not over: its autosave, if it has one."""
    autosaves = {e.summary.id: e for e in entries if e.summary and e.summary.kind == "auto"}
    for entry in entries:
        if entry.summary is None:
            if damaged_too:
                return entry
            continue
        entry = autosaves.get(entry.summary.id, entry)
        if entry.summary and not entry.summary.finished:
            return entry
    return None


def previous_copy(path: Path) -> Path:
    return path.with_name(path.name + PREVIOUS)


def _read(path: Path, size: int = envelope.MAX_BYTES + 1) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise SaveError("not a file")
        with path.open("rb") as stream:
            return stream.read(min(size, os.fstat(stream.fileno()).st_size))
    except OSError as error:
        raise SaveError(error.strerror or "it cannot be read") from None


def read_save(path: Path) -> tuple[Match, Summary]:
    return decode(_read(path))


def has_good_previous(path: Path) -> bool:
    try:
        return envelope.is_whole(_read(previous_copy(path)))
    except SaveError:
        return False


def file_name(match_id: str, kind: Kind, name: str = "") -> str:
    tag = hashlib.sha256(name.casefold().encode()).hexdigest()[:8] if kind == "named" else kind
    return f"{match_id}-{tag}{SUFFIX}"


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._listed: dict[tuple[str, int, int, int], Entry] = {}

    def entries(self) -> list[Entry]:
        """Every save, newest first. A damaged one is listed with its fault."""
        listed = {}
        for path in self.folder.glob("*"):
            if path.suffix.lower() != SUFFIX:
                continue
            with contextlib.suppress(OSError):  # deleted meanwhile
                stat = path.lstat()
                key = path.name, stat.st_ino, stat.st_ctime_ns, stat.st_size
                listed[key] = self._listed.get(key) or self.entry(path.name)
        self._listed = listed  # a host lists often, and most files have not changed
        return sorted(listed.values(), key=lambda entry: entry.modified, reverse=True)

    def entry(self, file: str) -> Entry:
        path = self.folder / file
        try:
            summary = read_summary(_read(path, _HEAD_BYTES))
            return Entry(file, summary, modified=summary.saved)
        except SaveError as error:
            with contextlib.suppress(OSError):
                return Entry(file, None, str(error), path.stat().st_mtime)
            return Entry(file, None, str(error))

    def find(self, name: str) -> Path:
        """The save with this name or, failing that, the file at this path."""
        entries = self.entries()
        for entry in entries:
            if entry.name.casefold() == plain(name, 200).casefold():
                return self.folder / entry.file
        if os.path.exists(name):  # noqa: PTH110  (it never raises, whatever the name)
            return Path(name)
        names = ", ".join(entry.name for entry in entries[:5])
        choices = f"the latest are {names}" if names else "there are no saves yet"
        raise SaveError(f"no save or file is named {name[:80]!r}; {choices}")

    def write(self, file: str, data: bytes) -> None:
        """Replace a save, keeping the copy before. On failure the old save stays whole."""
        path = self.folder / file
        try:
            if path.exists():
                old = _read(path)
                # A damaged file is set aside, never lost, and never displaces a good copy.
                aside = path.with_name(f"{file}.damaged-{int(time.time())}")
                write_atomically(previous_copy(path) if envelope.is_whole(old) else aside, old)
            write_atomically(path, data)
        except OSError as error:
            raise SaveError(f"could not save: {error.strerror}") from None

    def rename(self, file: str, name: str) -> None:
        """Give a save another name. An autosave's name is its game's from then on."""
        fields = envelope.unseal(_read(self.folder / file))
        try:
            summary = msgspec.convert(fields["summary"], Summary)
        except (KeyError, msgspec.ValidationError):
            raise DamagedSave("the start of the file is damaged") from None
        kind: Kind = "auto" if summary.kind == "auto" else "named"
        fields["summary"] |= {"name": name, "kind": kind}
        if kind == "auto":
            fields["title"] = name
        kept = {k: v for k, v in fields.items() if k not in ("whomp", "format", "checksum")}
        target = file if kind == "auto" else file_name(summary.id, kind, name)
        self.write(target, envelope.seal({key: envelope.pack(v) for key, v in kept.items()}))
        if target != file:
            self.delete(file)

    def delete(self, file: str) -> None:
        try:
            for path in (self.folder / file, previous_copy(self.folder / file)):
                path.unlink(missing_ok=True)
        except OSError as error:
            raise SaveError(f"could not delete it: {error.strerror}") from None

    def claim(self, match_id: str) -> BaseFileLock | None:
        """Lock a game for this program, or None if another program is playing it."""
        lock = FileLock(self.folder / "locks" / match_id, thread_local=False, blocking=False)
        try:
            lock.acquire()
            for leftover in self.folder.glob(f".{match_id}-*.tmp"):  # of a killed program
                leftover.unlink()
        except Timeout:
            return None
        except OSError:
            pass  # a disk that takes no lock takes no save either, which is reported then
        return lock
