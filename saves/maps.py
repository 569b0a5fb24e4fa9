"""The maps on offer: those that ship with Whomp, and those a user has added."""

import hashlib
import re
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from whomp.core.board.build import MapReport
from whomp.core.board.bundle import open_bundle, stem_of
from whomp.core.board.files import (
    BUILT_IN,
    MAX_MAP_BYTES,
    Reading,
    builtin_map,
    read_bundle,
    source_called,
)
from whomp.core.board.formats.own import write_own
from whomp.core.board.model import Board
from whomp.core.encoding import decode_text
from whomp.core.errors import MapError
from whomp.core.spelling import read_choice
from whomp.saves.atomic import write_atomically

_SUFFIXES = (".json", ".map")  # of two files with one name, the later counts
# Any other built-in map gives way to a user's own, which may have had the name first.
_RESERVED = ("world", "isles")
_READABLE_BY_ALL = 0o644  # a server may run as another user than the one who adds its maps


@lru_cache(maxsize=32)
def _read(path: Path, modified: float) -> Board:
    source = source_called(path.name)  # a player over SSH is told no path
    return read_bundle(open_bundle(path, source), source).board


@lru_cache(maxsize=1024)
def _digest(path: Path, modified: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _name_for(file_name: str) -> str:
    return re.sub(r"[^\w]+", "-", stem_of(file_name).lower()).strip("-")[:30] or "map"


class MapLibrary:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _added(self) -> dict[str, Path]:
        files = sorted(self._folder.glob("*"))
        return {path.stem: path for path in files if path.suffix.lower() in _SUFFIXES}

    def names(self) -> list[str]:
        added = self._added()
        taken = set(map(str.lower, added)).difference(_RESERVED)
        return list(dict.fromkeys([*(name for name in BUILT_IN if name not in taken), *added]))

    def has_first_claim(self, name: str) -> bool:
        """Whether `name` means one of these maps even where a file is called that."""
        return name in _RESERVED or name in self._added()

    def board(self, text: str) -> Board:
        """The map called `text`, which is looked up and never used as a path."""
        added = self._added()
        name = read_choice("map", text, self.names())
        if name in _RESERVED or name not in added:
            return builtin_map(name)
        path = added[name]
        try:
            return _read(path, path.stat().st_mtime)
        except OSError as error:
            raise MapError(f"{path.name}: {error.strerror}") from None

    def add(self, path: Path, reading: Reading) -> tuple[str, MapReport]:
        """Check a map and keep a copy. Another map of the same name is left alone.

        The copy replaces an earlier one of the same file. It is in our own JSON if its shapes were
        traced, and otherwise in UTF-8 if an encoding is given.
        """
        source = source_called(str(path))
        bundle = open_bundle(path, source)
        report, copy = read_bundle(bundle, source, reading), bundle.raw
        if report.is_traced:
            copy = write_own(report.board.data).encode("utf-8-sig")
        elif reading.encoding:
            copy = decode_text(copy, reading.encoding).encode("utf-8-sig", "replace")
        wanted = _name_for(bundle.name)
        with _explained("add"):
            name = self._free_name(
                wanted, _RESERVED, lambda old: old.read_bytes() in (bundle.raw, copy)
            )
        self.keep(name, copy)
        return name, report

    def name_to_offer(self, file_name: str, own: Container[str]) -> str:
        """Return the name for a player's map. It takes the place of none but one of their `own`."""
        return self._free_name(_name_for(file_name), BUILT_IN, lambda old: old.stem in own)

    def digests(self, names: Container[str]) -> dict[str, str]:
        """What tells each of these added maps from an earlier one of the same name."""
        with _explained("read"):
            paths = [path for name, path in self._added().items() if name in names]
            return {path.stem: _digest(path, path.stat().st_mtime_ns) for path in paths}

    def remove(self, text: str) -> str:
        """Delete the added map called `text`, and return its name. Games on it are unharmed."""
        name = read_choice("map", text, self.names())
        if name not in self._added():
            raise MapError(f"{name} is built in, and cannot be removed")
        with _explained("remove"):
            while path := self._added().get(name):
                path.unlink()
        return name

    def _free_name(
        self, wanted: str, kept: Container[str], may_replace: Callable[[Path], bool]
    ) -> str:
        # By lower-case name: to many file systems, europe.map is EUROPE.MAP.
        added = {name.lower(): path for name, path in self._added().items()}
        name, copies = wanted, 1
        while name in kept or (name in added and not may_replace(added[name])):
            copies += 1
            name = f"{wanted}-{copies}"
        return added[name].stem if name in added else name

    def keep(self, name: str, content: bytes) -> None:
        if len(content) > MAX_MAP_BYTES:
            raise MapError("could not add the map: its copy would be larger than 1 MB")
        with _explained("add"):
            path = self._added().get(name, self._folder / f"{name}.map")
            write_atomically(path, content, _READABLE_BY_ALL)


@contextmanager
def _explained(doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MapError(f"could not {doing} the map: {error.strerror}") from None
