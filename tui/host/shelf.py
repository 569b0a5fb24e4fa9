"""One player's saves: listing, naming and deleting them, and nobody else's."""

import asyncio
from pathlib import Path

from whomp.core.text import plain
from whomp.saves.match import MAX_SAVE_NAME, Match
from whomp.saves.store import SUFFIX, Entry, file_name, previous_copy, read_save
from whomp.tui.host.hall import Hall
from whomp.tui.host.room import Refused


class Shelf:
    def __init__(self, hall: Hall, identity: str) -> None:
        self._hall, self._store, self._identity = hall, hall.store, identity

    def _is_mine(self, entry: Entry) -> bool:
        summary = entry.summary or self._store.entry(previous_copy(Path(entry.file)).name).summary
        return not self._identity or (summary is not None and self._identity in summary.owners)

    async def entries(self) -> list[Entry]:
        return await asyncio.to_thread(lambda: list(filter(self._is_mine, self._store.entries())))

    def entry(self, file: str) -> Entry:
        """`file` came from a screen, so it must be a plain name from the list."""
        plain_name = (
            file == Path(file).name and file.lower().endswith(SUFFIX) and file.isprintable()
        )
        if plain_name and len(file) < 256 and (self._store.folder / file).exists():
            entry = self._store.entry(file)
            if self._is_mine(entry):
                return entry
        raise Refused("there is no such save")

    def path(self, file: str) -> Path:
        return self._store.folder / self.entry(file).file

    async def read(self, file: str) -> Match:
        return (await asyncio.to_thread(read_save, self.path(file)))[0]

    async def free_name(self, text: str, match_id: str) -> str:
        name = plain(text, MAX_SAVE_NAME)
        if not name:
            raise Refused("a save needs a name")
        own = file_name(match_id, "named", name)
        for entry in await self.entries():
            if entry.name.casefold() == name.casefold() and entry.file != own:
                raise Refused(f"another save is already named {name}")
        return name

    async def check_room(self, file: str = "", new_table: bool = False) -> None:
        """Refuse a new save or table that would pass the host's limits."""
        replacing = file and (self._store.folder / file).exists()
        if not replacing and (refusal := await self.lack_of_room(new_table)):
            raise Refused(refusal)

    async def lack_of_room(self, new_table: bool = False) -> str:
        limits = self._hall.limits
        if limits is None:
            return ""
        entries = await asyncio.to_thread(self._store.entries)
        mine = [e.summary for e in entries if e.summary and self._identity in e.summary.owners]
        opened = [s for s in mine if s.owners[0] == self._identity]
        tables = [s for s in opened if s.kind == "auto" and not s.finished]
        if new_table and len(tables) >= limits.tables:
            return f"you have {len(tables)} unfinished games; finish or delete one first"
        if len(mine) >= limits.saves:
            return f"you have {len(mine)} saves, the most this host keeps; delete one first"
        return "this host has no room for more games" if len(entries) >= limits.all_saves else ""

    async def _changeable(self, file: str) -> Entry:
        entry = self.entry(file)
        summary = entry.summary
        if summary and summary.kind == "auto" and self._hall.is_being_played(summary.id):
            raise Refused("that game is being played; leave it first")
        return entry

    async def rename(self, file: str, text: str) -> None:
        entry = await self._changeable(file)
        name = await self.free_name(text, "")
        await asyncio.to_thread(self._store.rename, entry.file, name)

    async def delete(self, file: str) -> None:
        await asyncio.to_thread(self._store.delete, (await self._changeable(file)).file)
