"""Sends a room's visits what has changed: in batches, and never ahead of a slow game's save."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Protocol

from msgspec.structs import replace

from whomp.saves.autosave import Autosave
from whomp.saves.match import NOTES_KEPT, Match, Note
from whomp.tui.protocol.updates import Status
from whomp.tui.server.club.online import Visit
from whomp.tui.server.policy.clock import Clock
from whomp.tui.server.policy.players import Player
from whomp.tui.server.table.attendance import Attendance
from whomp.tui.server.table.reports import Sent, update_for

_BATCH_SECONDS = 0.05  # quick bots' moves are sent together, since a repaint costs more
_BATCH_SECONDS_IF_CROWDED = 0.3


class PublishedRoom(Protocol):
    """The room, as its publisher knows it."""

    match: Match
    revision: int
    attendance: Attendance
    autosave: Autosave
    is_halted: bool

    @property
    def is_crowded(self) -> bool: ...
    def status_for(self, player: Player) -> Status: ...
    def speaker_of(self, note: Note) -> str: ...


class Publisher:
    def __init__(self, room: PublishedRoom, clock: Clock) -> None:
        self._room, self._clock = room, clock
        self._timer: asyncio.TimerHandle | None = None
        self._saving: asyncio.Task[None] | None = None
        self.start_afresh(room.match.notes)

    def start_afresh(self, notes: Iterable[Note]) -> None:
        """Make each visit's next update hold the whole game, with these notes."""
        self._notes = deque(notes, NOTES_KEPT)
        self._notes_made = len(self._notes)
        self._sent = defaultdict[Visit, Sent](Sent)

    def forget(self, visit: Visit) -> None:
        """Make the visit's next update, if it gets one, hold the whole game."""
        self._sent.pop(visit, None)

    def rewind(self, steps: int) -> None:
        """Mark all that was sent after the first `steps` steps as void, as after an undo."""
        for sent in self._sent.values():
            sent.steps = min(sent.steps, steps)

    def add_note(self, note: Note) -> None:
        self._notes.append(note)
        self._notes_made += 1
        self.publish_soon()

    def publish_soon(self) -> None:
        if self._timer is None:
            seconds = _BATCH_SECONDS_IF_CROWDED if self._room.is_crowded else _BATCH_SECONDS
            self._timer = asyncio.get_running_loop().call_later(seconds, self.publish)

    def publish(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        visits = self._room.attendance.visits
        if not self._must_save_first:
            for visit in visits:
                self._send_update(visit)
        elif visits and (self._saving is None or self._saving.done()):
            self._saving = asyncio.create_task(self._save_and_publish())

    async def published(self) -> None:
        """Wait until the visitors have been sent any update that had to wait for the disk."""
        if self._saving:
            await asyncio.wait([self._saving])

    def stop(self) -> None:
        for pending in (self._timer, self._saving):
            if pending:
                pending.cancel()

    @property
    def _must_save_first(self) -> bool:
        room = self._room
        return room.match.terms.is_slow and room.autosave.is_behind and not room.is_halted

    async def _save_and_publish(self) -> None:
        while self._must_save_first:
            await self._room.autosave.flush()
        self.publish()

    def _send_update(self, visit: Visit) -> None:
        room, sent, status = self._room, self._sent[visit], self._room.status_for(visit.player)
        notes = self._take_notes(sent, is_playing=any(seat.mine for seat in status.seats))
        notes = [note for note in notes if _is_for(visit.player, note)]
        ends = status.seconds_left and round(self._clock.now() + status.seconds_left)
        gist = room.revision, replace(status, seconds_left=ends)
        if notes or not sent.knows_game or gist != sent.gist:  # each costs a repaint
            sent.gist = gist
            visit.push(update_for(sent, room.match, room.revision, status, notes))

    def _take_notes(self, sent: Sent, is_playing: bool) -> list[Note]:
        """Return the notes that are due now. A player gets the watchers' only at the end."""
        fresh = min(self._notes_made - sent.notes, len(self._notes))
        notes = [*sent.withheld, *list(self._notes)[len(self._notes) - fresh :]]
        must_wait = is_playing and not self._room.match.table.state.over
        sent.notes = self._notes_made
        sent.withheld = [note for note in notes if note.aside and must_wait][-NOTES_KEPT:]
        due = (note for note in notes if not (note.aside and must_wait))
        return [replace(note, speaker=self._room.speaker_of(note)) for note in due]


def _is_for(player: Player, note: Note) -> bool:
    is_reader = not note.for_team or not player.identities.isdisjoint(note.readers)
    return is_reader and note.identity not in player.muted
