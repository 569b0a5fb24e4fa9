"""Sharing a bot's thinking time out over the decisions of a turn."""

from random import Random

from msgspec.structs import replace

from whomp.ai.bot import Notes
from whomp.ai.roster import STAND_IN
from whomp.ai.runtime.jobs import Decide, Outcome, needs_own_process, pack_game, perform
from whomp.core.errors import SetupError
from whomp.core.game import Action, State
from whomp.core.packing import pack_state
from whomp.core.table import Table

DEFAULT_THINK = 1.0
MAX_THINK = 600.0
_OUT_OF_TURN_SHARE = 0.1
_HANG_FACTOR, _HANG_MARGIN = 3, 2.0


def checked_think(think: float, most: float = MAX_THINK) -> float:
    """Return `think`, or raise `SetupError` if it is out of range."""
    most = min(most, MAX_THINK)
    if not 0 < think <= most:
        raise SetupError(f"a bot's thinking time must be above 0 and at most {most:g} seconds")
    return think


class TurnClock:
    """One seat's thinking time and notes. Set-up counts as one turn.

    A decision in another seat's turn gets a tenth of a turn's time.
    """

    def __init__(self, think: float, simulations: int | None = None) -> None:
        self._think = think
        self._simulations = simulations
        self._turn: tuple[int, int] | None = None
        self._notes: Notes = {}
        self.turn_seconds: list[float] = []  # the time used in each of the seat's own turns
        self._in_turn = False

    @property
    def patience(self) -> float:
        """How long to wait for an answer before the bot counts as hung."""
        return _HANG_FACTOR * self._think + _HANG_MARGIN

    def forget(self) -> None:
        """Drop the plan, because the position is not the one it was made for."""
        self._notes = {}

    def job(self, table: Table[State], bot: str) -> Decide:
        state = table.state
        self._in_turn = state.actor == state.turn
        if self._in_turn and self._turn != (state.round, state.turn):
            self._turn, self._notes = (state.round, state.turn), {}
            self.turn_seconds.append(0.0)
        if self._in_turn:
            seconds, notes = max(0.0, self._think - self.turn_seconds[-1]), self._notes
        else:
            seconds, notes = self._think * _OUT_OF_TURN_SHARE, {}
        seen = pack_state(table.view(state.actor).state)
        setup = pack_game(table.game)
        return Decide(setup, seen, bot, table.bot_seed(), seconds, self._simulations, notes)

    def charge(self, outcome: Outcome) -> None:
        if self._in_turn:
            self.turn_seconds[-1] += outcome.seconds
            self._notes = outcome.notes


def stand_in_move(table: Table[State], failed: Decide) -> Action | str:
    """A move for a bot that failed: the Normal bot's for a built-in one, else a random one."""
    if not needs_own_process(failed):
        # Run in this process, since no worker could do the job.
        outcome = perform(replace(failed, bot=STAND_IN))
        if not outcome.error:
            return outcome.move
    return table.game.random_move(table.view(table.state.actor).state, Random(table.bot_seed()))
