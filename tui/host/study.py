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
        self._task: asyncio.Future[list[str]] | None = None
        self._revision: int | None = None  # that the task was started for
        self._clock = TurnClock(_HINT_SECONDS)
        self._followed: tuple[str, int, str] | None = None

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    async def hint(self, match: Match, revision: int) -> list[str]:
        """Asking again waits for the same answer: cancelling a search costs its process."""
        if self._task is None or revision != self._revision:
            self.cancel()
            self._task, self._revision = asyncio.ensure_future(self._search(match)), revision
        task = self._task
        await asyncio.wait([task])
        return [] if task.cancelled() else task.result()

    async def _search(self, match: Match) -> list[str]:
        table, steps = match.table, match.table.history.steps
        at = len(steps)
        if not steps or self._followed != (match.id, at - 1, steps[-1].move):
            self._clock = TurnClock(_HINT_SECONDS)
        clock = self._clock
        outcome = await self._pool.run(clock.job(table, "mcts"), clock.patience)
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
        steps = history.rest_of_turn(reached)
        own = seat.bot is None and self._identity in ("", seat.owner)
        moves = [step.move for step in steps] if own else []
        job = Review(pack_game(table.game), msgspec.to_builtins(state), moves)
        outcome = await self._pool.run(job, _REVIEW_SECONDS)
        if outcome.review is None:
            raise Refused(f"no review: {outcome.error}")
        return outcome.review
