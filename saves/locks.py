"""Locks, so that two programs never write one game's autosave, or run one host's folder."""

import contextlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from whomp.saves.envelope import SaveError


@contextlib.contextmanager
def hosting_lock(hosted: Path) -> Iterator[None]:
    """Hold the lock on a host's folder, or raise `SaveError` if a server has it.

    The lock's file lies beside the folder, since a restore replaces the folder.
    """
    lock = FileLock(hosted.with_suffix(".lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise SaveError(f"a server is running in {hosted}; stop it first") from None
    except OSError as error:
        raise SaveError(f"{hosted.parent} cannot be written: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


class GameLocks:
    def __init__(self, saves: Path) -> None:
        self._saves = saves
        self._held: dict[str, BaseFileLock] = {}

    @cached_property
    def _leftovers(self) -> list[Path]:
        """The half-written saves of killed programs. Listed once, as the folder may be huge."""
        return list(self._saves.glob(".*.tmp"))

    def claim(self, match_id: str) -> bool:
        """Lock a game for this program, if it has not already. False if another is playing it."""
        if match_id not in self._held:
            lock = FileLock(self._saves / "locks" / match_id, thread_local=False, blocking=False)
            try:
                lock.acquire()
                for leftover in self._leftovers:
                    if leftover.name.startswith(f".{match_id}-"):
                        leftover.unlink(missing_ok=True)
            except Timeout:
                return False
            except OSError:
                pass  # a disk that takes no lock takes no save either, which is reported then
            self._held[match_id] = lock
        return True

    def release(self, match_id: str) -> None:
        if lock := self._held.pop(match_id, None):
            lock.release()

    def note_copied(self, match_id: str) -> None:
        """Leave word, for the program that is playing a game, that a copy has been opened."""
        try:
            self._copy_mark(match_id).touch()
        except OSError as error:
            raise SaveError(f"could not open a copy: {error.strerror}") from None

    def was_copied(self, match_id: str) -> bool:
        return self._copy_mark(match_id).exists()

    def _copy_mark(self, match_id: str) -> Path:
        return self._saves / "locks" / f"{match_id}.copied"

    def remove(self, match_id: str) -> None:
        """Delete the lock's file of a game that has been deleted."""
        if match_id not in self._held and self.claim(match_id):
            with contextlib.suppress(OSError):
                self._copy_mark(match_id).unlink(missing_ok=True)
                Path(self._held[match_id].lock_file).unlink()
            self.release(match_id)
