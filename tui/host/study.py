"""Looking back at a game, and asking the bot's advice."""

import asyncio
from typing import Any

import msgspec

from whomp.ai.clock import TurnClock
from whomp.ai.jobs import Review, pack_game
from whomp.ai.review import TurnReview
from whomp.saves.match import Match
from whomp.tui.host.pool import BotPool
from whomp.tui.host.room import Refused

_HINT_SECONDS = 0.6
_REVIEW_SECONDS = 120.0


class Adviser:
    """Hints for one connection. While they are followed, they keep to one plan."""

    def __init__(self, pool: BotPool) -> None:
        self._pool = pool
        self._task: asyncio.Future[Any] | None = None
        self._clock = TurnClock(_HINT_SECONDS)
        self._followed: tuple[str, int, str] | None = None

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    async def hint(self, match: Match) -> list[str]:
        self.cancel()
        table, steps = match.table, match.table.history.steps
        at = len(steps)
        if self._followed != (match.id, at - 1, steps[-1].move):
            self._clock = TurnClock(_HINT_SECONDS)
        clock = self._clock
        job = clock.job(table, "mcts")
        task = self._task = asyncio.ensure_future(self._pool.run(job, clock.patience))
        await asyncio.wait([task])
        if task.cancelled():
            return []
        outcome = task.result()
        if outcome.error:
            raise Refused(f"no hint: {outcome.error}")
        clock.charge(outcome)
        self._followed = match.id, at, outcome.move
        return [outcome.move, *outcome.then]


class Replay:
    def __init__(self, match: Match, pool: BotPool, identity: str) -> None:
        self.match, self._pool, self._identity = match, pool, identity

    def seek(self, step: int) -> tuple[int, Any]:
        """Hands are shown only once the game is over."""
        table = self.match.table
        reached, state = table.position(step)
        seen = state if table.state.over else table.game.redact(state, None)
        return reached, msgspec.to_builtins(seen)

    async def review(self, step: int) -> TurnReview:
        table, history = self.match.table, self.match.table.history
        if not table.state.over:
            raise Refused("a game is reviewed once it is over")
        reached, state = table.position(step)
        if not state.round:
            raise Refused("no turn starts there")
        seat = self.match.seats[state.turn]
        ends = [mark.step for mark in history.checkpoints if mark.step > reached]
        steps = history.steps[reached : min(ends, default=None)]
        own = seat.bot is None and self._identity in ("", seat.owner)
        moves = [step.move for step in steps] if own else []
        job = Review(pack_game(table.game), msgspec.to_builtins(state), moves)
        outcome = await self._pool.run(job, _REVIEW_SECONDS)
        if outcome.review is None:
            raise Refused(f"no review: {outcome.error}")
        return outcome.review
