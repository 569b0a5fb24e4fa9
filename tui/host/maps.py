"""The maps on offer: those that ship with Whomp, and those a user has added."""

import re
from functools import lru_cache
from pathlib import Path

from whomp.core.board.build import MapReport
from whomp.core.board.files import BUILT_IN, built_in_board, read_map, read_map_as
from whomp.core.board.model import Board
from whomp.core.errors import MapError, unknown
from whomp.saves.atomic import write_atomically


@lru_cache(maxsize=32)
def _read(path: Path, modified: float) -> Board:
    # Faults name the file alone: a player over SSH is told no path.
    return read_map_as(path, path.name).board


class MapLibrary:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _added(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted(self._folder.glob("*.map"))}

    def names(self) -> list[str]:
        return list(dict.fromkeys([*BUILT_IN, *self._added()]))

    def board(self, name: str) -> Board:
        """The map called `name`, which is looked up and never used as a path."""
        if name in BUILT_IN:
            return built_in_board(name)
        path = self._added().get(name)
        if path is None:
            raise unknown("map", name, self.names())
        try:
            return _read(path, path.stat().st_mtime)
        except OSError as error:
            raise MapError(f"{path.name}: {error.strerror}") from None

    def add(self, file: Path) -> tuple[str, MapReport]:
        """Check a map file and keep a copy. Another map of the same name is left alone."""
        report = read_map(file)
        stem = re.sub(r"[^\w]+", "-", file.stem.lower()).strip("-")[:30] or "map"
        try:
            data, added, name, copies = file.read_bytes(), self._added(), stem, 1
            while name in BUILT_IN or (name in added and added[name].read_bytes() != data):
                copies += 1
                name = f"{stem}-{copies}"
            write_atomically(self._folder / f"{name}.map", data)
        except OSError as error:
            raise MapError(f"could not add the map: {error.strerror}") from None
        return name, report
