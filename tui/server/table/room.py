"""One table in memory: its visits, its game and its turn loop, and what follows a change."""

import contextlib
import logging
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from whomp.ai.roster import STAND_IN
from whomp.core.game import Event
from whomp.core.history import Step
from whomp.core.options import resolve_rules
from whomp.core.table import Table
from whomp.saves.autosave import Autosave, NoAutosave
from whomp.saves.envelope import SaveError
from whomp.saves.files import read_save
from whomp.saves.match import NOTES_KEPT, Match, Note, Seat, TurnTime, Unrated
from whomp.tui.protocol.errors import Refused, Stale
from whomp.tui.protocol.permissions import Permissions, Right
from whomp.tui.protocol.updates import Status
from whomp.tui.server.club.notifier import Occasion
from whomp.tui.server.club.online import Visit
from whomp.tui.server.policy.players import Player
from whomp.tui.server.policy.rating import UNRATED_SINCE, settle_rating, was_out_before_first_turn
from whomp.tui.server.table import quitting
from whomp.tui.server.table.attendance import Attendance
from whomp.tui.server.table.publisher import Publisher
from whomp.tui.server.table.seating import name_bots
from whomp.tui.server.table.services import Services
from whomp.tui.server.table.status import status_of
from whomp.tui.server.table.timekeeper import Timekeeper
from whomp.tui.server.table.turns import PacedTurns

_QUITTING = {"leave-seat": "gives up their seat", "call-off": "calls it off", "resign": "resigns"}
_log = logging.getLogger("whomp")


