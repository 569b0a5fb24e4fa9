"""One table in memory: its members, what they may do, and keeping them up to date."""

import asyncio
from collections import deque
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from whomp.core.errors import WhompError
from whomp.core.options import settle
from whomp.core.registry import Setup
from whomp.saves.match import Match, Seat
from whomp.saves.store import Store
from whomp.tui.host.attendance import Attendance, Member, is_shared
from whomp.tui.host.autosave import Autosave
from whomp.tui.host.driver import Driver
from whomp.tui.host.messages import Note, SeatInfo, Status, Update
from whomp.tui.host.pool import BotPool
from whomp.tui.host.reports import events_for, position_for
from whomp.tui.host.seating import COLOUR_NAMES, FILLER, bot_title, known_orders

_FRAME = 0.05  # seconds; quick bots' moves are sent together, since a repaint costs more
_NOTES_KEPT = 200


class Refused(WhompError):
    """The host will not do this."""


class Stale(Refused):
    """The move was meant for a position that has passed."""


class Room:
    def __init__(self, match: Match, store: Store, pool: BotPool, trusted: Collection[str]) -> None:
        self.match = match
        self.revision = 0
        self.sequel = ""  # the id of the rematch, once someone has asked for one
        self.attendance = Attendance()
        self.autosave = Autosave(store, match, self.publish)
        self.driver = Driver(match, pool, self.attendance, trusted, self._changed, self.note)
        self._notes: deque[Note] = deque(maxlen=_NOTES_KEPT)
        self._notes_made = 0
        self._timer: asyncio.TimerHandle | None = None

    # Coming and going

    def enter(self, member: Member) -> None:
        was_attended = self.attendance.attended(self.match)
        self.attendance.enter(member, self.match)
        member.knows_game, member.notes_sent = False, 0
        self._attendance_changed(member, "is here", was_attended)

    def leave(self, member: Member) -> None:
        was_attended = self.attendance.attended(self.match)
        self.attendance.leave(member)
        self._attendance_changed(member, "has left", was_attended)

    def _attendance_changed(self, member: Member, what: str, was_attended: bool) -> None:
        seats = member.seats(self.match)
        if seats and self.has_strangers(member):
            self.note(f"{self.match.seats[seats[0]].name} {what}.")
        attended = self.attendance.attended(self.match)
        if attended != was_attended or self.match.table.state.actor in seats:
            self.driver.restart()
        self.publish()

    def open_seats(self) -> list[Seat]:
        waiting = () if self.match.terms.begun else self.match.seats
        return [seat for seat in waiting if seat.bot is None and not seat.owner]

    def may_begin(self, member: Member) -> bool:
        """The opener starts the game; if they have gone, any player may."""
        opener_here = any(other.opened(self.match) for other in self.attendance.members)
        return member.opened(self.match) or (not opener_here and bool(member.seats(self.match)))

    def begin(self) -> None:
        for seat in self.open_seats():
            seat.bot = FILLER
        self.match.terms = replace(self.match.terms, begun=True)
        self.changed_by_person()

    def give_up_seat(self, member: Member) -> None:
        """For good: the seat opens again or, once play has begun, goes to a bot."""
        match = self.match
        for number in member.seats(match):
            bot, orders = FILLER if match.terms.begun else None, known_orders(match.table.game, {})
            match.seats[number] = Seat(COLOUR_NAMES[number], bot, orders=orders)
        if member.opened(match):
            heir = next((seat.owner for seat in match.seats if seat.owner), member.identity)
            match.terms = replace(match.terms, opener=heir)
        self.changed_by_person()

    # Playing

    def check_turn(self, member: Member, seat: int, revision: int) -> None:
        if seat not in member.seats(self.match):
            raise Refused("that is not your seat")
        if revision != self.revision or not self.match.terms.begun:
            raise Stale("the game has moved on")

    def set_orders(self, member: Member, seat: int, orders: dict[str, str]) -> None:
        if seat not in member.seats(self.match):
            raise Refused("that is not your seat")
        holder = self.match.seats[seat]
        holder.orders = settle(self.match.table.game.standing_orders, holder.orders | orders)

    def orders_changed(self, seat: int) -> None:
        """Only the deciding seat's orders can move the game, so others' disturb nobody."""
        if seat == self.match.table.state.actor:
            self.changed_by_person()
        else:
            self.autosave.touch()
            self.publish()

    def changed_by_person(self, after_step: int | None = None) -> None:
        self._changed(True)
        self.driver.restart(after_step)
        self.publish()

    def replace(self, match: Match) -> None:
        """Go on with another save of the same game."""
        self.match = match
        self.driver.replace(match)
        self.autosave.follow(match)
        self._notes.clear()
        for member in self.attendance.members:
            member.knows_game = False
        self.changed_by_person()

    def keeps_waiting(self, member: Member) -> bool:
        """Whether the table is alive, and the next thing to happen is up to someone else."""
        match = self.match
        if match.table.state.over or not self.attendance.attended(match):
            return False
        if not match.terms.begun:
            return bool(self.open_seats()) or not self.may_begin(member)
        own_decision = match.table.state.actor in member.seats(match)
        return not own_decision and not self.driver.paused

    def has_strangers(self, member: Member) -> bool:
        """Whether `member` shares the table with people at other terminals."""
        return bool(member.identity) and is_shared(self.match)

    def allows(self, member: Member, permission: bool) -> bool:
        seated = bool(member.seats(self.match)) or member.opened(self.match)
        return not member.identity or (seated and (permission or not is_shared(self.match)))

    # Telling the members

    def note(self, text: str, speaker: str = "") -> None:
        self._notes.append(Note(len(self.match.table.history.steps), text, speaker))
        self._notes_made += 1
        self._changed(False)

    def _changed(self, moved: bool) -> None:
        if moved:
            self.revision += 1
            self.autosave.touch()
        steps = len(self.match.table.history.steps)
        for member in self.attendance.members:
            member.steps_sent = min(member.steps_sent, steps)  # after an undo
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_FRAME, self.publish)

    def publish(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        for member in self.attendance.members:
            member.push(self._update_for(member))

    def _update_for(self, member: Member) -> Update:
        match, seats = self.match, member.seats(self.match)
        state = match.table.state
        # People who share a terminal share a log, and see a hand only in its holder's turn.
        reader = seats[0] if len(seats) == 1 else None
        own_turn = state.actor == state.turn and state.turn in seats
        viewer = state.turn if own_turn else reader
        setup = None if member.knows_game else Setup.of(match.table.game)
        kept = member.steps_sent if member.knows_game and member.perspective == reader else 0
        fresh = min(self._notes_made - member.notes_sent, len(self._notes))
        update = Update(
            self.revision,
            self._status(member, seats, viewer),
            position_for(match, viewer),
            kept,
            events_for(match, reader, kept),
            tuple(self._notes)[len(self._notes) - fresh :],
            setup,
        )
        member.steps_sent, member.notes_sent = len(match.table.history.steps), self._notes_made
        member.knows_game, member.perspective = True, reader
        return update

    def _status(self, member: Member, seats: list[int], viewer: int | None) -> Status:
        match, driver, actor = self.match, self.driver, self.match.table.state.actor
        return Status(
            seats=tuple(
                SeatInfo(
                    seat.name,
                    bot_title(seat.bot if driver.may_run(seat.bot) else FILLER) if seat.bot else "",
                    number in seats,
                    self._presence(number),
                    dict(seat.orders) if number in seats else None,
                )
                for number, seat in enumerate(match.seats)
            ),
            id=match.id,
            name=match.name,
            viewer=viewer,
            deciding=driver.waiting and actor in seats,
            thinking=driver.thinking,
            paused=driver.paused,
            pace=driver.pace,
            save_fault=self.autosave.fault,
            hints=self.allows(member, match.terms.hints),
            loading=self.allows(member, match.terms.loading),
            hosted=bool(member.identity),
            begun=match.terms.begun,
            may_begin=self.may_begin(member),
            code=match.terms.code,
            seconds_left=self.attendance.seconds_left(match, actor) if driver.waiting else None,
        )

    def _presence(self, number: int) -> Any:
        seat = self.match.seats[number]
        if seat.bot or self.attendance.present(self.match, number):
            return "here"
        if not seat.owner:
            return "open"
        return "away" if (self.attendance.grace_left(self.match, number) or 0) > 0 else "held"

    def close(self) -> None:
        self.driver.stop()
        if self._timer:
            self._timer.cancel()
        self.autosave.close()
