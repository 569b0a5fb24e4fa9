"""One table in memory: its members, its turn loop, and keeping everyone up to date."""

import asyncio
from collections import deque
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from whomp.ai.roster import STAND_IN
from whomp.ai.runtime.pool import BotPool
from whomp.core.game import Event
from whomp.core.history import Step
from whomp.core.notation import SEAT_NAMES
from whomp.core.options import resolve_rules
from whomp.core.packing import pack_events, pack_state
from whomp.core.script import ScriptedTable
from whomp.saves.autosave import Autosave, NoAutosave
from whomp.saves.match import Match, Seat
from whomp.saves.store import Store
from whomp.tui.protocol.errors import Refused, Stale
from whomp.tui.protocol.permissions import Permissions, Right
from whomp.tui.protocol.updates import Note, SeatInfo, Status, Update
from whomp.tui.server.access import LESSON_PERMISSIONS, Access
from whomp.tui.server.attendance import Attendance, Member
from whomp.tui.server.players import Player
from whomp.tui.server.reports import bot_name, game_info
from whomp.tui.server.turns import PacedTurns

_BATCH_SECONDS = 0.05  # quick bots' moves are sent together, since a repaint costs more
_NOTES_KEPT = 200


class Room:
    def __init__(
        self, match: Match, store: Store, access: Access, pool: BotPool, trusted: Collection[str]
    ) -> None:
        self.match = match
        self.lesson = match.table if isinstance(match.table, ScriptedTable) else None
        self.revision = 0  # counts changes to the game, so that a late request can be told
        self.rematch_id = ""  # once someone has asked for one
        self.attendance = Attendance(access)
        self.autosave = (NoAutosave if self.lesson else Autosave)(store, match, self.publish)
        self._access, self._pool, self._trusted_bots = access, pool, trusted
        self._notes: deque[Note] = deque(maxlen=_NOTES_KEPT)
        self._notes_made = 0
        self._timer: asyncio.TimerHandle | None = None
        self.turns = self._new_turns()

    def _new_turns(self) -> PacedTurns:
        return PacedTurns(
            self.match,
            self._pool,
            self.attendance,
            self._trusted_bots,
            on_move=self._game_changed,
            on_status=self._publish_soon,
            note=self.note,
        )

    def seats_of(self, player: Player) -> list[int]:
        return self._access.seats(player, self.match)

    def permissions(self, player: Player) -> Permissions:
        if self.lesson:
            return LESSON_PERMISSIONS
        return self._access.at_table(player, self.match, self.attendance.opener_here(self.match))

    # Coming and going

    def enter(self, member: Member) -> None:
        was_attended = self.attendance.attended(self.match)
        self.attendance.enter(member, self.match)
        self._attendance_changed(member, "is here", was_attended)

    def leave(self, member: Member) -> None:
        was_attended = self.attendance.attended(self.match)
        self.attendance.leave(member)
        self._attendance_changed(member, "has left", was_attended)

    def _attendance_changed(self, member: Member, what: str, was_attended: bool) -> None:
        seats = self.seats_of(member.player)
        if seats and self._access.is_shared(self.match):
            self.note(f"{self.match.seats[seats[0]].name} {what}.")
        attended = self.attendance.attended(self.match)
        if attended != was_attended or self.match.table.state.actor in seats:
            self.turns.restart()
        self.publish()

    def open_seats(self) -> list[Seat]:
        waiting = () if self.match.terms.begun else self.match.seats
        return [seat for seat in waiting if seat.bot is None and not seat.owner]

    def begin(self) -> None:
        for seat in self.open_seats():
            seat.bot = STAND_IN
        self.match.terms = replace(self.match.terms, begun=True)
        self.changed_by_person()

    def give_up_seat(self, player: Player) -> None:
        """The player's seats open again or, once play has begun, go to a bot."""
        match = self.match
        for number in self.seats_of(player):
            bot = STAND_IN if match.terms.begun else None
            orders = resolve_rules(match.table.game.standing_orders, {})
            match.seats[number] = Seat(SEAT_NAMES[number], bot, orders=orders)
        if self._access.is_opener(player, match):
            heir = next((seat.owner for seat in match.seats if seat.owner), player.id)
            match.terms = replace(match.terms, opener=heir)
        self.changed_by_person()

    # Playing

    def check_turn(self, player: Player, seat: int, revision: int | None) -> None:
        """Refuse another's seat and, if a `revision` is given, a position that has passed."""
        if seat not in self.seats_of(player):
            raise Refused("that is not your seat")
        if revision is not None and (revision != self.revision or not self.match.terms.begun):
            raise Stale("the game has moved on")

    def play(self, seat: int, moves: Sequence[str], orders: Mapping[str, str]) -> None:
        """Make a person's moves and take their new standing orders, or raise and do neither."""
        table, holder = self.match.table, self.match.seats[seat]
        merged = resolve_rules(table.game.standing_orders, {**holder.orders, **orders})
        before = len(table.history.steps)
        table.play(seat, *moves)
        holder.orders = merged
        self.changed_by_person(table.history.steps[before:])

    def undo(self, seat: int) -> None:
        self.match.table.undo(seat)
        self.changed_by_person()

    def reseat(self, number: int, seat: Seat) -> None:
        before, self.match.seats[number] = self.match.seats[number], seat
        seat.orders = before.orders
        self._changed_aside() if seat.bot == before.bot else self.seats_changed()

    def set_orders(self, seat: int, orders: dict[str, str]) -> None:
        holder = self.match.seats[seat]
        holder.orders = resolve_rules(self.match.table.game.standing_orders, holder.orders | orders)
        self.changed_by_person() if seat == self.match.table.state.actor else self._changed_aside()

    def _changed_aside(self) -> None:
        """For a change that cannot move the game, so that nobody's move need go stale."""
        self.autosave.touch()
        self.publish()

    def pause(self, paused: bool) -> None:
        self.turns.paused = paused
        self.turns.restart()
        self.publish()

    def changed_by_person(self, played: Sequence[Step[Event]] = ()) -> None:
        self._game_changed()
        self.turns.restart(played)
        self.publish()

    def seats_changed(self) -> None:
        """Bots start afresh: their plans, clocks and thinking time may no longer hold."""
        before, self.turns = self.turns, self._new_turns()
        before.stop()
        self.turns.pace, self.turns.paused = before.pace, before.paused
        self.changed_by_person()

    def load(self, match: Match) -> None:
        """Go on with another save of the same game."""
        self.match = match
        self.autosave.follow(match)
        self._notes.clear()
        for member in self.attendance.members:
            member.knows_game = False
        self.seats_changed()

    def keeps_waiting(self, player: Player) -> bool:
        """Whether the table is alive, and the next thing to happen is up to someone else."""
        match = self.match
        if match.table.state.over or not self.attendance.attended(match):
            return False
        if not match.terms.begun:
            return bool(self.open_seats()) or not self.permissions(player).allows(Right.BEGIN)
        return match.table.state.actor not in self.seats_of(player) and not self.turns.paused

    def close(self) -> None:
        self.turns.stop()
        if self._timer:
            self._timer.cancel()
        self.autosave.close()

    # Telling the members

    def note(self, text: str, speaker: str = "", important: bool = False) -> None:
        self._notes.append(Note(len(self.match.table.history.steps), text, speaker, important))
        self._notes_made += 1
        self._publish_soon()

    def _game_changed(self) -> None:
        self.revision += 1
        self.autosave.touch()
        steps = len(self.match.table.history.steps)
        for member in self.attendance.members:
            member.steps_sent = min(member.steps_sent, steps)  # after an undo
        self._publish_soon()

    def _publish_soon(self) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_BATCH_SECONDS, self.publish)

    def publish(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        for member in self.attendance.members:
            member.push(self._update_for(member))

    def _update_for(self, member: Member) -> Update:
        table, seats = self.match.table, self.seats_of(member.player)
        # People who share a terminal share a log, and see a hand only in its holder's turn.
        log_seat = seats[0] if len(seats) == 1 else None
        own_turn = table.state.actor == table.state.turn and table.state.turn in seats
        viewer = table.state.turn if own_turn else log_seat
        kept = member.steps_sent if member.knows_game and member.log_seat == log_seat else 0
        fresh = min(self._notes_made - member.notes_sent, len(self._notes))
        update = Update(
            self.revision,
            self._status(member.player, seats, viewer),
            pack_state(table.view(viewer).state),
            kept,
            pack_events(table.events(log_seat, kept)),
            notes=tuple(self._notes)[len(self._notes) - fresh :],
            game=None if member.knows_game else game_info(self.match),
        )
        member.steps_sent, member.notes_sent = len(table.history.steps), self._notes_made
        member.knows_game, member.log_seat = True, log_seat
        return update

    def _status(self, player: Player, seats: list[int], viewer: int | None) -> Status:
        match, turns, actor = self.match, self.turns, self.match.table.state.actor
        deciding = turns.waiting and actor in seats
        return Status(
            seats=tuple(
                SeatInfo(
                    seat.name,
                    bot_name(seat.bot and turns.runnable(seat.bot)),
                    mine=number in seats,
                    presence=self.attendance.presence(match, number),
                    orders=dict(seat.orders) if number in seats else None,
                )
                for number, seat in enumerate(match.seats)
            ),
            id=match.id,
            permissions=self.permissions(player),
            viewer=viewer,
            deciding=deciding,
            can_undo=deciding and match.table.can_undo(actor),
            thinking=turns.thinking,
            paused=turns.paused,
            pace=turns.pace,
            save_fault=self.autosave.fault,
            begun=match.terms.begun,
            code=match.terms.code,
            seconds_left=self.attendance.seconds_left(match, actor) if turns.waiting else None,
            lesson=self.lesson.progress if self.lesson else None,
        )
