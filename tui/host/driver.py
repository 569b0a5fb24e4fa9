"""Keeps a game moving until it needs a person: automatic moves, bots, and their pace."""

import asyncio
from collections.abc import Callable, Collection
from time import monotonic

from whomp.ai.clock import TurnClock, stand_in_move
from whomp.ai.roster import LEVELS
from whomp.core.game import CHANCE
from whomp.saves.match import Match
from whomp.tui.host.attendance import Attendance
from whomp.tui.host.pool import BotPool
from whomp.tui.host.seating import FILLER
from whomp.tui.settings import Pace

PAUSES = {"instant": 0.0, "fast": 0.12, "normal": 0.45, "slow": 1.0}  # after a notable move
_DICE_SHARE = 0.6  # of a pause, for each roll of a person's own battle
_HANGS_ALLOWED = 3


class Driver:
    def __init__(
        self,
        match: Match,
        pool: BotPool,
        attendance: Attendance,
        trusted: Collection[str],
        changed: Callable[[bool], None],
        note: Callable[[str], None],
    ) -> None:
        self.match = match
        self.pace: Pace = "normal"
        self.paused = False
        self.thinking = False
        self.waiting = False  # for a person
        self._pool, self._attendance, self._trusted = pool, attendance, trusted
        self._changed, self._note = changed, note
        self._clocks: dict[int, TurnClock] = {}
        self._hangs: dict[str, int] = {}
        self._task: asyncio.Task[None] | None = None

    def may_run(self, bot: str) -> bool:
        """A bot's file is run only if the user named it to this very program."""
        return bot in LEVELS or (bot in self._trusted and self._hangs.get(bot, 0) < _HANGS_ALLOWED)

    def stop(self) -> None:
        """Cancel any thinking."""
        if self._task and not self._task.get_loop().is_closed():
            self._task.cancel()
        self._task, self.thinking, self.waiting = None, False, False
        self._attendance.wait_for(self.match, None)

    def replace(self, match: Match) -> None:
        self.stop()
        self.match = match
        self._clocks.clear()

    def restart(self, after_step: int | None = None) -> None:
        """Look at the table afresh. What needs no waiting is done before this returns."""
        self.stop()
        if not self.match.terms.begun or not self._attendance.attended(self.match):
            return
        pause = self._automatic_moves(after_step)
        if not self.match.table.state.over:
            self.waiting = not pause and self._bot() is None
            self._task = asyncio.create_task(self._drive(pause))
            self._task.add_done_callback(_report_failure)

    def _automatic_moves(self, since: int | None) -> float:
        """Make the moves nobody need be asked for, up to one that deserves a pause."""
        table, seats = self.match.table, self.match.seats
        steps = table.history.steps
        while not table.state.over:
            seat = seats[table.state.actor]
            orders = seat.orders if seat.bot is None else {}
            if table.game.automatic(table.state, orders) is None:
                break
            own_dice = seats[table.state.turn].bot is None and steps[-1].actor == CHANCE
            if own_dice and since is not None and since < len(steps) and PAUSES[self.pace]:
                return PAUSES[self.pace] * _DICE_SHARE
            since = len(steps)
            table.play_automatic(orders)
            self._changed(True)
        return 0.0

    def _bot(self) -> str | None:
        """Who decides now, if not a person."""
        actor = self.match.table.state.actor
        bot = self.match.seats[actor].bot
        if bot is not None:
            return bot if self.may_run(bot) else FILLER
        left = self._attendance.seconds_left(self.match, actor)
        return FILLER if left is not None and left <= 0 else None

    async def _drive(self, pause: float) -> None:
        table = self.match.table
        while not table.state.over:
            if pause:
                await asyncio.sleep(pause)
                pause = self._automatic_moves(None)
                self._changed(False)
                continue
            self._attendance.wait_for(self.match, None)
            if (bot := self._bot()) is None:
                if not await self._wait_for_person():
                    return
            elif self.paused:
                return
            else:
                before = len(table.history.steps)
                await self._bot_move(bot)
                events = [event for step in table.history.steps[before:] for event in step.events]
                pause = PAUSES[self.pace] * any(event.notable for event in events)
                pause = pause or self._automatic_moves(before)

    async def _wait_for_person(self) -> bool:
        """Wait until a bot may step in. False if none ever will."""
        actor = self.match.table.state.actor
        self.waiting = True
        self._attendance.wait_for(self.match, actor)
        self._changed(False)
        left = self._attendance.seconds_left(self.match, actor)
        if left is None:
            return False
        await asyncio.sleep(left + 0.01)
        self.waiting = False
        name = self.match.seats[actor].name
        if self._attendance.present(self.match, actor):
            self._note(f"{name} is out of time: a bot decides for the rest of this turn.")
        else:
            self._note(f"A bot holds the seat until {name} is back.")
        return True

    async def _bot_move(self, bot: str) -> None:
        table, seat = self.match.table, self.match.table.state.actor
        clock = self._clocks.setdefault(seat, TurnClock(self.match.think))
        if self.match.seats[seat].bot is None:
            clock.forget()
        self.thinking, started = True, monotonic()
        self._changed(False)
        job = clock.job(table, bot)
        outcome = await self._pool.run(job, clock.patience, f"{seat} {bot}")
        self.thinking = False
        clock.charge(outcome)
        if outcome.error:
            name = self.match.seats[seat].name
            cure = "the Normal bot moves" if bot in LEVELS else "a legal move is made"
            self._note(f"{name}'s bot failed ({outcome.error}); {cure} for it.")
            if bot not in LEVELS and monotonic() - started >= clock.patience:
                self._hangs[bot] = self._hangs.get(bot, 0) + 1
                if not self.may_run(bot):
                    self._note(f"{name}'s bot keeps hanging: the Normal bot takes over.")
        table.play(seat, stand_in_move(table, job) if outcome.error else outcome.move)
        self._changed(True)


def _report_failure(task: "asyncio.Task[None]") -> None:
    if not task.cancelled() and (error := task.exception()):
        task.get_loop().call_exception_handler({"message": "a table stopped", "exception": error})
