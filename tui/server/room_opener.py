"""Finding a player a room: for a new game, someone else's, or a branch of one."""

from asyncio import to_thread
from datetime import date

from msgspec.structs import replace

from whomp.ai.runtime.clock import checked_think
from whomp.core.board.build import build_board
from whomp.core.board.source import Source
from whomp.core.table import Table
from whomp.saves.club.codes import normalized_code
from whomp.saves.codec import summary_of
from whomp.saves.entry import file_name
from whomp.saves.match import Match, Terms, new_id
from whomp.saves.schema import Summary
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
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


class RoomOpener:
    def __init__(self, server: Server, visit: Visit) -> None:
        player, self._address = visit.player, visit.address
        self._server, self._access, self._player = server, server.access, player
        self._permissions = server.access.permissions(player)
        self._saves = SavedGames(server, player)

    # New games

    async def start(self, spec: TableSpec, invite: str = "") -> Room:
        match = await self.checked_match(spec)
        self._server.trust_bots(match)
        if invite and not match.open_seats:
            raise Refused(f"leave a seat open for {invite[:40]}")
        if invite and self._server.club.named(invite).id == self._player.id:
            raise Refused("you need not invite yourself")
        room = await self._open_new(match)
        if invite:
            TableRequests(self._server, self._player, room).invite(invite)
        return room

    async def checked_match(self, spec: TableSpec) -> Match:
        """The match that `start` would open. Raises `WhompError` for a mistake in `spec`."""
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
        """Return the rematch's room: the first to ask opens it, and the others join by asking."""
        old, player = room.match, self._player
        room.permissions(player).require(Right.REMATCH)
        await self._saves.check_space(new_table=not old.rematch_id)
        if old.rematch_id and old.is_contest and self._is_on_offer(old.rematch_id):
            return await self.join(old.rematch_id, watch=False)
        match = rematch_of(old, player)
        offered = self._open_under_free_id(match)
        if old.is_contest:
            old.rematch_id = match.id
            room.log(f"{player.name} offers a rematch.")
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

    # Other people's games

    async def join(self, wanted: str, watch: bool) -> Room:
        player, no_space = self._player, None
        self._permissions.require(Right.PLAY_WITH_OTHERS)
        try:  # checked before finding the room, which could close during the wait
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
        """Return the room with this id or code.

        A private table is found by its id only for those who belong to it or are invited.
        """
        server, store = self._server, self._server.store
        if room := server.rooms.get(wanted):
            table: Summary | None = summary_of(room.match)
        else:
            entry = await to_thread(store.entry, file_name(wanted[:100], "auto"))
            table = entry.summary if entry else None
        own = self._player.identities
        if table is None or (table.code and own.isdisjoint((*table.owners, *table.invited))):
            with server.club.guesses.counted(self._address, repr(self._player.name)):
                entry = await to_thread(store.with_code, normalized_code(wanted))
                if entry is None or (table := entry.summary) is None:
                    raise WrongCode("there is no such table")
        return await server.room_of(table.id)
