"""Compiling the Hard bot in the background, and waiting for that."""

import asyncio
from collections.abc import Callable

from whomp.ai.code_cache import code_cache
from whomp.ai.roster import GAME_BOTS, HARD
from whomp.ai.runtime.jobs import Prepare, pack_game
from whomp.ai.runtime.worker import COMPILING_SECONDS, Worker
from whomp.core.errors import WhompError
from whomp.core.registry import new_game

OnProgress = Callable[[int], object]  # takes a percentage
_REPORT_EVERY = 10  # per cent
_LOOK_SECONDS = 0.5


def getting_ready(percent: int) -> str:
    if percent == 100:
        return "The Hard bot is ready."
    return f"The Hard bot is getting ready, which it does once: {percent}%."


class Compiler:
    """Compiles each game's planner at most once, in a process that ends with this program."""

    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[None]] = {}  # by game
        self._faults: dict[str, str] = {}  # by game, once it is done; "" if it went well
        self._workers: list[Worker] = []
        self._ahead: asyncio.Task[None] | None = None

    def compile_ahead(self) -> None:
        """Start on every game, one after another so as to leave a core for playing."""

        async def compile_each() -> None:
            for game in GAME_BOTS:
                await self.wait_for(game)

        self._ahead = asyncio.create_task(compile_each())

    async def is_busy_with(self, game: str) -> bool:
        """Whether the game's code is still to be made. If so, it is being made from now on."""
        if game not in self._faults and game not in self._tasks:
            try:
                if await asyncio.to_thread(lambda: code_cache(game).is_whole):
                    self._faults[game] = ""
                elif game not in self._tasks:  # unless another caller started it meanwhile
                    self._tasks[game] = asyncio.create_task(self._compile(game))
            except WhompError as error:
                self._faults[game] = str(error)
        return game not in self._faults

    async def wait_for(self, game: str, on_progress: OnProgress = lambda percent: None) -> str:
        """Wait until the game's code is made. Return why it could not be, or ""."""
        reported = -1
        while await self.is_busy_with(game):
            percent = code_cache(game).percent // _REPORT_EVERY * _REPORT_EVERY
            if percent > reported:
                on_progress(reported := percent)
            await asyncio.wait([self._tasks[game]], timeout=_LOOK_SECONDS)
        if 0 <= reported < 100 and not self._faults[game]:
            on_progress(100)
        return self._faults[game]

    async def _compile(self, game: str) -> None:
        self._workers.append(worker := Worker())
        try:
            job = Prepare(pack_game(new_game(game, 2)), HARD)
            self._faults[game] = (await asyncio.to_thread(worker.run, job, COMPILING_SECONDS)).error
        finally:
            worker.stop()

    def close(self) -> None:
        if self._ahead:
            self._ahead.cancel()
        for worker in self._workers:
            worker.stop()
