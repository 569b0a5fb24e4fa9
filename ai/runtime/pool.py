"""The processes in which bots think."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor

from whomp.ai.runtime.jobs import Job, Outcome, needs_own_process
from whomp.ai.runtime.worker import Worker

_LONGEST_LOAD = 4.0  # seconds; a Hard bot that takes longer to load is being compiled


class BotPool:
    """Runs at most `size` jobs at once, first come first served. A table sends one at a time."""

    def __init__(self, size: int) -> None:
        self._slots = asyncio.Semaphore(size)
        self._waiters = ThreadPoolExecutor(size + 2)
        self._idle: dict[Hashable, list[Worker]] = {}
        self._all: list[Worker] = []
        self._compiling: Worker | None = None  # is left to finish, even if its job is cancelled

    async def run(
        self,
        job: Job,
        timeout: float,
        key: Hashable = None,
        on_compiling: Callable[[], None] = lambda: None,
    ) -> Outcome:
        """Run `job` in a worker and return its outcome. Cancelling stops the thinking.

        A user's own bot keeps one process for each `key`.
        """
        async with self._slots:
            idle = self._idle.setdefault((key, job.bot) if needs_own_process(job) else None, [])
            if not idle:
                idle.append(Worker())
                self._all = [*(worker for worker in self._all if not worker.stopped), idle[0]]
            worker, loop = idle.pop(), asyncio.get_running_loop()
            running = loop.run_in_executor(self._waiters, worker.run, job, timeout)
            try:
                while not running.done():
                    await asyncio.wait([running], timeout=_LONGEST_LOAD)
                    if worker.is_loading_hard:
                        self._note_compiling(worker)
                        on_compiling()
                        break
                outcome = await asyncio.shield(running)
            except asyncio.CancelledError:
                if worker is self._compiling and worker.is_loading_hard:
                    running.add_done_callback(lambda _: worker.stop())
                else:
                    worker.stop()
                raise
            idle.append(worker)
            return outcome

    def _note_compiling(self, worker: Worker) -> None:
        if not (self._compiling and self._compiling.is_loading_hard):
            self._compiling = worker

    def close(self) -> None:
        for worker in self._all:
            worker.stop()
        self._idle.clear()
        self._waiters.shutdown(wait=False)
