"""Finding a player a room: for a new game, someone else's, or a branch of one."""

import contextlib
import dataclasses
from asyncio import to_thread
from datetime import date

from msgspec.structs import replace

from whomp.ai.challenge import Challenge
from whomp.ai.roster import built_in_bot
from whomp.ai.runtime.clock import checked_think
from whomp.core.board.build import build_board
from whomp.core.board.source import Source
from whomp.core.practice.scenario_files import read_scenario, shipped_scenarios
from whomp.core.spelling import read_choice
from whomp.core.table import Table
from whomp.saves.club.codes import normalized_code
from whomp.saves.codec import summary_of
from whomp.saves.entry import file_name
from whomp.saves.match import Match, Terms
from whomp.saves.schema import Summary
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.solo import StartScenario
from whomp.tui.protocol.tables import BotSeat, Holder, OpenSeat, Person, TableSpec
from whomp.tui.server.club.daily import daily_table, is_under_way
from whomp.tui.server.club.guesses import WrongCode
from whomp.tui.server.policy.players import Player
from whomp.tui.server.policy.rating import settle_rating
from whomp.tui.server.requests.copies import Copies
from whomp.tui.server.requests.saved_games import SavedGames
from whomp.tui.server.requests.table_requests import TableRequests
from whomp.tui.server.server import Server
from whomp.tui.server.table.room import Room
from whomp.tui.server.table.seating import new_match, new_seats, rematch_of

_SCENARIO_THINK = 0.25  # seconds


class RoomOpener:
    def __init__(self, server: Server, player: Player, address: str = "") -> None:
        """`player` need not be connected. Wrong codes are counted against `address`."""
        self._address = address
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
        await self._saves.check_space(new_table=True)
        room = await self._server.open_new(match)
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
        match = new_match(spec, board, self._player, self._permissions, self._server.club)
        checked_think(spec.think, self._access.limits.think)
        waits = OpenSeat() in spec.seats
        asked = replace(spec.terms, begun=not waits)
        match.terms = self._access.terms(self._player, asked, listed=waits and not spec.private)
        settle_rating(match)
        if spec.seed is not None or spec.position is not None:
            match.unrate("seed")
        return match

    async def choose_daily(self, game: str, day: date) -> Challenge:
        is_open = self._permissions.allows(Right.KNOW_DICE)
        return await self._server.daily_deals.choose(daily_table(game, day), is_open)

    async def start_daily(self, game: str, day: date) -> Room:
        server, player, club = self._server, self._player, self._server.club
        deal = daily_table(game, day)
        earlier = club.dailies.try_of(player.account_id, deal.game.name, str(day))
        if earlier and is_under_way(earlier, server.store):
            return await server.room_of(earlier.match_id)
        if earlier:
            await self._saves.check_space(new_table=True)
        else:  # a scored try never counts against a player's limits
            await self._saves.check_host_space()
        seed, par = await self.choose_daily(game, day)
        holders: list[Holder] = [Person(player.name), *map(BotSeat, deal.rivals)]
        seats = new_seats(deal.game, holders, player, self._permissions)
        terms = replace(self._access.terms(player, Terms(), listed=False), daily=str(day))
        terms = replace(terms, scored=not earlier, par=par)
        match = Match(Table(deal.game, seed), seats, terms=terms)
        settle_rating(match)
        room = await server.open_new(match)  # first, so that a game that is lost uses up no try
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(server.discard, room)
            if not earlier:
                await room.autosave.keep()
                if not server.daily_deals.begin(player.account_id, match):
                    raise Refused("you have just started that deal on another device")
            on_failure.pop_all()
        return room

    async def start_scenario(self, request: StartScenario) -> Room:
        server, player = self._server, self._player
        if request.content is None:
            start = shipped_scenarios()[read_choice("scenario", request.name, shipped_scenarios())]
        else:
            self._permissions.require(Right.USE_FILES)
            start = read_scenario(request.content, request.name, server.maps.board, built_in_bot)
        await self._saves.check_space(new_table=True)
        holders: list[Holder] = [BotSeat(bot) if bot else Person(player.name) for bot in start.bots]
        seats = new_seats(start.game, holders, player, self._permissions)
        terms = replace(self._access.terms(player, Terms(), listed=False), scenario=start.scenario)
        match = Match(
            start.new_table(), seats, min(_SCENARIO_THINK, self._access.limits.think), terms
        )
        settle_rating(match)
        return await server.open_new(match)

    async def rematch(self, room: Room) -> Room:
        """Return the rematch's room: the first to ask opens it, and the others join by asking."""
        old, player = room.match, self._player
        room.permissions(player).require(Right.REMATCH)
        await self._saves.check_space(new_table=not old.rematch_id)
        if old.rematch_id and old.is_contest and self._is_on_offer(old.rematch_id):
            return await self.join(old.rematch_id, watch=False)
        match = rematch_of(old, player, self._server.club)
        if old.is_contest:  # at once, so that two who ask together get one table
            old.rematch_id = match.id
        offered = await self._server.open_new(match, {seat.invited for seat in match.open_seats})
        if old.is_contest:
            room.log(f"{player.name} offers a rematch.")
        return offered

    def _is_on_offer(self, match_id: str) -> bool:
        return match_id in self._server.rooms or self._server.store.autosave_of(match_id).exists()

    async def play_on(self, match: Match, step: int, confirmed: bool) -> Room:
        """A new game from a position of `match`. Other people's seats go to bots."""
        self._access.in_replay(self._player, match).require(Right.PLAY_ON)
        source = dataclasses.replace(match, table=match.table.branch(step))
        if source.table.state.over:
            raise Refused("the game is over here; step back first")
        return await Copies(self._server, self._player, confirmed).open(source, "branch")

    # Other people's games

    async def join(self, wanted: str, watch: bool) -> Room:
        player, no_space = self._player, None
        self._permissions.require(Right.PLAY_WITH_OTHERS)
        try:  # checked before finding the room, which could close during the wait
            await self._saves.check_space()
        except Refused as refusal:
            no_space = refusal
        room = await self._server.room_of(await self._find(wanted))
        if watch or room.seats_of(player) or not room.match.free_seat(player.identities):
            return room
        async with self._server.changing(room.match.id, stays_open=True):
            if no_space:
                raise no_space
            if not room.seats_of(player):  # as from another device, meanwhile
                TableRequests(self._server, player, room).take_seat()
        return room

    async def decline(self, match_id: str) -> None:
        async with self._server.changing(await self._find(match_id)) as room:
            TableRequests(self._server, self._player, room).decline()

    async def _find(self, wanted: str) -> str:
        """Return the id of the table with this id or code.

        A private table is found by its id, or once it is over, only by those who belong to it.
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
            if table.finished and own.isdisjoint(table.owners):
                raise Refused("that private game is over")
        return table.id
