"""Looking back at a game."""

from whomp.core.packing import pack_state
from whomp.saves.match import Match
from whomp.tui.protocol.permissions import Permissions
from whomp.tui.protocol.requests import ReplayPosition


class ReplayedMatch:
    def __init__(self, match: Match, permissions: Permissions) -> None:
        self.match, self.permissions = match, permissions

    def seek(self, step: int) -> ReplayPosition:
        """Return the position at `step`. Hands are shown only once the game is over."""
        table = self.match.table
        reached, state = table.position(step)
        seen = state if table.state.over else table.game.redact(state, None)
        return ReplayPosition(reached, pack_state(seen))
