"""The loop that plays a table on: automatic moves, then bots' moves, until a person is needed."""

import asyncio
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from whomp.ai.runtime.clock import TurnClock, stand_in_move
from whomp.ai.runtime.jobs import Outcome
from whomp.ai.runtime.pool import BotPool
from whomp.core.game import Event, Orders, State
from whomp.core.history import Step
from whomp.core.table import Table


class TurnLoop(ABC):
    """Plays a table's bots. A subclass says who decides for each seat, and hears what happens."""

    def __init__(
        self, table: Table[State], pool: BotPool, think: float, simulations: int | None = None
    ) -> None:
        self.table = table
        self.clocks: dict[int, TurnClock] = defaultdict(lambda: TurnClock(think, simulations))
        self.pause = 0.0  # seconds to wait before the next move
        self._pool = pool

    @abstractmethod
    async def bot_for(self, seat: int) -> str | None:
        """The bot that decides for `seat` now, or None to end the loop. It may wait to answer."""

    def process_key(self, seat: int) -> Hashable:
        """Return the key of `seat`'s process: a user's own bot keeps one for each key."""
        return seat

    def orders(self, seat: int) -> Orders:
        return {}

    def pointer_for(self, seat: int) -> int | None:
        """The territory that the bot in `seat` should go for, as when a partner points at it."""
        return None

    def on_moved(self, steps: Sequence[Step[Event]], by_bot: bool) -> None:  # noqa: B027
        """Called with each move and the rolls after it. It may set `pause`."""

    def on_compiling(self, percent: int) -> None:  # noqa: B027
        """Called as the Hard bot is compiled, while a move waits for that."""

    @abstractmethod
    def on_bot_failed(self, seat: int, bot: str, outcome: Outcome) -> None:
        """Called before another move is made in the bot's place."""

    def play_automatic(self) -> None:
        """Make the moves that nobody need be asked for, up to the next pause."""
        table, steps = self.table, self.table.history.steps
        while not self.pause and not table.state.over:
            before = len(steps)
            if not table.play_automatic(self.orders(table.state.actor)):
                return
            self.on_moved(steps[before:], by_bot=False)

    async def run(self) -> None:
        """Play until the game is over or `bot_for` names nobody. Cancelling stops the thinking."""
        self.play_automatic()
        while not self.table.state.over:
            if self.pause:
                await asyncio.sleep(self.pause)
                self.pause = 0.0
            elif bot := await self.bot_for(self.table.state.actor):
                await self._play_bot(self.table.state.actor, bot)
            else:
                return
            self.play_automatic()

    async def _play_bot(self, seat: int, bot: str) -> None:
        table, clock, before = self.table, self.clocks[seat], len(self.table.history.steps)
        job = replace(clock.job(table, bot), pointer=self.pointer_for(seat))
        outcome = await self._pool.run(
            job, clock.patience, self.process_key(seat), self.on_compiling
        )
        clock.charge(outcome)
        if outcome.error:
            self.on_bot_failed(seat, bot, outcome)
        table.play(seat, stand_in_move(table, job) if outcome.error else outcome.move)
        self.on_moved(table.history.steps[before:], by_bot=True)
