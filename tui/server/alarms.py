"""When each resting game must be opened again. One timer serves them all."""

import asyncio
from collections.abc import Callable, Coroutine

from whomp.tui.server.clock import Clock

_AT_ONCE = 4  # the most games woken at a time, so that a backlog does not fill the memory


class Alarms:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._due: dict[str, float] = {}  # by the game's id, in running time
        self._changed = asyncio.Event()

    def set(self, match_id: str, moment: float | None) -> None:
        if moment is None:
            self._due.pop(match_id, None)
        else:
            self._due[match_id] = moment
            self._changed.set()

    async def run(self, wake: Callable[[str], Coroutine[object, object, None]]) -> None:
        """Call `wake` for each game as it falls due, until cancelled."""
        slots = asyncio.Semaphore(_AT_ONCE)
        async with asyncio.TaskGroup() as waking:
            while True:
                await slots.acquire()
                task = waking.create_task(wake(await self._next_due()))
                task.add_done_callback(lambda _: slots.release())

    async def _next_due(self) -> str:
        while True:
            self._changed.clear()
            first = min(self._due, key=self._due.__getitem__, default=None)
            if first is not None and self._due[first] <= self._clock.now():
                del self._due[first]
                return first
            waits: list[asyncio.Task[object]] = [asyncio.create_task(self._changed.wait())]
            if first is not None:
                seconds = self._due[first] - self._clock.now()
                waits.append(asyncio.create_task(self._clock.sleep(seconds)))
            try:
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for wait in waits:
                    wait.cancel()
