"""All the tables that one program runs, and the saves and bots they share."""

from pathlib import Path

from filelock import BaseFileLock

from whomp.saves.envelope import SaveError
from whomp.saves.match import Match, new_id
from whomp.saves.schema import Summary
from whomp.saves.store import Store, file_name, read_save
from whomp.tui.host.limits import Limits
from whomp.tui.host.maps import MapLibrary
from whomp.tui.host.pool import BotPool
from whomp.tui.host.room import Room


class Hall:
    """Local play has a hall to itself. A server has one for everybody, with `limits`."""

    def __init__(self, home: Path, limits: Limits | None = None) -> None:
        self.limits = limits
        self.folder = home / "hosted" if limits else home
        self.store = Store(self.folder / "saves")
        self.maps = MapLibrary(home / "maps")
        self.pool = BotPool(int(limits.workers) if limits else 2)
        self.trusted_bots: set[str] = set()
        self.named_by_user: Match | None = None  # what `whomp replay` was given
        self.rooms: dict[str, Room] = {}
        self._locks: dict[str, BaseFileLock] = {}

    def open(self, match: Match) -> Room:
        """A room for a match that is new, or that `load` has made this program's own."""
        while not self._claim(match.id):
            match.id = new_id()
        room = self.rooms[match.id] = Room(match, self.store, self.pool, self.trusted_bots)
        return room

    def load(self, path: Path) -> tuple[Match, str]:
        """A save, ready to be played on without harm to any other; and a remark, if it is a copy.

        It keeps its game's id only if nothing can be lost by writing that game's autosave.
        """
        match, summary = read_save(path)
        autosave = self.store.folder / file_name(match.id, "auto")
        if match.id in self.rooms or not self._claim(match.id):
            remark = "This game is open elsewhere, so you are playing on in a copy."
        elif path.absolute() == autosave.absolute():
            return read_save(path)[0], ""  # again, in case it was written before the lock
        elif self._supersedes(match, summary, autosave):
            return match, ""
        else:
            self._release(match.id)
            remark = "You are playing on in a copy: this game's own autosave is left as it was."
        match.id, match.title = new_id(), ""
        return match, remark

    @staticmethod
    def _supersedes(match: Match, summary: Summary, autosave: Path) -> bool:
        if not autosave.exists():
            return True
        try:
            steps = read_save(autosave)[0].table.history.steps
        except SaveError:
            return False
        return steps == match.table.history.steps[: len(steps)] and summary.kind != "auto"

    def _claim(self, match_id: str) -> bool:
        if match_id not in self._locks and (lock := self.store.claim(match_id)):
            self._locks[match_id] = lock
        return match_id in self._locks

    def _release(self, match_id: str) -> None:
        if lock := self._locks.pop(match_id, None):
            lock.release()

    def is_being_played(self, match_id: str) -> bool:
        if match_id in self._locks or not self._claim(match_id):
            return True
        self._release(match_id)
        return False

    async def vacate(self, room: Room) -> None:
        """Let an empty room leave memory, once it is safely on disk."""
        if not room.attendance.members:
            await room.autosave.flush()
        unsaved = room.autosave.fault
        if not room.attendance.members and not unsaved and self.rooms.get(room.match.id) is room:
            room.close()
            del self.rooms[room.match.id]
            self._release(room.match.id)

    def close(self) -> list[str]:
        """Save everything and stop the bots. Returns what could not be saved, and why."""
        for room in self.rooms.values():
            room.close()
        self.pool.close()
        faults = [room.autosave.fault for room in self.rooms.values() if room.autosave.fault]
        self.rooms.clear()
        for match_id in list(self._locks):
            self._release(match_id)
        return faults
