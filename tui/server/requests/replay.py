"""Looking back at a game."""

from collections.abc import Callable

from whomp.ai.runtime.compiler import getting_ready
from whomp.ai.runtime.jobs import JudgeTurn, pack_game
from whomp.core.game import State
from whomp.core.packing import pack_state
from whomp.core.practice.retry import RetryTable
from whomp.core.practice.review import TurnReview
from whomp.saves.match import Match
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import ReplayPosition
from whomp.tui.protocol.solo import Comparison
from whomp.tui.server.policy.players import Player
from whomp.tui.server.server import Server

_REVIEW_SECONDS = 120.0


class Replay:
    def __init__(
        self, match: Match, server: Server, player: Player, tell: Callable[[str], object]
    ) -> None:
        """`tell` is given the progress of any wait for the Hard bot."""
        self.match, self._pool, self._tell = match, server.pool, tell
        self.permissions = server.access.in_replay(player, match)
        self._reviews: dict[int, TurnReview] = {}
        self._own_seats = server.access.seats(player, match)

    def seek(self, step: int) -> ReplayPosition:
        """Return the position at `step`. Hands are shown only once the game is over."""
        table = self.match.table
        reached, state = table.position(step)
        seen = state if table.state.over else table.game.redact(state, None)
        return ReplayPosition(reached, pack_state(seen))

    async def review(self, step: int) -> TurnReview:
        """The chances as the turn at `step` began and, if it is the player's own, a verdict."""
        reached, state = self._turn_at(step)
        if reached not in self._reviews:
            steps = self.match.table.history.rest_of_turn(reached)
            moves = [step.move for step in steps] if state.turn in self._own_seats else []
            self._reviews[reached] = await self._judge(state, moves)
        return self._reviews[reached]

    def check_own_turn(self, step: int) -> None:
        reached, state = self._turn_at(step)
        is_start = reached and self.match.table.history.steps[reached - 1].ends_turn
        if state.turn not in self._own_seats or state.over or not is_start:
            raise Refused("no turn of yours starts there")

    async def compare(self, retry: RetryTable) -> Comparison:
        if retry.goes_on:
            raise Refused("finish the turn first")
        second = await self._judge(retry.start, retry.second_try)
        return Comparison(await self.review(retry.step), second)

    def _turn_at(self, step: int) -> tuple[int, State]:
        self.permissions.require(Right.REVIEW)
        reached, state = self.match.table.position(step)
        if not state.round:
            raise Refused("no turn starts there")
        return reached, state

    async def _judge(self, state: State, moves: list[str]) -> TurnReview:
        job = JudgeTurn(pack_game(self.match.table.game), pack_state(state), moves)
        outcome = await self._pool.run(
            job, _REVIEW_SECONDS, on_compiling=lambda percent: self._tell(getting_ready(percent))
        )
        if outcome.review is None:
            raise Refused(f"no review: {outcome.error}")
        return outcome.review
