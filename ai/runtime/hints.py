"""Asking the Hard bot what it would do."""

import asyncio

from whomp.ai.roster import HARD, STAND_IN
from whomp.ai.runtime.clock import TurnClock
from whomp.ai.runtime.jobs import perform
from whomp.ai.runtime.pool import BotPool
from whomp.core.errors import WhompError
from whomp.core.game import State
from whomp.core.practice.review import Suggestion
from whomp.core.table import Table

_HINT_SECONDS = 0.6


class Hints:
    """Hints for one player. While they are followed, they keep to one plan."""

    def __init__(self, pool: BotPool) -> None:
        self._pool = pool
        self._task: asyncio.Future[Suggestion] | None = None
        self._revision: int | None = None  # the one that `_task` was started for
        self._clock = TurnClock(_HINT_SECONDS)
        self._followed: tuple[Table[State], int, str] | None = None

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    async def hint(self, table: Table[State], revision: int) -> Suggestion:
        """Return the Hard bot's next moves, or no moves if the search is cancelled.

        Asking again at one `revision` shares the search, since cancelling it kills its process.
        """
        if self._task is None or revision != self._revision:
            self.cancel()
            self._task = asyncio.ensure_future(self._search(table))
            self._revision = revision
        task = self._task
        await asyncio.wait([task])
        if task.cancelled():
            return Suggestion()
        if task.exception() and task is self._task:
            self._task = None  # so that asking again tries again
        return task.result()

    async def _search(self, table: Table[State]) -> Suggestion:
        is_stopgap = await self._pool.compiler.is_busy_with(table.game.name)
        steps = table.history.steps
        at = len(steps)
        if not steps or self._followed != (table, at - 1, steps[-1].move):
            self._clock = TurnClock(_HINT_SECONDS)
        clock = self._clock
        if is_stopgap:  # in a thread, since a new process would take longer than the bot does
            outcome = await asyncio.to_thread(perform, clock.job(table, STAND_IN))
        else:
            outcome = await self._pool.run(clock.job(table, HARD), clock.patience)
        if outcome.error:
            raise WhompError(f"no hint: {outcome.error}")
        clock.charge(outcome)
        self._followed = None if is_stopgap else (table, at, outcome.move)
        return Suggestion((outcome.move, *outcome.then), is_stopgap)
