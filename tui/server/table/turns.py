"""The turn loop of a table with people at it: waiting for them, and the pace that they watch at."""

import asyncio
from collections import Counter
from collections.abc import Collection, Sequence

from whomp.ai.roster import BOT_TITLES, STAND_IN
from whomp.ai.runtime.compiler import getting_ready
from whomp.ai.runtime.jobs import Outcome
from whomp.ai.runtime.pool import BotPool
from whomp.ai.runtime.turns import TurnLoop
from whomp.core.game import CHANCE, Event, Orders
from whomp.core.history import Step
from whomp.core.options import without_asking
from whomp.core.practice.scenario import land_at_stake
from whomp.saves.match import Match
from whomp.saves.settings import Pace
from whomp.tui.server.policy.clock import Clock
from whomp.tui.server.table.attendance import Attendance
from whomp.tui.server.table.timekeeper import Listener, Timekeeper

PAUSES = {"instant": 0.0, "fast": 0.12, "normal": 0.45, "slow": 1.0}  # after a notable move
_DICE_SHARE = 0.6  # of a pause, for each roll of a person's own battle
_HANGS_ALLOWED = 3


class PacedTurns(TurnLoop):
    def __init__(
        self,
        match: Match,
        room: Listener,
        attendance: Attendance,
        timekeeper: Timekeeper,
        *,
        pool: BotPool,
        clock: Clock,
        trusted_bots: Collection[str],
    ) -> None:
        super().__init__(match.table, pool, match.think)
        self.pace: Pace = "normal"
        self.paused = False  # whether the bots are paused, at a table that is one player's own
        self.thinking = False
        self.waiting = False  # for a person
        self.has_failed = False
        self.at_rest = asyncio.Event()  # no bot is to move
        self._match, self._room, self._attendance = match, room, attendance
        self._timekeeper, self._clock, self._trusted_bots = timekeeper, clock, trusted_bots
        self._hangs = Counter[str]()
        self._task: asyncio.Task[None] | None = None

    @property
    def is_started(self) -> bool:
        return self._task is not None

    @property
    def _goes_on(self) -> bool:
        match = self._match
        return match.runs_unattended or (match.is_running and self._attendance.attended(match))

    def stop(self) -> None:
        """Stop the loop and the turn clock, and cancel any bot's thinking."""
        if self._task:
            self._task.cancel()
        self._task, self.thinking, self.waiting, self.pause = None, False, False, 0.0
        self._timekeeper.count_time(False)
        self.at_rest.set()

    def restart(self, played: Sequence[Step[Event]] = ()) -> None:
        """Look at the table afresh, after the steps that a person `played`.

        What needs no waiting is done before this returns.
        """
        self.stop()
        if self._room.is_halted:
            return
        self._timekeeper.follow_game()
        self._timekeeper.catch_up()
        if not self._goes_on:
            return
        self.pause = self._pause_for_dice(played)
        self.play_automatic()
        if not self.table.state.over:
            self.waiting = not self.pause and self._bot_now(self.table.state.actor) is None
            self._timekeeper.count_time(self.waiting)
            self.at_rest.clear()
            self._task = asyncio.create_task(self._play_and_wait())
            self._task.add_done_callback(self._on_done)

    async def _play_and_wait(self) -> None:
        while True:
            self._timekeeper.catch_up()
            await self.run()
            if not self._goes_on or self._bot_now(self.table.state.actor):
                return
            self.waiting = True
            self._timekeeper.count_time(True)
            self._timekeeper.announce_turn()
            self._room.on_status_changed()
            self.at_rest.set()
            if (seconds := self._timekeeper.seconds_to_next_change()) is None:
                return
            await self._clock.sleep(seconds + 0.01)

    def _on_done(self, task: asyncio.Task[None]) -> None:
        if task is self._task:
            self.at_rest.set()
        if not task.cancelled() and (error := task.exception()):
            self.has_failed = True
            report = {"message": "a table stopped", "exception": error}
            task.get_loop().call_exception_handler(report)

    def runnable(self, bot: str) -> str:
        """`bot`, or its stand-in: a file is run only if the user named it to this very program."""
        trusted = bot in self._trusted_bots and self._hangs[bot] < _HANGS_ALLOWED
        return bot if bot in BOT_TITLES or trusted else STAND_IN

    def orders(self, seat: int) -> Orders:
        holder = self._match.seats[seat]
        if not holder.is_person:
            return {}
        if seat != self.table.state.turn and self._timekeeper.is_out_of_time(seat):
            return without_asking(self.table.game.standing_orders, holder.orders)
        return holder.orders

    def pointer_for(self, seat: int) -> int | None:
        pointer, scenario = self._match.pointer_of(seat), self._match.terms.scenario
        if pointer and pointer.seat != seat:
            return pointer.land
        if scenario:
            return land_at_stake(scenario, self.table.game, self.table.state, seat)
        return None

    async def bot_for(self, seat: int) -> str | None:
        self._timekeeper.catch_up()
        if not self._goes_on or self.paused or (bot := self._bot_now(seat)) is None:
            return None
        if self._match.seats[seat].is_person:
            self.clocks[seat].forget()  # its person may have moved since the plan was made
        self._timekeeper.count_time(False)
        self._timekeeper.note_stand_in(seat)
        self.thinking, self.waiting = True, False
        self._room.on_status_changed()
        return bot

    def _bot_now(self, seat: int) -> str | None:
        """Return the bot that decides for `seat` now, or None if its person does."""
        if (bot := self._match.seats[seat].bot) is not None:
            return self.runnable(bot)
        return STAND_IN if self._timekeeper.is_out_of_time(seat) else None

    def on_moved(self, steps: Sequence[Step[Event]], by_bot: bool) -> None:
        notable = by_bot and any(event.notable for step in steps for event in step.events)
        self.pause = self._usual_pause() if notable else self._pause_for_dice(steps)
        self.thinking = self.waiting = False
        self._timekeeper.count_time(False)
        self._room.on_game_changed()

    def _usual_pause(self) -> float:
        is_watched = self._attendance.visits and not self._room.is_crowded
        return PAUSES[self.pace] if is_watched else 0.0

    def _pause_for_dice(self, steps: Sequence[Step[Event]]) -> float:
        """Time to see a roll in one's own turn, before a standing order carries the battle on."""
        game, state = self.table.game, self.table.state
        if not steps or steps[-1].actor != CHANCE or state.over:
            return 0.0
        if self._match.seats[state.turn].bot or not game.automatic(state, self.orders(state.actor)):
            return 0.0
        return self._usual_pause() * _DICE_SHARE

    def on_compiling(self, percent: int) -> None:
        self._room.log_unsaved(getting_ready(percent))

    def on_bot_failed(self, seat: int, bot: str, outcome: Outcome) -> None:
        name = self._match.seats[seat].name
        cure = "the Normal bot moves" if bot in BOT_TITLES else "a legal move is made"
        self._room.log_unsaved(f"{name}'s bot failed ({outcome.error}); {cure} for it.")
        self._room.on_stand_in()
        if outcome.timed_out:
            self._hangs[bot] += 1
            if self.runnable(bot) != bot:
                self._room.log_unsaved(f"{name}'s bot keeps hanging: the Normal bot takes over.")
