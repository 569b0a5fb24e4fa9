"""How long each person has to decide, and what follows when their time is up."""

import contextlib
from typing import Protocol

from whomp.core.text import DAY, duration
from whomp.saves.envelope import SaveError
from whomp.saves.match import MISSES_ALLOWED, Match, TurnTime
from whomp.tui.server.club.notifier import Occasion
from whomp.tui.server.policy.clock import Clock
from whomp.tui.server.policy.stalling import clock_seconds, stalls_from
from whomp.tui.server.table.attendance import Attendance
from whomp.tui.server.table.quitting import call_off

ANSWER_SECONDS = 30  # for a decision in another's turn, at a shared table
_REMINDER_SHARE = 0.25  # the share of a turn's time that is left when its player is reminded


class Listener(Protocol):
    """The room, as its timekeeper and its turn loop know it."""

    is_halted: bool

    @property
    def is_crowded(self) -> bool: ...
    def log_unsaved(self, text: str) -> None: ...
    def take_seat_away(self, number: int, news: str) -> None: ...
    def log(self, text: str) -> None: ...
    def announce(self, occasion: Occasion, identity: str) -> None: ...
    def holiday_seconds(self, identity: str, since: float) -> float: ...
    def on_stand_in(self) -> None: ...
    def on_game_changed(self) -> None: ...
    def on_times_changed(self) -> None: ...
    def on_status_changed(self) -> None: ...


