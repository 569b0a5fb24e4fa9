"""Locks on games, so that two programs never write one game's autosave."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout


class GameLocks:
    def __init__(self, saves: Path) -> None:
        self._saves = saves
        self._held: dict[str, BaseFileLock] = {}

    def claim(self, match_id: str) -> bool:
        """Lock a game for this program, if it has not already. False if another is playing it."""
        if match_id not in self._held:
            lock = FileLock(self._saves / "locks" / match_id, thread_local=False, blocking=False)
            try:
                lock.acquire()
                for leftover in self._saves.glob(f".{match_id}-*.tmp"):  # of a killed program
                    leftover.unlink()
            except Timeout:
                return False
            except OSError:
                pass  # a disk that takes no lock takes no save either, which is reported then
            self._held[match_id] = lock
        return True

    def release(self, match_id: str) -> None:
        if lock := self._held.pop(match_id, None):
            lock.release()
