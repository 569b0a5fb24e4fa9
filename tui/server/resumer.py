"""Resuming a save: as its own game, or as a copy if its autosave would otherwise lose play."""

import contextlib
from asyncio import to_thread
from pathlib import Path

from msgspec.structs import replace

from whomp.ai.runtime.clock import checked_think
from whomp.core.table import fresh_seed
from whomp.saves.club.codes import new_table_code
from whomp.saves.envelope import SaveError
from whomp.saves.files import can_be_opened, previous_copy, read_save, supersedes
from whomp.saves.match import Match, Terms, TurnTime, new_id
from whomp.saves.schema import Summary
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import Resume
from whomp.tui.server.players import Player
from whomp.tui.server.room import Room
from whomp.tui.server.saved_games import SavedGames
from whomp.tui.server.seating import (
    new_seats,
    without_others,
)
from whomp.tui.server.server import Server

_OPEN_ELSEWHERE = "This game is open elsewhere, so you are playing on in a copy."
_OLDER_SAVE = "You are playing on in a copy: this game's own autosave is left as it was."


class Resumer:
    def __init__(self, server: Server, player: Player) -> None:
        self._server, self._access, self._player = server, server.access, player
        self._permissions = server.access.permissions(player)
        self._saves = SavedGames(server, player)

    async def validate(self, request: Resume) -> None:
        """Raise what `resume` would for a mistake in `request`, and open nothing."""
        self._apply_changes(request, await self._saves.read(request.file))

    async def resume(self, request: Resume) -> Room:
        path = await self._saves.path(request.file)
        if request.previous:
            if await to_thread(can_be_opened, path):
                raise Refused("the previous copy is only for a damaged save")
            path = previous_copy(path)
        match, summary = await to_thread(read_save, path)
        if summary.kind != "auto":
            match.unrate("load")
        self._apply_changes(request, match)  # so that a mistake is refused before a room opens
        room = await self._room_for(path, match, summary)
        if request.seats is not None or request.think is not None:
            self._apply_changes(request, room.match)
            if request.seats is not None:
                self._server.trust_bots(room.match)
            room.after_reseating()
        return room

    def _apply_changes(self, request: Resume, match: Match) -> None:
        if request.seats is not None or request.think is not None:
            self._permissions.require(Right.ALTER_SAVE)
        if request.seats is not None:
            game = match.table.game
            match.unrate("seats")
            match.terms = replace(match.terms, scored=False)
            match.seats = new_seats(game, request.seats, self._player, self._permissions)
        if request.think is not None:
            match.think = checked_think(request.think)

    async def _room_for(self, path: Path, match: Match, summary: Summary) -> Room:
        """Return the room in which a save goes on.

        The save keeps its game's id only if writing that game's autosave would lose nothing.
        """
        server, autosave = self._server, self._server.store.autosave_of(match.id)
        if not server.store.locks.claim(match.id):
            return self._open_copy(match, _OPEN_ELSEWHERE, save_now=True)
        try:
            if path.resolve() == autosave.resolve():
                return await server.room_of(match.id)
            if self._access.is_shared(match):
                # With its autosave gone, the save stands alone.
                with contextlib.suppress(SaveError):
                    await server.room_of(match.id)
            if match.id not in server.rooms:
                await self._saves.check_space(new_table=True)
            loses_nothing = await to_thread(supersedes, match, summary, autosave)
            if room := server.rooms.get(match.id):
                if summary.kind != "auto" or not self._access.is_shared(room.match):
                    await self._load_into(room, match, summary.name)
                return room
            if loses_nothing:
                return self._open(match, not self._access.is_shared(match), save_now=True)
            return self._open_copy(match, _OLDER_SAVE, save_now=False)
        finally:
            server.release_if_unused(summary.id)

    def _open(self, match: Match, same_dice: bool, save_now: bool) -> Room:
        if not same_dice:
            match.table.seed = fresh_seed()
            code = match.terms.code and new_table_code()
            match.terms, match.time = replace(match.terms, code=code, rated=False), TurnTime()
        room = self._server.open(match)
        if save_now:  # else at the first move, so that a look at an old save adds no game
            room.autosave.touch()
        return room

    def _open_copy(self, match: Match, remark: str, save_now: bool) -> Room:
        match.id, match.title, match.rematch_id = new_id(), "", ""
        match.unrate("load")
        match.terms = replace(match.terms, scored=False)
        if match.is_contest:  # a copy is one player's own, and has no result
            match.seats = without_others(
                match, self._access.seats(self._player, match), self._player
            )
            match.terms, match.notes = self._access.terms(self._player, Terms(), listed=False), []
        # With the same dice, a copy would foretell those of its game.
        room = self._open(match, self._permissions.allows(Right.KNOW_DICE), save_now)
        room.log_unsaved(remark, important=True)
        return room

    async def _load_into(self, room: Room, match: Match, name: str) -> None:
        try:
            room.permissions(self._player).require(Right.LOAD)
        except Refused:
            await self._server.close_if_empty(room)
            raise
        if self._access.is_shared(room.match) or self._access.is_shared(match):
            match.table.seed = fresh_seed()
            match.seats, match.terms = room.match.seats, room.match.terms
        match.unrate("load")
        room.load(match)
        room.log_unsaved(f"{self._player.name or 'You'} loaded {name}.")
