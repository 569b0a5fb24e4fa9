"""Looking back at a game."""

from whomp.ai.runtime.jobs import JudgeTurn, pack_game
from whomp.core.packing import pack_state
from whomp.core.review import TurnReview
from whomp.saves.match import Match
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import ReplayPosition
from whomp.tui.server.players import Player
from whomp.tui.server.server import Server

_REVIEW_SECONDS = 120.0


class Replay:
    def __init__(self, match: Match, server: Server, player: Player) -> None:
        self.match, self._pool = match, server.pool
        self.permissions = server.access.in_replay(player, match)
        self._own_seats = server.access.seats(player, match)

    def seek(self, step: int) -> ReplayPosition:
        """Hands are shown only once the game is over."""
        table = self.match.table
        reached, state = table.position(step)
        seen = state if table.state.over else table.game.redact(state, None)
        return ReplayPosition(reached, pack_state(seen))

    async def review(self, step: int) -> TurnReview:
        """The chances as the turn at `step` began and, if it is the player's own, a verdict."""
        self.permissions.require(Right.REVIEW)
        table = self.match.table
        reached, state = table.position(step)
        if not state.round:
            raise Refused("no turn starts there")
        steps = table.history.rest_of_turn(reached) if state.turn in self._own_seats else []
        job = JudgeTurn(pack_game(table.game), pack_state(state), [step.move for step in steps])
        outcome = await self._pool.run(job, _REVIEW_SECONDS)
        if outcome.review is None:
            raise Refused(f"no review: {outcome.error}")
        return outcome.review
