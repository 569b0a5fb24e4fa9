"""All the tables that one program runs, and the saves, maps, bots and club that they share."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Iterable
from functools import partial

from whomp.ai.runtime.pool import BotPool
from whomp.saves.envelope import RecoverableSave, SaveError
from whomp.saves.files import read_save
from whomp.saves.maps import MapLibrary
from whomp.saves.match import Match, new_id
from whomp.saves.store import Store
from whomp.tui.server.club.club import Club
from whomp.tui.server.club.daily import DailyDeals
from whomp.tui.server.club.membership import Membership
from whomp.tui.server.club.notices import Notices
from whomp.tui.server.club.stars import award_stars
from whomp.tui.server.policy.access import Access
from whomp.tui.server.table.alarms import Alarms
from whomp.tui.server.table.room import Room
from whomp.tui.server.table.services import Services

_log = logging.getLogger("whomp")


class Server:
    def __init__(self, store: Store, maps: MapLibrary, access: Access, club: Club) -> None:
        self.store, self.maps, self.access, self.club = store, maps, access, club
        self.membership = Membership(club, store, access.limits.accounts)
        self.pool = BotPool(int(access.limits.workers))
        self.alarms, self.daily_deals = Alarms(club.clock), DailyDeals(club, self.pool)
        self.trusted_bots: set[str] = set()  # the files that a user has named to this program
        club.while_counting.append(partial(award_stars, club))
        notices = Notices(club, access)
        self.services = Services(store, access, club, notices, self.pool, self.trusted_bots)
        self.rooms: dict[str, Room] = {}

    def trust_bots(self, match: Match) -> None:
        """Let its bots' files be run. Only for seats that a player named, not those of a save."""
        self.trusted_bots.update(seat.bot for seat in match.seats if seat.bot)

    def open(self, match: Match) -> Room:
        """Open a room for a match that is new, or whose lock this program holds."""
        while match.id in self.rooms or not self.store.locks.claim(match.id):
            match.id = new_id()
        room = self.rooms[match.id] = Room(match, self.services)
        self.alarms.set(match.id, None)  # an open room keeps its own time
        return room

    async def open_new(self, match: Match, invited: Iterable[str] = ()) -> Room:
        """Open and save a new game. A slow one that cannot be saved raises `SaveError`."""
        while self.store.autosave_of(match.id).exists():
            match.id = new_id()
        room = self.open(match)
        for identity in invited:
            room.announce("invitation", identity)
        room.autosave.touch()
        await room.autosave.flush()
        if room.is_halted:
            self.discard(room)
            raise SaveError(room.autosave.fault)
        return await self.room_of(match.id)  # someone may have come and gone meanwhile

    async def room_of(self, match_id: str) -> Room:
        """A game's room, opened from its autosave if need be. Raises `SaveError`."""
        if match_id not in self.rooms:
            if not self.store.locks.claim(match_id):
                raise SaveError("that game is open elsewhere")
            try:
                match = await asyncio.to_thread(self._read_autosave, match_id)
                if match_id not in self.rooms:  # unless someone else opened it meanwhile
                    return self.open(match)
            finally:
                self.release_if_unused(match_id)
        return self.rooms[match_id]

    def _read_autosave(self, match_id: str) -> Match:
        """A host asks nobody before it goes back to the previous copy: the table is everyone's."""
        path = self.store.autosave_of(match_id)
        try:
            return read_save(path)[0]
        except RecoverableSave:
            if not self.access.is_hosted:
                raise
        self.store.go_back_to_previous(path.name)
        _log.warning("the game %s was damaged, and goes on from its previous copy", match_id)
        return read_save(path)[0]

    @contextlib.asynccontextmanager
    async def changing(self, match_id: str, stays_open: bool = False) -> AsyncIterator[Room]:
        """Lend a game's room for a change, as `Room.changing` does, and then let it close.

        With `stays_open` it closes only after a failure, since the caller is going to it.
        """
        room, may_close = await self.room_of(match_id), True
        room.borrowers += 1
        try:
            async with room.changing():
                yield room
            may_close = not stays_open
        finally:
            room.borrowers -= 1
            if may_close:
                await self.close_if_empty(room)

    def discard(self, room: Room) -> None:
        """Forget a new room that nobody has seen."""
        self.rooms.pop(room.match.id).close()
        with contextlib.suppress(SaveError):
            self.store.delete(self.store.autosave_of(room.match.id).name)
        self.release_if_unused(room.match.id)

    def release_if_unused(self, match_id: str) -> None:
        if match_id not in self.rooms:
            self.store.locks.release(match_id)

    def is_being_played(self, match_id: str) -> bool:
        played = match_id in self.rooms or not self.store.locks.claim(match_id)
        self.release_if_unused(match_id)
        return played

    async def close_if_empty(self, room: Room) -> None:
        """Let an empty room leave memory, once it is safely on disk."""
        if not room.attendance.visits:
            await room.autosave.flush()
        self._close_if_empty_and_saved(room)

    def _close_if_empty_and_saved(self, room: Room) -> None:
        if room.attendance.visits or room.borrowers or self.rooms.get(room.match.id) is not room:
            return
        if room.autosave.fault:  # the autosave goes on trying
            room.on_saved_after_fault = partial(self._close_if_empty_and_saved, room)
        else:
            self.rooms.pop(room.match.id).close()
            self.release_if_unused(room.match.id)
            self.alarms.set(room.match.id, room.match.due)

    async def save_open_games(self) -> None:
        for room in list(self.rooms.values()):
            await room.autosave.flush()

    async def save_all(self) -> None:
        """Raises `SaveError` if any play could not be written."""
        await self.save_open_games()
        self.club.note_running_time()
        if losses := _losses(self.rooms.values()):
            raise SaveError("; ".join(losses))

    async def count_missed_results(self) -> None:
        """Count those that are only in a save, as the program died first or was older."""
        counted, store = self.club.results.ids(), self.store
        for match_id, file in (await asyncio.to_thread(store.files_with_results)).items():
            with contextlib.suppress(SaveError):
                if match_id not in counted:
                    match, summary = await asyncio.to_thread(read_save, store.folder / file)
                    self.club.count_result(match, summary.saved)

    def close(self) -> list[str]:
        """Save everything and stop the bots. Returns why anything could not be saved."""
        rooms, self.rooms = self.rooms, {}
        for match_id, room in rooms.items():
            room.close()
            self.release_if_unused(match_id)
        self.pool.close()
        self.store.close()
        self.club.database.close()
        return _losses(rooms.values())


def _losses(rooms: Iterable[Room]) -> list[str]:
    return [f"{room.match.name}: {room.loss}" for room in rooms if room.loss]
