"""One player's saves: listing, naming and deleting them, and nobody else's."""

from asyncio import to_thread
from pathlib import Path

from whomp.core.text import sanitized
from whomp.saves.entry import Entry, autosaved_game, file_name
from whomp.saves.envelope import DamagedSave, SaveError
from whomp.saves.files import read_save
from whomp.saves.match import MAX_SAVE_NAME, Match
from whomp.tui.protocol.errors import Refused, Unconfirmed
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import Overview, SaveInfo
from whomp.tui.server.policy.players import Player
from whomp.tui.server.requests.last_tables import read_last_tables
from whomp.tui.server.server import Server
from whomp.tui.server.table.quitting import resign_to_bots
from whomp.tui.server.table.room import Room

_BEING_PLAYED = "that game is being played; leave it first"


def _checked_name(text: str) -> str:
    if not (name := sanitized(text, MAX_SAVE_NAME)):
        raise Refused("a save needs a name")
    return name


class NoSuchSave(Refused):
    """It does not exist, or is not this player's."""


class SavedGames:
    def __init__(self, server: Server, player: Player) -> None:
        self._server, self._store, self._access = server, server.store, server.access
        self._player, self._owner = player, server.access.save_owner(player)

    async def overview(self) -> Overview:
        latest = await to_thread(self._store.latest_unfinished, self._owner)
        count = await to_thread(self._store.count, self._owner)
        return Overview(latest, count, await to_thread(read_last_tables, self._player))

    async def listing(self, skip: int, limit: int) -> list[SaveInfo]:
        entries = await to_thread(self._store.entries, self._owner, skip, limit)
        return [SaveInfo(entry, self._is_kept_by_others(entry)) for entry in entries]

    def _is_kept_by_others(self, entry: Entry) -> bool:
        return bool(entry.summary and self._access.is_kept_by_others(self._player, entry.summary))

    async def _entry(self, file: str) -> Entry:
        """Return the player's save `file`. A client sent it, so it is never used as a path."""
        if entry := await to_thread(self._store.entry, file, self._owner):
            return entry
        raise NoSuchSave("there is no such save")

    async def path(self, file: str) -> Path:
        may_use_files = self._access.permissions(self._player).allows(Right.USE_FILES)
        if may_use_files and Path(file).is_absolute():
            return Path(file)
        return self._store.folder / (await self._entry(file)).file

    async def read(self, file: str) -> Match:
        return (await to_thread(read_save, await self.path(file)))[0]

    async def read_result(self, result_id: str) -> Match:
        """Read the match behind a result that is public, or that the player took part in."""
        result = self._server.club.results.get(result_id)
        own = result and any(each.account_id == self._player.account_id for each in result.placings)
        if result is None or not (result.public or own):
            raise Refused("there is no such game")
        if (entry := await to_thread(self._store.latest_of, result.id)) is None:
            raise Refused("the save of that game has been deleted")
        return (await to_thread(read_save, self._store.folder / entry.file))[0]

    async def save(self, room: Room, text: str, confirmed: bool) -> str:
        """Save under a name or, with none, quick-save. Returns the save's name."""
        match = room.match
        name = _checked_name(text) if text else ""
        file = file_name(match.id, "named" if name else "quick", name)
        namesake = await to_thread(self._store.named, name, self._owner) if name else None
        if namesake and namesake.summary and namesake.summary.kind == "auto":
            raise Refused(f"a game is already named {namesake.name}")
        if namesake and not confirmed:
            raise Unconfirmed(f"This replaces the save named {namesake.name}.")
        if not (namesake or (self._store.folder / file).exists()):
            await self.check_space()
        await room.autosave.save_as("named" if name else "quick", name)
        if namesake and namesake.file != file:
            await self.delete(namesake.file)
        return name or match.quick_save_name

    async def check_space(self, new_table: bool = False) -> None:
        """Refuse a new save or table that would pass the server's limits."""
        limits, store, own = self._access.limits, self._store, self._player.identities
        if new_table and (tables := await to_thread(store.count_unfinished, own)) >= limits.tables:
            raise Refused(f"you have {tables} unfinished games; finish or delete one first")
        if (saves := await to_thread(store.count_held, self._owner)) >= limits.saves:
            raise Refused(f"you have {saves} named or unfinished saves; delete one first")
        await self.check_host_space()

    async def check_host_space(self) -> None:
        if await to_thread(self._store.count) >= self._access.limits.all_saves:
            raise Refused("this host has no room for more games")

    def _check_not_in_play(self, entry: Entry) -> None:
        summary = entry.summary
        if summary and summary.kind == "auto" and self._server.is_being_played(summary.id):
            raise Refused(_BEING_PLAYED)

    async def rename(self, file: str, text: str) -> None:
        entry, name = await self._entry(file), _checked_name(text)
        namesake = await to_thread(self._store.named, name, self._owner)
        if namesake and namesake.file != entry.file:
            raise Refused(f"another save is already named {name}")
        self._check_not_in_play(entry)
        await to_thread(self._store.rename, entry.file, name)

    def resign_unless_out(self, room: Room) -> None:
        seats, match = room.seats_of(self._player), room.match
        is_out = match.table.state.over or set(match.people_in_play).isdisjoint(seats)
        if not (match.terms.begun and is_out):
            room.resign(self._player)

    async def delete(self, file: str) -> None:
        """Delete a save. A game that others play or played lives on, without this player."""
        entry = await self._entry(file)
        if entry.summary and self._is_kept_by_others(entry):
            try:
                await self._take_off_list(entry.summary.id)
            except DamagedSave:  # then it is of no use to the others either
                await to_thread(self._store.set_aside, entry.file)
            return
        self._check_not_in_play(entry)
        await self._count_before_deleting(entry)
        await to_thread(self._store.delete, entry.file)
        if match_id := autosaved_game(entry.file):
            self._server.alarms.set(match_id, None)
            self._store.locks.remove(match_id)

    async def _count_before_deleting(self, entry: Entry) -> None:
        """Count the save's result, so that it outlives the save and a loss cannot be deleted."""
        save, club = entry.summary, self._server.club
        is_ours = save and entry.file.startswith(f"{save.id}-")
        if not (save and is_ours and (save.finished or save.deleting_is_a_loss)):
            return
        try:
            match = await self.read(entry.file)
        except DamagedSave:
            return
        if not save.finished:
            if self._store.locks.was_copied(match.id):
                match.unrate("copy")
            resign_to_bots(match)
        club.count_result(match, save.saved if save.finished else None)
        if match.has_result and not (match.terms.copy_of or club.results.has(match.id)):
            raise SaveError("its result could not be recorded, so it has not been deleted")

    async def _take_off_list(self, match_id: str) -> None:
        async with self._server.changing(match_id) as room:
            match, player = room.match, self._player
            if room.attendance.is_here(player):
                raise Refused(_BEING_PLAYED)
            self.resign_unless_out(room)
            if match.terms.begun:
                unlisted_by = {*match.unlisted_by, *player.identities} & match.identities
                match.unlisted_by = tuple(unlisted_by)
                room.save_and_publish()
            await room.autosave.keep()
