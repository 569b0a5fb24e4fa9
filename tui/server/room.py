"""One table in memory: its attendees, its game and its turn loop, and what follows a change."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from msgspec.structs import replace

from whomp.ai.roster import STAND_IN
from whomp.ai.runtime.pool import BotPool
from whomp.core.game import Event
from whomp.core.history import Step
from whomp.core.options import resolve_rules
from whomp.core.table import Table
from whomp.saves.autosave import Autosave, NoAutosave
from whomp.saves.club.results import Result
from whomp.saves.match import NOTES_KEPT, Aid, Match, Note, Seat, TurnTime, bot_name
from whomp.saves.store import Store
from whomp.tui.protocol.errors import Refused, Stale
from whomp.tui.protocol.permissions import Permissions, Right
from whomp.tui.protocol.updates import SeatInfo, Status
from whomp.tui.server.access import Access
from whomp.tui.server.attendance import Attendance, Attendee
from whomp.tui.server.club.club import Club
from whomp.tui.server.club.daily import daily_result
from whomp.tui.server.club.notifier import Occasion
from whomp.tui.server.club.outcome import UNRATED_SINCE, remarks_on
from whomp.tui.server.players import Player
from whomp.tui.server.publisher import Publisher
from whomp.tui.server.quitting import end_if_given_up, give_up_seat, pass_on_table, resign_to_bots
from whomp.tui.server.stalling import seats_to_hand_over
from whomp.tui.server.timekeeper import Timekeeper
from whomp.tui.server.turns import PacedTurns


@dataclass(frozen=True)
class Services:
    """What all the rooms of a server share."""

    store: Store
    access: Access
    club: Club
    pool: BotPool
    trusted_bots: Collection[str]


class Room:
    is_kept: ClassVar[bool] = True  # whether its game is saved, and its result counted

    def __init__(self, match: Match, services: Services) -> None:
        self.match = match
        self.revision = 0  # counts changes to the game, so that a stale request can be recognised
        self._services, self._access, self._club = services, services.access, services.club
        self.attendance = Attendance(self._access, self._club.clock)
        kind = Autosave if self.is_kept else NoAutosave
        self.autosave: Autosave = kind(services.store, match, self._on_write)
        self.on_saved_after_fault: Callable[[], None] = lambda: None
        self._unannounced: list[tuple[Occasion, str]] = []
        self.publisher = Publisher(self, self._club.clock)
        self._make_turns()

    def _make_turns(self) -> None:
        match, services, clock = self.match, self._services, self._club.clock
        self.timekeeper = Timekeeper(match, self.attendance, clock, self, self._access.is_hosted)
        self.turns = PacedTurns(
            match,
            self,
            self.attendance,
            self.timekeeper,
            pool=services.pool,
            clock=clock,
            trusted_bots=services.trusted_bots,
        )

    @property
    def is_crowded(self) -> bool:
        """Whether the host has too many screens to show each move by itself."""
        return len(self._club.online.visits) > self._access.limits.animated

    def seats_of(self, player: Player) -> list[int]:
        return self._access.seats(player, self.match)

    def permissions(self, player: Player) -> Permissions:
        opener_here, now = self.attendance.opener_here(self.match), self._club.clock.now()
        return self._access.at_table(player, self.match, opener_here, now)

    # Coming and going

    def enter(self, attendee: Attendee) -> None:
        was_here = self.attendance.is_here(attendee.player)
        was_attended = self.attendance.attended(self.match)
        self.attendance.enter(attendee, self.match)
        for seat in self.seats_of(attendee.player):
            self.timekeeper.ask_again(seat)
        self._attendance_changed(attendee, "" if was_here else "is here", was_attended)

    def leave(self, attendee: Attendee) -> None:
        was_attended = self.attendance.attended(self.match)
        self.attendance.leave(attendee, self.match)
        is_still_here = self.attendance.is_here(attendee.player)
        self._attendance_changed(attendee, "" if is_still_here else "has left", was_attended)

    def _attendance_changed(self, attendee: Attendee, what: str, was_attended: bool) -> None:
        match, seats = self.match, self.seats_of(attendee.player)
        if what and seats and self._access.is_shared(match) and self._has_audience(attendee):
            self.log_unsaved(f"{match.seats[seats[0]].name} {what}.")
        is_as_before = self.turns.is_started and self.attendance.attended(match) == was_attended
        if not is_as_before or match.table.state.actor in seats or (seats and self.turns.waiting):
            self.turns.restart()
        self.publish()

    def _has_audience(self, attendee: Attendee) -> bool:
        return any(other is not attendee for other in self.attendance.attendees)

    def begin(self) -> None:
        for seat in self.match.open_seats:
            seat.bot, seat.invited = STAND_IN, ""
        match = self.match
        match.terms = replace(match.terms, begun=True)
        self.attendance.begin_sitting()
        if match.is_rated:  # deal again, or one could open tables until the deal is good
            match.table = Table(match.table.game)
            self.autosave.follow(match)
            self.publisher.rewind(0)
        self.after_reseating()

    def resign(self, player: Player) -> None:
        """Resign a solo game, or give up the player's seats at a shared table.

        Such seats open again or, once play has begun, go to a bot.
        """
        match = self.match
        if match.solo_seat is not None:
            resign_to_bots(match)
            return self.after_move()
        for number in self.seats_of(player):
            what = "resigns" if match.terms.begun else "gives up their seat"
            self.log(f"{match.seats[number].name} {what}.")
            give_up_seat(match, number)
        if self._access.is_opener(player, match):
            pass_on_table(match)
        return self.after_move()

    # Playing

    def check_turn(self, player: Player, seat: int, revision: int | None) -> None:
        """Refuse another's seat and, if a `revision` is given, a position that has passed."""
        match = self.match
        if seat not in self.seats_of(player):
            raise Refused("that is not your seat")
        if revision is None:
            return
        if match.is_paused:
            raise Refused("the game is paused")
        is_late = match.time.lapsed and seat == match.table.state.turn
        if revision != self.revision or not match.terms.begun or is_late:
            raise Stale("the game has moved on")

    def play(self, seat: int, moves: Sequence[str], orders: Mapping[str, str]) -> None:
        """Make a person's moves and take their new standing orders, or raise and do neither."""
        table, holder = self.match.table, self.match.seats[seat]
        merged = resolve_rules(table.game.standing_orders, {**holder.orders, **orders})
        before = len(table.history.steps)
        table.play(seat, *moves)
        holder.orders, holder.missed = merged, 0
        self.after_move(table.history.steps[before:])

    def take_hint(self) -> list[str] | None:
        """Record that a hint was taken. Return its moves, or None if a bot must find them."""
        self.unrate("hint")
        return None

    def unrate(self, aid: Aid) -> None:
        if self.match.unrate(aid):
            self.log(f"This game is now unrated, since {UNRATED_SINCE[aid]}.")

    def undo(self, seat: int) -> None:
        self.match.table.undo(seat)
        self.after_move()

    def reseat(self, number: int, seat: Seat) -> None:
        if seat.bot != self.match.seats[number].bot:
            self.unrate("seats")
        before, self.match.seats[number] = self.match.seats[number], seat
        seat.orders = before.orders
        self.save_and_publish() if seat.bot == before.bot else self.after_reseating()

    def set_orders(self, seat: int, orders: dict[str, str]) -> None:
        holder = self.match.seats[seat]
        holder.orders = resolve_rules(self.match.table.game.standing_orders, holder.orders | orders)
        self.after_move() if seat == self.match.table.state.actor else self.save_and_publish()

    def save_and_publish(self) -> None:
        """Save and send a change that cannot move the game, so that nobody's move goes stale."""
        self.autosave.touch()
        self.publish()

    def restart_timers(self) -> None:
        self.turns.restart()
        self.save_and_publish()

    def after_move(self, played: Sequence[Step[Event]] = ()) -> None:
        self.timekeeper.count_time(False)
        self.on_game_changed()
        self.turns.restart(played)
        self.publish()

    def after_reseating(self) -> None:
        """Make a new turn loop, since the bots' plans, clocks and thinking time may be stale."""
        before = self.turns
        before.stop()
        self._make_turns()
        self.turns.pace, self.turns.paused = before.pace, before.paused
        self.after_move()

    def load(self, match: Match) -> None:
        """Go on with another save of the same game. What was said at the table stays."""
        match.notes, match.time = [note for note in self.match.notes if note.speaker], TurnTime()
        for seat in match.seats:
            seat.stand_in_rounds = tuple(
                r for r in seat.stand_in_rounds if r < match.table.state.round
            )
        self.match = match
        self.autosave.follow(match)
        self.publisher.start_afresh(match.notes)
        self.after_reseating()

    def keeps_waiting(self, player: Player) -> bool:
        """Whether the table is live, and the next thing to happen is up to someone else."""
        match = self.match
        if match.table.state.over or match.terms.is_slow or not self.attendance.attended(match):
            return False
        if not match.terms.begun:
            return bool(match.open_seats) or not self.permissions(player).allows(Right.BEGIN)
        is_paused = self.turns.paused or match.is_paused
        return match.table.state.actor not in self.seats_of(player) and not is_paused

    def close(self) -> None:
        self.turns.stop()
        self.autosave.close()
        self._tell_club()
        self.publisher.stop()

    # What the timekeeper and the turn loop report

    def on_game_changed(self) -> None:
        end_if_given_up(self.match)
        self.timekeeper.follow_game()
        self.revision += 1
        self.autosave.touch()
        self.publisher.rewind(len(self.match.table.history.steps))
        self.on_status_changed()

    def on_times_changed(self) -> None:
        self.autosave.touch()

    def on_status_changed(self) -> None:
        self.publisher.publish_soon()

    def announce(self, occasion: Occasion, identity: str) -> None:
        """Notify a hosted player, who may be elsewhere, once the game is on disk."""
        if self._access.is_hosted:
            self._unannounced.append((occasion, identity))
            self.autosave.touch()

    def _on_write(self, fault_changed: bool) -> None:
        if result := self._tell_club():
            for remark in remarks_on(self.match, result):
                self.log(remark)
        if fault_changed:
            self.publish()
            if not self.autosave.fault:
                self.on_saved_after_fault()

    def _tell_club(self) -> Result | None:
        """If the game is on disk, send its announcements and count its result.

        Returns the result if it is newly counted.
        """
        if self.autosave.is_behind or not self.is_kept:
            return None
        while self._unannounced:
            self._club.announce(*self._unannounced.pop(0), self.match)
        return self._club.count_result(self.match)

    # Telling the attendees

    def log_unsaved(self, text: str, important: bool = False) -> None:
        """Add a line to the log that lasts only as long as the room."""
        self.publisher.add_note(
            Note(len(self.match.table.history.steps), text, important=important)
        )

    def log(self, text: str) -> None:
        """Add a line to the log that is saved with the game."""
        self._keep(Note(len(self.match.table.history.steps), text))

    def chat(self, player: Player, text: str) -> None:
        seats, step = self.seats_of(player), len(self.match.table.history.steps)
        name = self.match.seats[seats[0]].name if seats else player.name
        self._keep(Note(step, text, name, seat=seats[0] if seats else None, identity=player.id))
        self.publish()  # at once, so that the speaker has it before the answer

    def _keep(self, note: Note) -> None:
        note = replace(note, kept=True)
        self.match.notes = [*self.match.notes, note][-NOTES_KEPT:]
        self.autosave.touch()
        self.publisher.add_note(note)

    def publish(self) -> None:
        self.publisher.publish()

    def status_for(self, player: Player) -> Status:
        match, turns, state = self.match, self.turns, self.match.table.state
        own = self.seats_of(player)
        deciding, stallers = (
            turns.waiting and state.actor in own,
            seats_to_hand_over(match, own, self._club.clock.now()),
        )
        # People who share a terminal see a hand only in its holder's turn.
        in_own_turn = state.actor == state.turn and state.turn in own
        return Status(
            seats=tuple(
                SeatInfo(
                    seat.name,
                    bot_name(seat.bot and turns.runnable(seat.bot)),
                    mine=number in own,
                    presence=self.attendance.presence(match, number),
                    orders=dict(seat.orders) if number in own else None,
                    invited=seat.invited and self._club.name_of(seat.invited),
                    wants_pause=seat.wants_pause and seat.is_person,
                    may_be_handed_over=number in stallers,
                    stand_in_rounds=seat.stand_in_rounds,
                )
                for number, seat in enumerate(match.seats)
            ),
            id=match.id,
            permissions=self.permissions(player),
            viewer=state.turn if in_own_turn else own[0] if len(own) == 1 else None,
            deciding=deciding,
            can_undo=deciding and match.table.can_undo(state.actor),
            thinking=turns.thinking,
            paused=turns.paused or match.is_paused,
            pace=turns.pace,
            save_fault=self.autosave.fault,
            begun=match.terms.begun,
            code=match.terms.code,
            url=self._access.url_of(match),
            seconds_left=self.timekeeper.seconds_left(state.actor) if turns.waiting else None,
            daily=daily_result(match),
            shared=self._access.is_shared(match),
            days=match.terms.days,
            grace=match.terms.grace,
            clock=match.terms.clock,
            rated=match.is_rated,
            watchers=self.attendance.watchers(match),
            starts_when_full=match.terms.starts_when_full,
            rematch_offered=bool(match.rematch_id),
            crowded=self.is_crowded,
        )