class Room:
    is_kept: ClassVar[bool] = True  # whether its game is saved, and its result counted

    def __init__(self, match: Match, services: Services) -> None:
        self.match = match
        self.revision = 0  # counts changes to the game, so that a stale request can be recognised
        self.services, self._access, self._club = services, services.access, services.club
        self.attendance = Attendance(self._access, self._club.clock)
        kind = Autosave if self.is_kept else NoAutosave
        self.autosave: Autosave = kind(services.store, match, self._on_write)
        self._unrated_at, self._awaited = 0, match.awaited
        self.borrowers = 0  # tasks that need it open, though nobody may be at the table
        self.is_halted = False  # a slow game is, for as long as it cannot be saved
        self.on_saved_after_fault: Callable[[], None] = lambda: None
        self._unannounced: list[tuple[Occasion, str]] = []
        self._set_up_step = quitting.step_in_set_up(match)
        self.publisher = Publisher(self, self._club.clock)
        self._make_turns()
        if not match.table.state.over:
            self._settle()

    def _make_turns(self) -> None:
        match, services, clock = self.match, self.services, self._club.clock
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
        return self._club.online.load > self._access.limits.animated

    def seats_of(self, player: Player) -> list[int]:
        return self._access.seats(player, self.match)

    def permissions(self, player: Player) -> Permissions:
        opener_here, now = self.attendance.opener_here(self.match), self._club.clock.now()
        return self._access.at_table(player, self.match, opener_here, now)

    # Coming and going

    def enter(self, visit: Visit) -> None:
        was_here = self.attendance.is_here(visit.player)
        was_attended = self.attendance.attended(self.match)
        self.attendance.enter(visit, self.match)
        for seat in self.seats_of(visit.player):
            self.timekeeper.ask_again(seat)
        self._attendance_changed(visit, "" if was_here else "is here", was_attended)

    def leave(self, visit: Visit) -> None:
        was_attended = self.attendance.attended(self.match)
        self.attendance.leave(visit, self.match)
        self.publisher.forget(visit)
        is_still_here = self.attendance.is_here(visit.player)
        self._attendance_changed(visit, "" if is_still_here else "has left", was_attended)

    def _attendance_changed(self, visit: Visit, what: str, was_attended: bool) -> None:
        match, seats = self.match, self.seats_of(visit.player)
        if what and seats and self._access.is_shared(match) and self._has_audience(visit):
            self.log_unsaved(f"{match.seats[seats[0]].name} {what}.")
        is_as_before = self.turns.is_started and self.attendance.attended(match) == was_attended
        if not is_as_before or match.table.state.actor in seats or (seats and self.turns.waiting):
            self.turns.restart()
        self.publish()

    def _has_audience(self, visit: Visit) -> bool:
        return any(other is not visit for other in self.attendance.visits)

    def begin(self) -> None:
        for seat in self.match.open_seats:
            seat.bot, seat.invited = STAND_IN, ""
        match = self.match
        match.terms = replace(match.terms, begun=True)
        settle_rating(match)
        self.attendance.begin_game(match)
        # Deal again, or one could open tables until the deal is good. Those of a book all are even.
        if match.terms.rated and not match.table.game.book:
            match.table = Table(match.table.game)
            self.autosave.follow(match)
            self.publisher.rewind(0)
        self.after_reseating()

    def resign(self, player: Player) -> None:
        """Take the table's `way_out` for the player."""
        match = self.match
        if match.solo_seat is not None:
            quitting.resign_to_bots(match)
            return self.after_move()
        what = _QUITTING[quitting.way_out(match)]
        for number in self.seats_of(player):
            self.take_seat_away(number, f"{match.seats[number].name} {what}.")
        if self._access.is_opener(player, match):
            quitting.pass_on_table(match)
        return self.after_move()

    def take_seat_away(self, number: int, news: str) -> None:
        self.log(news)
        quitting.give_up_seat(self.match, number)
        if told := quitting.news_for_partners(self.match, number):
            self._keep(Note(len(self.match.table.history.steps), told, important=True))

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

    def known_hint(self) -> tuple[str, ...] | None:
        """Give away the moves that the table expects, or return None if a bot must find some."""
        return None

    def unrate(self, reason: Unrated) -> None:
        if self.match.unrate(reason):
            self.log(f"This game is now unrated, since {UNRATED_SINCE[reason]}.")
            self._unrated_at = self.autosave.changes

    async def unrate_for_good(self, reason: Unrated) -> None:
        """Call this before giving help, which must not outlast a crash that the unrating would not.

        Raises `SaveError`.
        """
        self.unrate(reason)
        await self.autosave.keep(self._unrated_at)

    def undo(self, seat: int) -> None:
        self.match.table.undo(seat)
        self.after_move()

    async def reseat(self, number: int, seat: Seat) -> None:
        if seat.bot != self.match.seats[number].bot:
            await self.unrate_for_good("seats")
        before, self.match.seats[number] = self.match.seats[number], seat
        seat.orders, seat.pointer = before.orders, before.pointer
        name_bots(self.match.seats)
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
        self._replace_match(match)

    def _replace_match(self, match: Match) -> None:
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
        self._settle()
        self._note_unfinished_set_up()
        self.timekeeper.follow_game()
        self.revision += 1
        before, self._awaited = self._awaited, self.match.awaited
        if before != self._awaited:  # their other devices say in how many games it is their turn
            visits = (
                visit for who in (before, self._awaited) for visit in self._club.online.of(who)
            )
            self._club.online.tell(visit for visit in visits if not visit.is_at(self.match))
        self.autosave.touch()
        self.publisher.rewind(len(self.match.table.history.steps))
        self.on_status_changed()

    def _settle(self) -> None:
        """Apply what the game so far means for its rating, and end it if it is decided."""
        match, was_over = self.match, self.match.table.state.over
        if not self.is_kept:
            return
        if match.terms.rated and self.services.store.locks.was_copied(match.id):
            self.unrate("copy")
        if was_out_before_first_turn(match):
            self.unrate("no-turn")
        quitting.end_if_decided(match)
        if match.table.state.over and not was_over:
            self.autosave.touch()

    def _note_unfinished_set_up(self) -> None:
        if self._set_up_step is not None and self.match.table.state.over:
            self._keep(Note(self._set_up_step, "The rest of the set-up is filled in at random."))
        self._set_up_step = quitting.step_in_set_up(self.match)

    def holiday_seconds(self, identity: str, since: float) -> float:
        return self._club.holiday_seconds(identity, since)

    def on_stand_in(self) -> None:
        if not self.match.is_contest:  # there, missed turns are part of the terms
            self.unrate("stand-in")

    def on_times_changed(self) -> None:
        self.autosave.touch()

    def on_status_changed(self) -> None:
        self.publisher.publish_soon()

    def announce(self, occasion: Occasion, identity: str) -> None:
        """Notify a hosted player, who may be elsewhere, once the game is on disk."""
        if self._access.is_hosted:
            self._unannounced.append((occasion, identity))
            self.autosave.touch()

    # Saving

    @property
    def loss(self) -> str:
        """Why some play is not on disk; empty if all is. A halted game has taken that play back."""
        return "" if self.is_halted else self.autosave.fault

    @contextlib.asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """In a slow game, see the block's changes onto disk, or undo them and raise `SaveError`."""
        if self.is_halted:
            await self.autosave.keep()
        yield
        if self.match.terms.is_slow:
            await self.autosave.keep()

    def _on_write(self, fault_changed: bool) -> None:
        fault = self.autosave.fault
        if fault and fault_changed and self._access.is_hosted:
            _log.error("the game %s is not saved: %s", self.match.id, fault)
        if fault and self.match.terms.is_slow and not self.is_halted:
            self._halt()
        elif self.is_halted and not fault:
            self.is_halted = False
            self.timekeeper.end_pause()
            self.restart_timers()
        if self._tell_club() or fault_changed:
            self.publish()
        if fault_changed and not fault:
            self.on_saved_after_fault()

    def _halt(self) -> None:
        """Go back to the game on disk, and stop its clocks. The autosave goes on trying."""
        self.is_halted = True
        self.turns.stop()
        with contextlib.suppress(SaveError):
            saved, _ = read_save(self.services.store.autosave_of(self.match.id))
            self.autosave.drop_unwritten()
            self._unannounced.clear()
            self._replace_match(saved)

    def _tell_club(self) -> bool:
        """If the game is on disk, send its notices. Return whether a result was counted too."""
        if self.autosave.is_behind or not self.is_kept:
            return False
        while self._unannounced:
            self.services.notices.announce(*self._unannounced.pop(0), self.match)
        return self._club.count_result(self.match)

    # Telling the visitors

    def log_unsaved(self, text: str, important: bool = False) -> None:
        """Add a line to the log that lasts only as long as the room."""
        note = Note(len(self.match.table.history.steps), text, important=important)
        self.publisher.add_note(note)

    def log(self, text: str) -> None:
        """Add a line to the log that is saved with the game."""
        self._keep(Note(len(self.match.table.history.steps), text))

    def chat(self, player: Player, text: str, for_team: bool = False) -> None:
        seats, step = self.seats_of(player), len(self.match.table.history.steps)
        name = self.match.seats[seats[0]].name if seats else player.name
        terms, seat = self.match.terms, seats[0] if seats else None
        aside = not seats and terms.begun and (terms.rated or terms.scored)
        note = Note(step, text, name, seat=seat, identity=player.id, aside=aside)
        if for_team:
            owners = (self.match.seats[n].owner for n in self.match.table.game.team_of[seats[0]])
            note = replace(note, for_team=True, readers=tuple(filter(None, owners)))
        self._keep(note)
        self.publish()  # at once, so that the speaker has it before the answer

    def _keep(self, note: Note) -> None:
        note = replace(note, kept=True)
        self.match.notes = [*self.match.notes, note][-NOTES_KEPT:]
        self.autosave.touch()
        self.publisher.add_note(note)

    def publish(self) -> None:
        self.publisher.publish()

    def speaker_of(self, note: Note) -> str:
        """The speaker's present name, since someone else may have the old one by now."""
        return self._club.name_of(note.identity) if note.identity else note.speaker

    def status_for(self, player: Player) -> Status:
        return status_of(self, player)
