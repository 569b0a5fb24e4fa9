"""The table that one visit is at, and its moving from one to another."""

import contextlib

from whomp.ai.runtime.hints import Hints
from whomp.core.practice.review import Suggestion
from whomp.saves.entry import file_name
from whomp.saves.envelope import SaveError
from whomp.saves.match import Match, bot_name
from whomp.saves.settings import Pace
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.server.club.online import Visit
from whomp.tui.server.requests.coach import Coach
from whomp.tui.server.requests.resumer import Resumer
from whomp.tui.server.requests.saved_games import SavedGames
from whomp.tui.server.requests.table_requests import TableRequests
from whomp.tui.server.server import Server
from whomp.tui.server.table.practice import RetryRoom
from whomp.tui.server.table.room import Room


class CurrentTable:
    def __init__(self, server: Server, visit: Visit, coach: Coach, pace: Pace | None) -> None:
        """`pace` overrides the player's setting."""
        self._server, self._visit, self._coach, self._pace = server, visit, coach, pace
        self._hints = Hints(server.pool)
        self.room: Room | None = None

    def required(self) -> Room:
        if self.room is None:
            raise Refused("you are not at a table")
        return self.room

    def retry(self) -> RetryRoom:
        if not isinstance(self.room, RetryRoom):
            raise Refused("no turn is being tried again")
        return self.room

    async def flush(self) -> None:
        """Wait until the game is on disk, which is when any result is counted."""
        if self.room:
            await self.room.autosave.flush()

    async def move_to(self, room: Room | None, paused: bool = False) -> None:
        visit = self._visit
        if room is self.room:
            return
        if room and visit.has_ended:  # while its request was under way
            await self._server.close_if_empty(room)
            visit.check_not_ended()
        before, self.room = self.room, room
        visit.match = room.match if room else None
        self._hints.cancel()
        if room and not isinstance(room, RetryRoom):
            self._coach.stop()
        if before:
            before.leave(visit)
        if room:
            self._enter(room, paused)
        if before:
            await self._server.close_if_empty(before)
        self._server.club.online.lobby_changed()

    def _enter(self, room: Room, paused: bool) -> None:
        player = self._visit.player
        if not room.attendance.visits:
            room.turns.pace = self._pace or player.settings.pace
            room.turns.paused = paused and room.permissions(player).allows(Right.RESEAT)
        for seat in room.match.seats:
            if seat.bot and room.turns.runnable(seat.bot) != seat.bot:
                room.log_unsaved(
                    f"A save never runs a bot's file: Normal plays for {bot_name(seat.bot)}. "
                    "Name it again with whomp resume --seats.",
                    important=True,
                )
        room.enter(self._visit)

    async def resume(self, request: ask.Resume) -> None:
        before = self.room and self.room.match
        room = await Resumer(self._server, self._visit.player, self.room).resume(request)
        await self.move_to(room, request.paused)
        if room.match is before:  # the very game at hand, which the client must be sent again
            room.publisher.forget(self._visit)
            room.publish()

    async def leave(self, unsaved: bool) -> None:
        room, player = self.required(), self._visit.player
        await room.autosave.flush()
        if room.loss and not unsaved:
            raise SaveError(room.loss)
        terms, is_opener = room.match.terms, self._server.access.is_opener(player, room.match)
        is_here_twice = sum(each.player.id == player.id for each in room.attendance.visits) > 1
        if not (terms.begun or terms.starts_when_full or is_opener or is_here_twice):
            room.resign(player)  # or a live game could start without them
        await self.move_to(None)

    async def disconnect(self) -> str:
        """Leave, and return what to tell the player of their game's saving."""
        room = self.room
        await self.move_to(None)
        if not (room and room.is_kept and room.seats_of(self._visit.player)):
            return ""
        await room.autosave.flush()
        lost = f"The latest moves of your game are not saved: {room.loss}."
        return lost if room.loss else "Your game is saved."

    async def answer(self, request: object) -> object:
        room = self.required()
        async with room.changing():
            answer = await TableRequests(self._server, self._visit.player, room).answer(request)
        if isinstance(request, ask.Submit | ask.Undo):
            self._hints.cancel()
        if isinstance(request, ask.Resign):
            await room.autosave.flush()
            if not room.match.terms.begun:
                await self.move_to(None)
                await self._delete_if_deserted(room.match)
        return answer

    async def _delete_if_deserted(self, match: Match) -> None:
        player = self._visit.player
        if set(match.owners) <= {"", *player.identities}:
            # While someone watches, it stays in the opener's list.
            with contextlib.suppress(Refused):
                await SavedGames(self._server, player).delete(file_name(match.id, "auto"))

    async def hint(self, revision: int) -> Suggestion:
        room, player = self.required(), self._visit.player
        room.check_turn(player, room.match.table.state.actor, revision)
        room.permissions(player).require(Right.HINT)
        if (known := room.known_hint()) is not None:
            return Suggestion(known)
        found = await self._hints.hint(room.match.table, revision)
        if found.moves and not room.match.table.state.over:
            await room.unrate_for_good("hint")
            room.publish()  # before the answer, or the news would take the hint's place
        return found
