"""Keeping a match on disk without making anyone wait for the disk."""

import asyncio
import threading
from collections.abc import Callable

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
        self._changes = self._written = 0
        self._disk = threading.Lock()
        self._task: asyncio.Task[None] | None = None
        self.follow(match)

    def follow(self, match: Match) -> None:
        self._id, self._encoder = match.id, Encoder(match)

    @property
    def is_behind(self) -> bool:
        return self._written < self._changes

    def touch(self) -> None:
        """Mark the match as changed, so that it is written to disk in a moment."""
        self._changes += 1
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_up())

    async def _keep_up(self) -> None:
        while self.is_behind:
            await asyncio.sleep(_RETRY if self.fault else _DELAY)
            await self.flush()

    async def flush(self) -> None:
        if self.is_behind:
            before = self.fault
            await asyncio.to_thread(self._write, self._changes, self._encoder.encode("auto"))
            self._on_write(self.fault != before)

    def close(self) -> None:
        """Write what is still unwritten, at once."""
        if self._task:
            self._task.cancel()
        if self.is_behind:
            self._write(self._changes, self._encoder.encode("auto"))

    def _write(self, change: int, data: bytes) -> None:
        with self._disk:
            if change > self._written:  # never let a slow write overtake a newer one
                try:
                    self._store.write(file_name(self._id, "auto"), data)
                    self._written, self.fault = change, ""
                except SaveError as error:
                    self.fault = str(error)

    async def save_as(self, kind: Kind, name: str) -> None:
        file, data = file_name(self._id, kind, name), self._encoder.encode(kind, name)
        await asyncio.to_thread(self._store.write, file, data)


class NoAutosave(Autosave):
    """An autosave that never writes, for a game that is not worth keeping."""

    def touch(self) -> None:
        pass
