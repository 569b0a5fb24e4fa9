"""When each resting game must be opened again. One timer serves them all."""

import asyncio
import heapq
from collections.abc import Callable, Coroutine

from whomp.tui.server.policy.clock import Clock

_AT_ONCE = 4  # the most games woken at a time, so that a backlog does not fill the memory
_SPARE = 100  # outdated alarms that may wait in the queue, beyond one for each good one


class Alarms:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._due: dict[str, float] = {}  # by the game's id, in running time
        self._queue: list[tuple[float, str]] = []  # a heap of `_due`, and of alarms since changed
        self._changed = asyncio.Event()

    def set(self, match_id: str, moment: float | None) -> None:
        if moment is None:
            self._due.pop(match_id, None)
        else:
            self._due[match_id] = moment
            heapq.heappush(self._queue, (moment, match_id))
            if len(self._queue) > 2 * len(self._due) + _SPARE:
                self._queue = sorted((due, game) for game, due in self._due.items())
            self._changed.set()

    async def run(self, wake: Callable[[str], Coroutine[object, object, None]]) -> None:
        """Call `wake` for each game as it falls due, until cancelled."""
        slots = asyncio.Semaphore(_AT_ONCE)
        async with asyncio.TaskGroup() as waking:
            while True:
                await slots.acquire()
                task = waking.create_task(wake(await self._next_due()))
                task.add_done_callback(lambda _: slots.release())

    def _first(self) -> str | None:
        while self._queue and self._due.get(self._queue[0][1]) != self._queue[0][0]:
            heapq.heappop(self._queue)
        return self._queue[0][1] if self._queue else None

    async def _next_due(self) -> str:
        while True:
            self._changed.clear()
            first = self._first()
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
