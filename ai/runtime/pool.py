"""The processes in which bots think."""

import asyncio
import os
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor

from whomp.ai.runtime.compiler import Compiler, OnProgress
from whomp.ai.runtime.jobs import Job, Outcome, compiled_game, needs_own_process
from whomp.ai.runtime.worker import Worker


def usable_cores() -> int:
    """The cores that this process may run on, which can be fewer than the machine has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class BotPool:
    """Runs at most `size` jobs at once, first come first served. A table sends one at a time."""

    def __init__(self, size: int) -> None:
        self.compiler = Compiler()
        self._slots = asyncio.Semaphore(size)
        self._waiters = ThreadPoolExecutor(size + 2)
        self._idle: dict[Hashable, list[Worker]] = {}
        self._all: list[Worker] = []

    async def run(
        self,
        job: Job,
        timeout: float,
        key: Hashable = None,
        on_compiling: OnProgress = lambda percent: None,
    ) -> Outcome:
        """Run `job` in a worker and return its outcome. Cancelling stops the thinking.

        A user's own bot keeps one process for each `key`.
        """
        if game := compiled_game(job):  # before taking a slot, so that other bots play on
            await self.compiler.wait_for(game, on_compiling)
        async with self._slots:
            idle = self._idle.setdefault((key, job.bot) if needs_own_process(job) else None, [])
            if not idle:
                idle.append(Worker())
                self._all = [*(worker for worker in self._all if not worker.stopped), idle[0]]
            worker, loop = idle.pop(), asyncio.get_running_loop()
            try:
                outcome = await loop.run_in_executor(self._waiters, worker.run, job, timeout)
            except asyncio.CancelledError:
                worker.stop()
                raise
            idle.append(worker)
            return outcome

    def close(self) -> None:
        self.compiler.close()
        for worker in self._all:
            worker.stop()
        self._idle.clear()
        self._waiters.shutdown(wait=False)
