"""The turn loop of a table with people at it: their clocks, and the pace that they watch at."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from whomp.ai.roster import LEVELS, STAND_IN
from whomp.ai.runtime.jobs import Outcome
from whomp.ai.runtime.pool import BotPool
from whomp.ai.runtime.turns import TurnLoop
from whomp.core.game import CHANCE, Event, Orders
from whomp.core.history import Step
from whomp.saves.match import Match
from whomp.saves.settings import Pace
from whomp.tui.server.attendance import Attendance

PAUSES = {"instant": 0.0, "fast": 0.12, "normal": 0.45, "slow": 1.0}  # after a notable move
_DICE_SHARE = 0.6  # of a pause, for each roll of a person's own battle
_HANGS_ALLOWED = 3


class PacedTurns(TurnLoop):
    def __init__(
        self,
        match: Match,
        pool: BotPool,
        attendance: Attendance,
        trusted_bots: Collection[str],
        *,
        on_move: Callable[[], None],
        on_status: Callable[[], None],
        note: Callable[[str], None],
    ) -> None:
        super().__init__(match.table, pool, match.think)
        self.pace: Pace = "normal"
        self.paused = False
        self.thinking = False
        self.waiting = False  # for a person
        self._match, self._attendance, self._trusted_bots = match, attendance, trusted_bots
        self._on_move, self._on_status, self._note = on_move, on_status, note
        self._hangs = Counter[str]()
        self._task: asyncio.Task[None] | None = None

    def stop(self) -> None:
        """Cancel any thinking."""
        if self._task:
            self._task.cancel()
        self._task, self.thinking, self.waiting, self.pause = None, False, False, 0.0
        self._attendance.wait_for(self._match, None)

    def restart(self, played: Sequence[Step[Event]] = ()) -> None:
        """Look at the table afresh, after the steps that a person `played`.

        What needs no waiting is done before this returns.
        """
        self.stop()
        if not self._match.terms.begun or not self._attendance.attended(self._match):
            return
        self.pause = self._pause_for_dice(played)
        self.play_automatic()
        if not self.table.state.over:
            self.waiting = not self.pause and self._bot_now(self.table.state.actor) is None
            self._task = asyncio.create_task(self.run())
            self._task.add_done_callback(_report_failure)

    def runnable(self, bot: str) -> str:
        """`bot`, or its stand-in: a file is run only if the user named it to this very program."""
        trusted = bot in self._trusted_bots and self._hangs[bot] < _HANGS_ALLOWED
        return bot if bot in LEVELS or trusted else STAND_IN

    def orders(self, seat: int) -> Orders:
        holder = self._match.seats[seat]
        return holder.orders if holder.bot is None else {}

    async def bot_for(self, seat: int) -> str | None:
        self._attendance.wait_for(self._match, None)
        bot = self._bot_now(seat) or await self._wait_for_person(seat)
        if bot is None or self.paused:
            return None
        if self._match.seats[seat].bot is None:
            self.clocks[seat].forget()  # its person may have moved since the plan was made
        self.thinking = True
        self._on_status()
        return bot

    def _bot_now(self, seat: int) -> str | None:
        """Who decides now, if not a person."""
        if (bot := self._match.seats[seat].bot) is not None:
            return self.runnable(bot)
        left = self._attendance.seconds_left(self._match, seat)
        return STAND_IN if left is not None and left <= 0 else None

    async def _wait_for_person(self, seat: int) -> str | None:
        """The bot that steps in once their time is up, or None at once if it never will be."""
        self.waiting = True
        self._attendance.wait_for(self._match, seat)
        self._on_status()
        if (left := self._attendance.seconds_left(self._match, seat)) is None:
            return None
        await asyncio.sleep(left + 0.01)
        self.waiting, name = False, self._match.seats[seat].name
        if self._attendance.present(self._match, seat):
            self._note(f"{name} is out of time: a bot decides for the rest of this turn.")
        else:
            self._note(f"A bot holds the seat until {name} is back.")
        return STAND_IN

    def on_moved(self, steps: Sequence[Step[Event]], by_bot: bool) -> None:
        notable = by_bot and any(event.notable for step in steps for event in step.events)
        self.pause = PAUSES[self.pace] if notable else self._pause_for_dice(steps)
        self.thinking = False
        self._on_move()

    def _pause_for_dice(self, steps: Sequence[Step[Event]]) -> float:
        """Time to see a roll in one's own turn, before a standing order carries the battle on."""
        game, state = self.table.game, self.table.state
        if not steps or steps[-1].actor != CHANCE or state.over:
            return 0.0
        if self._match.seats[state.turn].bot or not game.automatic(state, self.orders(state.actor)):
            return 0.0
        return PAUSES[self.pace] * _DICE_SHARE

    def on_compiling(self) -> None:
        self._note("The Hard bot is getting ready. The first time, that can take a minute.")

    def on_bot_failed(self, seat: int, bot: str, outcome: Outcome) -> None:
        name = self._match.seats[seat].name
        cure = "the Normal bot moves" if bot in LEVELS else "a legal move is made"
        self._note(f"{name}'s bot failed ({outcome.error}); {cure} for it.")
        if outcome.timed_out:
            self._hangs[bot] += 1
            if self.runnable(bot) != bot:
                self._note(f"{name}'s bot keeps hanging: the Normal bot takes over.")


def _report_failure(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and (error := task.exception()):
        task.get_loop().call_exception_handler({"message": "a table stopped", "exception": error})
