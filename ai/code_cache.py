"""Where the Hard bot's machine code is kept, and whether it is whole. This needs no numba."""

import contextlib
import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path
from zlib import crc32

from filelock import FileLock

from whomp.core.errors import SetupError
from whomp.core.folders import data_folder

_PACKAGE = Path(__file__).parents[1]
_IN_PACKAGE = _PACKAGE / "ai" / "__pycache__"
_NEVER_COMPILED = {"planner", "conversion", "adversaries", "rivals", "bots"}
_NEVER_COMPILED |= {"puzzles", "enumeration", "marches"}


class CodeCache:
    """One game's folder of machine code. Raises `SetupError` if no folder can be written."""

    def __init__(self, game: str) -> None:
        self._prefix = f"{game}-{_checksum_of_platform():08x}"
        self.folder = _writable_folder() / f"{self._prefix}-{_checksum_of_source(game):08x}"
        self._progress = self.folder / "progress"

    @property
    def is_whole(self) -> bool:
        return _is_whole(self.folder)

    @property
    def percent(self) -> int:
        """How far the compiling has come, in whichever program does it."""
        try:
            return int(self._progress.read_text("ascii"))
        except (OSError, ValueError):
            return 0

    def note_progress(self, percent: int) -> None:
        self._progress.write_text(str(percent), "ascii")

    def fill(self, compile_all: Callable[[], None]) -> None:
        """Make the cache whole, if it is not. Only one program does so at a time."""
        if self.is_whole:
            return
        with FileLock(self.folder.with_name(f"{self._prefix}.lock")):
            if self.is_whole:
                return
            for stale in self.folder.parent.glob(f"{self._prefix}-*"):
                shutil.rmtree(stale, ignore_errors=True)
            if _is_whole(installed := _IN_PACKAGE / self.folder.name):  # as root prepared it
                shutil.copytree(installed, self.folder)
            else:
                self.folder.mkdir(exist_ok=True)
                compile_all()
                (self.folder / "checksum").write_bytes(_checksum_of_code(self.folder))


@cache
def code_cache(game: str) -> CodeCache:
    return CodeCache(game)


def _writable_folder() -> Path:
    for folder in _folders():
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    raise SetupError("no folder can be written for the Hard bot's code; set NUMBA_CACHE_DIR")


def _folders() -> Iterator[Path]:
    """Yield the places for the code, the best first."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen).absolute()
    yield _IN_PACKAGE
    user = os.getuid() if sys.platform != "win32" else 0
    for home in (data_folder(), Path(tempfile.gettempdir(), f"whomp-{user}")):
        with contextlib.suppress(OSError):
            home.mkdir(0o700, parents=True, exist_ok=True)
            if home.stat().st_uid == user:  # never run code that another user may have put there
                yield home / "compiled"


def _is_whole(folder: Path) -> bool:
    try:
        return (folder / "checksum").read_bytes() == _checksum_of_code(folder)
    except OSError:
        return False


def _checksum(files: Iterable[Path]) -> int:
    return crc32(b"".join(file.read_bytes() for file in sorted(files)))


def _checksum_of_code(folder: Path) -> bytes:
    return b"%08x" % _checksum(folder.glob("*/*.nb[ic]"))


def _checksum_of_source(game: str) -> int:
    """numba itself notices a change only in the file of a function that Python calls."""
    shared = [f"ai/{name}.py" for name in ("compiling", "graph", "network", "sides")]
    shared += "core/game.py", "core/board/build.py"
    patterns = *shared, f"*/{game}/*.py", f"ai/{game}/hard/*.py"
    files = sorted(file for pattern in patterns for file in _PACKAGE.glob(pattern))
    files = [file for file in files if file.stem not in _NEVER_COMPILED]
    # Some versions of numba also compile again if a file has only been touched.
    times = [file.stat().st_mtime for file in files if file.parent.name == "hard"]
    return crc32(repr(times).encode(), _checksum(files))


def _checksum_of_platform() -> int:
    """Of all else that makes numba compile again: its version, Python's, and the processor."""
    facts = [version("numba"), sys.implementation.cache_tag, str(_PACKAGE), platform.machine()]
    with contextlib.suppress(OSError), Path("/proc/cpuinfo").open(encoding="ascii") as lines:
        facts.append(next((line for line in lines if line.startswith(("flags", "Features"))), ""))
    return crc32(repr(facts).encode())
