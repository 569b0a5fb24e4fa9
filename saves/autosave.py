"""Keeping a match on disk without making anyone wait for the disk."""

import asyncio
import threading
from collections.abc import Callable
from functools import partial

from whomp.saves.codec import Encoder
from whomp.saves.entry import file_name
from whomp.saves.envelope import SaveError
from whomp.saves.match import Kind, Match
from whomp.saves.store import Store

_DELAY, _RETRY = 0.3, 3.0  # seconds


class Autosave:
    def __init__(self, store: Store, match: Match, on_write: Callable[[bool], None]) -> None:
        """`on_write` is called after each try, and told whether `fault` has changed."""
        self.fault = ""
        self._store, self._on_write = store, on_write
        self.changes = self._written = 0
        self._dropped = range(
            0
        )  # the changes that were taken back, since they could not be written
        self._disk, self._flushing = threading.Lock(), asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        self.follow(match)

    def follow(self, match: Match) -> None:
        self._match, self._encoder = match, Encoder(match)

    @property
    def is_behind(self) -> bool:
        return self._written < self.changes

    def touch(self) -> None:
        """Mark the match as changed, so that it is written to disk in a moment."""
        self.changes += 1
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_up())

    async def _keep_up(self) -> None:
        while self.is_behind:
            await asyncio.sleep(_RETRY if self.fault else _DELAY)
            await self.flush()

    async def flush(self) -> None:
        """Try to write the changes made so far. A failure only sets `fault`."""
        change = self.changes
        async with self._flushing:
            if change > self._written and change not in self._dropped:
                before = self.fault
                await asyncio.to_thread(self._prepared_write())
                self._on_write(self.fault != before)

    async def keep(self, change: int | None = None) -> None:
        """Write the changes up to `change`, by default all so far, or raise `SaveError`."""
        change = self.changes if change is None else change
        if change > self._written:
            await self.flush()
        if change > self._written or change in self._dropped:
            raise SaveError(self.fault or "could not save")

    def drop_unwritten(self) -> None:
        """Note that the match has gone back to what is on disk."""
        self._dropped = range(self._written + 1, self.changes + 1)

    def close(self) -> None:
        """Write what is still unwritten, at once."""
        if self._task:
            self._task.cancel()
        if self.is_behind:
            self._prepared_write()()

    def _prepared_write(self) -> Callable[[], None]:
        data, is_over = self._encoder.encode("auto"), self._match.table.state.over
        return partial(self._write, self.changes, data, is_over)

    def _write(self, change: int, data: bytes, is_over: bool) -> None:
        with self._disk:
            if change > self._written:  # never let a slow write overtake a newer one
                try:
                    self._store.write(file_name(self._match.id, "auto"), data, is_over)
                    self._written, self.fault = change, ""
                except SaveError as error:
                    self.fault = str(error)

    async def save_as(self, kind: Kind, name: str) -> None:
        file, data = file_name(self._match.id, kind, name), self._encoder.encode(kind, name)
        await asyncio.to_thread(self._store.write, file, data)


class NoAutosave(Autosave):
    """An autosave that never writes, for a game that is not worth keeping."""

    def touch(self) -> None:
        pass
