"""The maps on offer: those that ship with Whomp, and those a user has added."""

import re
from functools import lru_cache
from pathlib import Path

from whomp.core.board.build import MapReport
from whomp.core.board.files import BUILT_IN, MAX_MAP_BYTES, builtin_map, read_map, read_map_as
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
    # Faults name the file alone: a player over SSH is told no path.
    return read_map_as(path, path.name).board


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

    def add(self, file: Path, encoding: str | None = None) -> tuple[str, MapReport]:
        """Check a map file and keep a copy. Another map of the same name is left alone.

        Given an `encoding`, the copy is in UTF-8, and replaces an earlier copy of the same file.
        """
        report = read_map(file, encoding=encoding)
        try:
            original = copy = file.read_bytes()
            if encoding:
                copy = decode_text(original, encoding).encode("utf-8-sig", "replace")
            if len(copy) > MAX_MAP_BYTES:
                raise MapError("could not add the map: in UTF-8 it is larger than 1 MB")
            path = self._place_for(file, (original, copy))
            write_atomically(path, copy, _READABLE_BY_ALL)
        except OSError as error:
            raise MapError(f"could not add the map: {error.strerror}") from None
        return path.stem, report

    def _place_for(self, file: Path, same: tuple[bytes, ...]) -> Path:
        """A free name, or the file that already holds one of the `same` contents."""
        stem = re.sub(r"[^\w]+", "-", file.stem.lower()).strip("-")[:30] or "map"
        # By lower-case name: to many file systems, europe.map is EUROPE.MAP.
        added = {name.lower(): path for name, path in self._added().items()}
        name, copies = stem, 1
        while name in _RESERVED or (name in added and added[name].read_bytes() not in same):
            copies += 1
            name = f"{stem}-{copies}"
        return added.get(name, self._folder / f"{name}.map")