class Timekeeper:
    def __init__(
        self, match: Match, attendance: Attendance, clock: Clock, room: Listener, is_hosted: bool
    ) -> None:
        """Unless the table `is_hosted`, nobody's time ever runs out."""
        self._match, self._attendance, self._clock, self._room = match, attendance, clock, room
        self._is_hosted = is_hosted
        self._turn_clock = match.terms.clock if is_hosted and not match.terms.is_slow else 0
        self._silent: set[int] = set()  # seats whose standing orders answer until the turn ends
        self._counting_since: float | None = None
        self._steps_seen = len(match.table.history.steps)

    def follow_game(self) -> None:
        """Bring the turn's times up to date with the game. Call after each move, and each undo."""
        match, now = self._match, self._clock.now()
        state, time, steps = match.table.state, match.time, match.table.history.steps
        has_moved, self._steps_seen = len(steps) > self._steps_seen, len(steps)
        if not (match.terms.begun and self._is_hosted):
            return
        if (time.round, time.seat) != (state.round, state.turn):
            if not match.is_paused:  # by now everyone has had a turn in which to agree
                match.seats[state.turn].wants_pause = False
            self._silent.clear()
            self._give_whole_turn(TurnTime(state.round, state.turn))
        elif len(steps) > time.steps or (has_moved and not match.table.can_undo(state.turn)):
            time.steps, time.moved = len(steps), now
            if not match.terms.days:  # a move answers a clock that another player started
                time.deadline = time.reminder = None

    def end_pause(self) -> None:
        """Give the turn its whole time again after a pause, so that nobody is caught out."""
        time = self._match.time
        afresh = TurnTime(time.round, time.seat, counted=time.counted, lapsed=time.lapsed)
        self._give_whole_turn(afresh)

    def _give_whole_turn(self, time: TurnTime) -> None:
        match = self._match
        time.steps, time.moved = len(match.table.history.steps), self._clock.now()
        match.time, self._counting_since = time, None
        if match.terms.days and match.is_contest and match.seats[match.table.state.turn].is_person:
            self._set_deadline(match.terms.days * DAY)

    def _set_deadline(self, seconds: float) -> None:
        time = self._match.time
        time.deadline = self._clock.now() + seconds
        time.reminder = time.deadline - _REMINDER_SHARE * seconds if seconds >= DAY else None
        time.set_at, time.excused = self._clock.now(), 0
        self._allow_for_holidays()

    def _allow_for_holidays(self) -> None:
        """Put a slow game's deadline off by the time that its player was, and will be, away."""
        match, time = self._match, self._match.time
        if time.deadline is None or not match.terms.is_slow:
            return
        with contextlib.suppress(SaveError):
            excused = self._room.holiday_seconds(match.seats[time.seat].owner, time.set_at)
            if change := excused - time.excused:
                time.excused, time.deadline = excused, time.deadline + change
                time.reminder = time.reminder and time.reminder + change
                self._room.on_times_changed()

    def start_clock(self, by_name: str) -> None:
        match, seat = self._match, self._match.table.state.turn
        seconds = clock_seconds(match, self._attendance.present(match, seat))
        self._set_deadline(seconds)
        holder, left = match.seats[seat], duration(seconds + match.time.excused)
        self._room.log(f"{by_name} starts a clock: {holder.name} has {left} to move.")
        self._room.announce("deadline", holder.owner)

    def count_time(self, counting: bool) -> None:
        """Run a live table's turn clock from now, or stop it."""
        now = self._clock.now()
        if self._counting_since is not None:
            self._match.time.used += now - self._counting_since
            self._room.on_times_changed()
        self._counting_since = now if counting and self._is_on_the_clock() else None

    def _is_on_the_clock(self) -> bool:
        match, attendance, seat = self._match, self._attendance, self._match.table.state.turn
        is_due = attendance.present(match, seat) or attendance.grace_left(match, seat) is not None
        return bool(self._turn_clock) and seat == match.table.state.actor and is_due

    def seconds_left(self, seat: int) -> float | None:
        """Return the seconds until a bot or standing orders decide for `seat`; None for never."""
        match, time, now = self._match, self._match.time, self._clock.now()
        if not self._is_hosted or self._room.is_halted:
            return None
        if seat != match.table.state.turn:
            return self._seconds_to_answer(seat)
        if time.lapsed:
            return 0.0
        limits = [self._attendance.grace_left(match, seat), time.deadline and time.deadline - now]
        if self._is_on_the_clock():
            limits.append(self._turn_clock - time.used - (now - (self._counting_since or now)))
        return min((limit for limit in limits if limit is not None), default=None)

    def _seconds_to_answer(self, seat: int) -> float | None:
        match, attendance = self._match, self._attendance
        is_present = attendance.present(match, seat)
        if seat in self._silent or (
            not is_present and (match.terms.is_slow or match.seats[seat].held)
        ):
            return 0.0
        others_wait = (
            attendance.several_players_here(match) if is_present else attendance.attended(match)
        )
        if not (match.is_contest and (others_wait or match.terms.is_slow)):
            return None
        left = max(match.time.moved, attendance.company_since) + ANSWER_SECONDS - self._clock.now()
        grace = attendance.grace_left(match, seat)
        return left if grace is None else min(left, grace)

    def is_out_of_time(self, seat: int) -> bool:
        left = self.seconds_left(seat)
        return left is not None and left <= 0

    def seconds_to_next_change(self) -> float | None:
        """Return the seconds until the next timeout, reminder or stall; None if none is coming."""
        match, now = self._match, self._clock.now()
        waits = [self.seconds_left(match.table.state.actor)]
        if match.time.reminder is not None and self._is_hosted:
            waits.append(match.time.reminder - now)
        if match.is_contest and stalls_from(match) > now:
            waits.append(stalls_from(match) - now)
        return min((wait for wait in waits if wait is not None), default=None)

    def catch_up(self) -> None:
        """Apply any timeout or reminder that is due. That may end the game."""
        match, seat = self._match, self._match.table.state.actor
        if not (match.is_running and self._is_hosted):
            return
        self._allow_for_holidays()
        if not (match.seats[seat].is_person and self.is_out_of_time(seat)):
            self._remind()
            return
        if seat == match.table.state.turn:
            self._miss_turn(seat)
        elif seat not in self._silent and self._attendance.present(match, seat):
            self._silent.add(seat)
            self._room.log(f"{match.seats[seat].name} does not answer: standing orders do.")
        elif not match.terms.is_slow:
            self._silent.add(seat)

    def _remind(self) -> None:
        match, time = self._match, self._match.time
        if time.reminder is not None and time.reminder <= self._clock.now():
            time.reminder, time.announced = None, True
            self._room.announce("deadline", match.seats[match.table.state.turn].owner)

    def ask_again(self, seat: int) -> None:
        """Give `seat` back to its returning person, with one more turn before it can be lost."""
        holder = self._match.seats[seat]
        self._silent.discard(seat)
        if self._match.table.state.over:  # its places are final
            return
        if holder.held or holder.missed >= MISSES_ALLOWED:
            holder.held, holder.missed = False, min(holder.missed, MISSES_ALLOWED - 1)
            self._room.on_times_changed()

    def _miss_turn(self, seat: int) -> None:
        match, time, holder = self._match, self._match.time, self._match.seats[seat]
        if time.counted and (time.lapsed or holder.held):
            return
        if match.terms.is_slow:
            self._room.announce("missed", holder.owner)
        if match.terms.rated and match.is_contest and not match.has_had_turn(seat):
            self._room.log(f"{holder.name} has missed their first turn.")
            holder.missed += 1
            call_off(match)
            self._room.on_game_changed()
            return
        if not time.counted and (time.round or match.terms.is_slow):  # live set-up goes too fast
            holder.missing_since = holder.missing_since if holder.missed else self._clock.now()
            holder.missed += 1
        time.counted, time.deadline, time.reminder = True, None, None
        grace = self._attendance.grace_left(match, seat)
        if grace is not None and grace <= 0:
            if not holder.held:
                self._room.log(f"A bot holds the seat until {holder.name} is back.")
            holder.held = True
        elif match.terms.is_slow and holder.missed >= MISSES_ALLOWED:
            news = f"{holder.name} has missed three turns in a row, and loses the seat."
            self._room.take_seat_away(seat, news)
            self._room.on_game_changed()
        else:
            time.lapsed = True
            news = f"{holder.name} is out of time: a bot decides for the rest of this turn."
            self._room.log(news)
        self._room.on_times_changed()

    def note_stand_in(self, seat: int) -> None:
        """Record the round if a bot is about to play a person's turn in `seat`."""
        holder, state = self._match.seats[seat], self._match.table.state
        is_anothers = holder.is_person or bool(holder.quitter)
        if is_anothers and seat == state.turn and state.round not in holder.stand_in_rounds:
            holder.stand_in_rounds += (state.round,)
            self._room.on_stand_in()

    def announce_turn(self) -> None:
        """Tell a player, once, that it is their turn. At a live table, only if they are away."""
        match, time, state = self._match, self._match.time, self._match.table.state
        is_news = match.terms.is_slow or not self._attendance.present(match, state.turn)
        is_due = self._is_hosted and match.awaited and state.actor == state.turn
        if is_due and is_news and not time.announced:
            time.announced = True
            self._room.announce("turn", match.awaited)
