"""Finding a player a room: for a new game, a saved one, someone else's, or a branch of one."""

import contextlib
from asyncio import to_thread
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from whomp.ai.runtime.clock import checked_think
from whomp.core.board.build import build_board
from whomp.core.board.source import Source
from whomp.core.table import Table, fresh_seed
from whomp.saves.club.codes import as_made, new_table_code
from whomp.saves.codec import summary_of
from whomp.saves.entry import file_name
from whomp.saves.envelope import SaveError
from whomp.saves.files import can_be_opened, previous_copy, read_save, supersedes
from whomp.saves.match import Match, Terms, TurnTime, new_id
from whomp.saves.schema import Summary
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import Resume, Start
from whomp.tui.protocol.tables import BotSeat, Holder, OpenSeat, Person, TableSpec
from whomp.tui.server.club.daily import deal_for, is_under_way
from whomp.tui.server.club.guesses import WrongCode
from whomp.tui.server.club.online import Visit
from whomp.tui.server.room import Room
from whomp.tui.server.saved_games import SavedGames
from whomp.tui.server.seating import (
    free_seat,
    new_match,
    new_seats,
    rate_if_played_alone,
    rematch_of,
    without_others,
)
from whomp.tui.server.server import Server
from whomp.tui.server.table_requests import TableRequests

_OPEN_ELSEWHERE = "This game is open elsewhere, so you are playing on in a copy."
_OLDER_SAVE = "You are playing on in a copy: this game's own autosave is left as it was."


