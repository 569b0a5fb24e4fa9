"""Resuming a save: as its own game, as a copy, or only to look at how it ended."""

import contextlib
from asyncio import to_thread
from pathlib import Path

from msgspec.structs import replace

from whomp.ai.runtime.clock import checked_think
from whomp.core.table import fresh_seed
from whomp.saves.entry import autosaved_game
from whomp.saves.envelope import SaveError
from whomp.saves.files import can_be_opened, previous_copy, read_save
from whomp.saves.match import Match
from whomp.tui.protocol.errors import Refused, Unconfirmed
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import Resume
from whomp.tui.server.policy.players import Player
from whomp.tui.server.policy.rating import rushes_bots
from whomp.tui.server.requests.copies import Copies
from whomp.tui.server.requests.saved_games import SavedGames
from whomp.tui.server.server import Server
from whomp.tui.server.table.practice import LookingRoom
from whomp.tui.server.table.room import Room
from whomp.tui.server.table.seating import new_seats

_OPEN_ELSEWHERE = "This game is open elsewhere, so you are playing on in a copy."
_OLDER_SAVE = "You are playing on in a copy: the game that it comes from is left as it was."


class Resumer:
    def __init__(self, server: Server, player: Player, at: Room | None = None) -> None:
        """`at` is the room that the player is in."""
        self._server, self._access, self._player, self._at = server, server.access, player, at
        self._permissions = server.access.permissions(player)
        self._saves = SavedGames(server, player)

    async def validate(self, request: Resume) -> None:
        """Raise what `resume` would for a mistake in `request`, and open nothing."""
        self._apply_changes(request, await self._saves.read(request.file))

    async def resume(self, request: Resume) -> Room:
        path = await self._saves.path(request.file)
        if request.previous:
            path = await self._previous_of(path)
        match, summary = await to_thread(read_save, path)
        self._apply_changes(request, match)  # so that a mistake is refused before a room opens
        if self._autosaved_game(path) == match.id:
            room = await self._own_room(match, request)
        elif match.table.state.over:
            room = LookingRoom(match, self._server.services)
        else:
            room = await self._room_for_earlier(match, summary.name, request)
        if request.seats is not None or request.think is not None:
            self._apply_changes(request, room.match)
            if request.seats is not None:
                self._server.trust_bots(room.match)
            room.after_reseating()
        return room

    def _autosaved_game(self, path: Path) -> str:
        """The id of the game whose autosave here is `path`, or ""."""
        is_here = path.resolve().parent == self._server.store.folder.resolve()
        return autosaved_game(path.resolve().name) if is_here else ""

    async def _previous_of(self, path: Path) -> Path:
        """Return where to read a damaged save's previous copy. An autosave's takes its place."""
        if await to_thread(can_be_opened, path):
            raise Refused("the previous copy is only for a damaged save")
        if (match_id := self._autosaved_game(path)) and not self._server.is_being_played(match_id):
            await to_thread(self._server.store.go_back_to_previous, path.name)
            return path
        return previous_copy(path)

    def _apply_changes(self, request: Resume, match: Match) -> None:
        if request.seats is None and request.think is None:
            return
        self._permissions.require(Right.ALTER_SAVE)
        if match.table.state.over:
            raise Refused("that game is over, so its seats and its bots stay as they were")
        if request.seats is not None:
            if match.terms.scored or match.terms.scenario:
                what = "a scenario" if match.terms.scenario else "a scored try at a daily deal"
                raise Refused(f"the seats of {what} are fixed")
            match.unrate("seats")
            match.seats = new_seats(
                match.table.game, request.seats, self._player, self._permissions
            )
        if request.think is not None:
            match.think = checked_think(request.think)
            if rushes_bots(match):
                match.unrate("think")

    async def _own_room(self, match: Match, request: Resume) -> Room:
        if self._server.store.locks.claim(match.id):
            return await self._server.room_of(match.id)
        if match.table.state.over:
            return LookingRoom(match, self._server.services)
        return await self._copy(match, request, _OPEN_ELSEWHERE)

    async def _room_for_earlier(self, match: Match, name: str, request: Resume) -> Room:
        """Return the room for an unfinished save that is not its game's autosave."""
        server, at = self._server, self._at
        if at and at.match.terms.copy_of.startswith(match.id) and not at.match.table.state.over:
            at.match.terms = replace(at.match.terms, copy_of=match.position_id)
            return await self._load_into(at, match, name, request)
        if self._is_unknown_here(match):
            match.unrate("load")
            match.terms = replace(match.terms, scored=False)
            return await server.open_new(match)
        room = None
        with contextlib.suppress(SaveError):  # if its game is gone, or open elsewhere
            room = await server.room_of(match.id)
        if room and room.match.table.history.steps == match.table.history.steps:
            return room
        goes_on = room and not room.match.table.state.over
        if room and goes_on and (room is at or self._is_shared_with_player(room)):
            return await self._load_into(room, match, name, request)
        if room:
            await server.close_if_empty(room)
        return await self._copy(match, request, _OLDER_SAVE)

    def _is_shared_with_player(self, room: Room) -> bool:
        return self._access.is_shared(room.match) and bool(room.seats_of(self._player))

    def _is_unknown_here(self, match: Match) -> bool:
        """Whether it is a game from another computer, which can go on as itself."""
        server = self._server
        is_known = match.id in server.rooms or server.store.autosave_of(match.id).exists()
        is_hosted = self._access.is_hosted or match.identities
        return not (is_hosted or is_known or server.club.results.has(match.id))

    async def _copy(self, match: Match, request: Resume, remark: str) -> Room:
        copies = Copies(self._server, self._player, request.confirmed)
        room = await copies.open(match, "load", request.keeps_tries)
        room.log_unsaved(remark, important=True)
        return room

    async def _load_into(self, room: Room, match: Match, name: str, request: Resume) -> Room:
        async with self._server.changing(room.match.id, stays_open=True):
            room.permissions(self._player).require(Right.LOAD)
            if room.match.terms.rated and not request.confirmed:
                raise Unconfirmed("Loading a save makes this game unrated.")
            await room.unrate_for_good("load")
            before = room.match
            if self._access.is_shared(before) or before.id != match.id:
                match.seats = before.seats
            if self._access.is_hosted and match.seats is before.seats:
                match.table.seed = fresh_seed()
            match.id, match.title, match.terms = before.id, before.title, before.terms
            room.load(match)
            room.log_unsaved(f"{self._player.name or 'You'} loaded {name}.")
        return room