class Lobby:
    def __init__(self, server: Server, visit: Visit) -> None:
        player, self._address = visit.player, visit.address
        self._server, self._access, self._player = server, server.access, player
        self._permissions = server.access.permissions(player)
        self._saves = SavedGames(server, player)

    async def validate(self, request: Start | Resume) -> None:
        """Raise what `start` or `resume` would for a mistake in `request`, and open nothing."""
        if isinstance(request, Start):
            await self._new_match(request.spec)
        else:
            self._apply_changes(request, await self._saves.read(request.file))

    # New games

    async def start(self, spec: TableSpec, invite: str = "") -> Room:
        match = await self._new_match(spec)
        self._trust_bots(match)
        if invite and not match.open_seats:
            raise Refused(f"leave a seat open for {invite[:40]}")
        if invite and self._server.club.named(invite).id == self._player.id:
            raise Refused("you need not invite yourself")
        room = await self._open_new(match)
        if invite:
            TableRequests(self._server, self._player, room).invite(invite)
        return room

    async def _new_match(self, spec: TableSpec) -> Match:
        if isinstance(spec.map, str):
            board = await to_thread(self._server.maps.board, spec.map)
        else:
            self._permissions.require(Right.USE_FILES)
            board = build_board(spec.map, Source("the map")).board
        match = new_match(spec, board, self._player, self._permissions)
        checked_think(spec.think, self._access.limits.think)
        waits = OpenSeat() in spec.seats
        asked = replace(spec.terms, begun=not waits)
        match.terms = self._access.terms(self._player, asked, listed=waits and not spec.private)
        rate_if_played_alone(match)
        if spec.seed is not None or spec.position is not None:
            match.unrate("seed")
        return match

    def _trust_bots(self, match: Match) -> None:
        """Let the bots' files be run. Only for seats that the player named, not those of a save."""
        self._server.trusted_bots.update(seat.bot for seat in match.seats if seat.bot)

    async def _open_new(self, match: Match) -> Room:
        await self._saves.check_space(new_table=True)
        return await self._save_and_find(self._open_under_free_id(match))

    def _open_under_free_id(self, match: Match) -> Room:
        while self._server.store.autosave_of(match.id).exists():
            match.id = new_id()
        return self._server.open(match)

    async def _save_and_find(self, room: Room) -> Room:
        room.autosave.touch()
        await room.autosave.flush()
        return await self._server.room_of(room.match.id)  # someone may have come and gone meanwhile

    async def start_daily(self, game: str, day: date) -> Room:
        server, player, deal = self._server, self._player, deal_for(game, day)
        earlier = server.club.dailies.try_of(player.account_id, deal.game.name, str(day))
        if earlier and is_under_way(earlier, server.store):
            return await server.room_of(earlier.match_id)
        await self._saves.check_space(new_table=True)
        holders: list[Holder] = [Person(player.name), *map(BotSeat, deal.rivals)]
        seats = new_seats(deal.game, holders, player, self._permissions)
        terms = replace(self._access.terms(player, Terms(), listed=False), daily=str(day))
        match = Match(Table(deal.game, deal.seed), seats, terms=terms)
        room = self._open_under_free_id(match)
        await self._save_and_find(room)  # first, so that no try is used up by a game that is lost
        match.terms = replace(terms, scored=server.club.begin_daily(player.account_id, match))
        return await self._save_and_find(room)

    async def rematch(self, room: Room) -> Room:
        """The first to ask opens a table that waits for the others, and they accept by asking."""
        old, player = room.match, self._player
        room.permissions(player).require(Right.REMATCH)
        await self._saves.check_space(new_table=not old.rematch_id)
        if old.rematch_id and old.is_contest and self._is_on_offer(old.rematch_id):
            return await self.join(old.rematch_id, watch=False)
        match = rematch_of(old, player)
        offered = self._open_under_free_id(match)
        if old.is_contest:
            old.rematch_id = match.id
            room.record(f"{player.name} offers a rematch.")
        for identity in {seat.invited for seat in match.open_seats}:
            offered.announce("invitation", identity)
        return await self._save_and_find(offered)

    def _is_on_offer(self, match_id: str) -> bool:
        return match_id in self._server.rooms or self._server.store.autosave_of(match_id).exists()

    async def play_on(self, match: Match, step: int) -> Room:
        """A new game from a position of `match`. Other people's seats go to bots."""
        self._access.in_replay(self._player, match).require(Right.PLAY_ON)
        table, own = match.table.branch(step), self._access.seats(self._player, match)
        if table.state.over:
            raise Refused("the game is over here; step back first")
        seats = without_others(match, own, self._player)
        terms = self._access.terms(self._player, Terms(), listed=False)
        terms = replace(terms, unrated_by="branch")
        return await self._open_new(Match(table, seats, match.think, terms))

    # Saved games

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
                self._trust_bots(room.match)
            room.seats_changed()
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
        """A save keeps its game's id only if writing that game's autosave would lose nothing."""
        server, autosave = self._server, self._server.store.autosave_of(match.id)
        if not server.store.locks.claim(match.id):
            return self._open_copy(match, _OPEN_ELSEWHERE, save_now=True)
        try:
            if path.resolve() == autosave.resolve():
                return await server.room_of(match.id)
            if self._access.is_shared(match):
                with contextlib.suppress(
                    SaveError
                ):  # with its autosave gone, the save stands alone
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
        room.note(remark, important=True)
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
        room.note(f"{self._player.name or 'You'} loaded {name}.")

    # Other people's games

    async def join(self, wanted: str, watch: bool) -> Room:
        player, no_space = self._player, None
        self._permissions.require(Right.PLAY_WITH_OTHERS)
        try:  # asked first: a room that is found and then waited for could close meanwhile
            await self._saves.check_space()
        except Refused as refusal:
            no_space = refusal
        room = await self._find(wanted)
        if not watch and not room.seats_of(player) and free_seat(room.match, player):
            if no_space:
                await self._server.close_if_empty(room)
                raise no_space
            TableRequests(self._server, player, room).take_seat()
        return room

    async def decline(self, match_id: str) -> None:
        room = await self._find(match_id)
        TableRequests(self._server, self._player, room).decline()
        await room.autosave.flush()
        await self._server.close_if_empty(room)

    async def _find(self, wanted: str) -> Room:
        """A private table is found by its code, and by its id only for those who belong to it."""
        server, store = self._server, self._server.store
        if room := server.rooms.get(wanted):
            table: Summary | None = summary_of(room.match)
        else:
            entry = await to_thread(store.entry, file_name(wanted[:100], "auto"))
            table = entry.summary if entry else None
        own = self._player.identities
        if table is None or (table.code and own.isdisjoint((*table.owners, *table.invited))):
            with server.club.guesses.counted(self._address):
                entry = await to_thread(store.with_code, as_made(wanted))
                if entry is None or (table := entry.summary) is None:
                    raise WrongCode("there is no such table")
        return await server.room_of(table.id)
