"""Running the leagues: opening each round's games, and taking in how they ended.

Each step looks at what is on disk and can be taken twice, so the server may die at any point.
"""

import asyncio
import logging
from collections.abc import Callable

from whomp.core.errors import WhompError
from whomp.core.options import valid_values
from whomp.core.registry import Setup, with_preset
from whomp.core.text import ordinal
from whomp.saves.club.leagues import FORFEIT, Fixture, League
from whomp.saves.entry import file_name
from whomp.saves.envelope import DamagedSave
from whomp.saves.match import Match, Seat, Terms, new_id
from whomp.saves.placing import places
from whomp.tui.protocol.errors import Refused
from whomp.tui.server.policy.rating import settle_rating
from whomp.tui.server.server import Server
from whomp.tui.server.table.room import Room

_RETRY_SECONDS = 600
_log = logging.getLogger("whomp")


class Seasons:
    def __init__(self, server: Server) -> None:
        self._server, self._club, self._leagues = server, server.club, server.club.leagues

    async def run(self) -> None:
        """Keep all leagues going, until cancelled."""
        changed = self._club.leagues_changed
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._retry_now_and_then())
            while True:
                changed.clear()
                await self.advance_all()
                await changed.wait()

    async def _retry_now_and_then(self) -> None:
        while True:
            await self._club.clock.sleep(_RETRY_SECONDS)
            self._club.leagues_changed.set()

    async def advance_all(self) -> None:
        try:
            leagues = self._leagues.all()
        except WhompError as error:
            _log.error("the leagues cannot go on yet: %s", error)
            return
        running = (each for each in leagues if each.fixtures and each.announced <= each.rounds)
        for league in running:
            try:
                while await self._advance(league.id):
                    self._club.online.lobby_changed()
            except WhompError as error:
                _log.error("the league %r cannot go on yet: %s", league.terms.name, error)

    def _read(self, league_id: str) -> League:
        league = self._leagues.get(league_id)
        assert league  # one that has begun is never deleted
        return league

    def _change(self, league_id: str, change: Callable[[League], None]) -> None:
        """A player may have left while this waited, so the league is read again."""
        change(league := self._read(league_id))
        self._leagues.put(league)

    async def _advance(self, league_id: str) -> bool:
        """Do what is due in the round that is in play, and return whether anything was."""
        league = self._read(league_id)
        for number, fixture in enumerate(league.fixtures):
            if fixture.round == league.round and fixture.remaining:
                await self._follow(league, number)
        now = self._read(league_id)
        if (now.fixtures, now.dropped) != (league.fixtures, league.dropped):
            return True
        if now.announced >= now.round:
            return False
        now.announced = now.round
        self._leagues.put(now)
        self._announce(now)
        return True

    async def _follow(self, league: League, number: int) -> None:
        server, fixture = self._server, league.fixtures[number]
        is_open = fixture.match_id in server.rooms
        entry = await asyncio.to_thread(server.store.entry, file_name(fixture.match_id, "auto"))
        gone = [player for player in fixture.remaining if player in league.dropped]
        if not (is_open or entry):
            if gone or len(fixture.remaining) < 2:
                self._forfeit(league.id, number, gone)
            else:
                await self._open(league, fixture)
        elif gone or is_open or not (entry and entry.summary) or entry.summary.finished:
            try:
                async with server.changing(fixture.match_id) as room:
                    self._resign(room, gone)
                    await room.autosave.keep()
            except DamagedSave:
                _log.error("the league's game %s is damaged, and is played again", fixture.match_id)
                await asyncio.to_thread(server.store.set_aside, file_name(fixture.match_id, "auto"))
                self._forfeit(league.id, number, [])
                return
            if room.match.table.state.over and not room.autosave.is_behind:
                self._take_in(league, number, room.match)

    def _resign(self, room: Room, players: list[str]) -> None:
        match = room.match
        for number in match.people_in_play:
            if match.seats[number].owner in players and not match.table.state.over:
                room.take_seat_away(number, f"{match.seats[number].name} has left the league.")
                room.after_move()

    def _take_in(self, league: League, number: int, match: Match) -> None:
        if match.terms.void:
            absent = [seat.player for seat in match.seats if seat.quitter or seat.missed]
            return self._forfeit(league.id, number, absent)
        placed = {
            seat.player: at.place for seat, at in zip(match.seats, places(match), strict=True)
        }
        return self._change(league.id, lambda now: now.fixtures[number].places.update(placed))

    def _forfeit(self, league_id: str, number: int, players: list[str]) -> None:
        """Those who are left get a new game among themselves, or a walkover if only one is."""

        def change(league: League) -> None:
            fixture = league.fixtures[number]
            fixture.places |= dict.fromkeys(players, FORFEIT)
            fixture.match_id = new_id()
            if len(fixture.remaining) == 1:
                (last,) = fixture.remaining
                fixture.places[last] = FORFEIT if last in league.dropped else 1

        self._change(league_id, change)
        league = self._read(league_id)
        for player, place in league.fixtures[number].places.items():
            if place == 1:
                news = f"You won your game in {league.terms.name} by forfeit."
                self._server.services.notices.announce_league(league, player, news)

    async def _open(self, league: League, fixture: Fixture) -> None:
        server, club, terms, players = self._server, self._club, league.terms, fixture.remaining
        if await asyncio.to_thread(server.store.count) >= server.access.limits.all_saves:
            raise Refused("this host has no room for more games")
        if self._read(league.id).dropped != league.dropped:  # someone left while this waited
            return
        board = self._leagues.board_of(league.id)
        rules = with_preset(terms.game, len(players), len(board.territories), terms.mode, {})
        table = club.next_table(Setup(terms.game, len(players), rules, board).build())
        # The dice have drawn the colours' order, so the players take the colours that fit theirs.
        owners = [players[table.state.order.index(seat)] for seat in range(len(players))]
        seats = [Seat(club.name_of(owner), owner=owner) for owner in owners]
        for seat in seats:
            account = club.accounts.get(seat.owner)
            orders = server.membership.player(account).settings.orders if account else {}
            seat.orders = valid_values(table.game.standing_orders, orders)
        agreed = Terms(players[0], hints=False, loading=False, days=terms.days, league=league.id)
        match = Match(table, seats, terms=agreed, id=fixture.match_id)
        settle_rating(match)
        room = await server.open_new(match)
        room.log(f"This is round {fixture.round} of the league {terms.name}.")
        room.restart_timers()
        await server.close_if_empty(room)

    def _announce(self, league: League) -> None:
        club, name, rows = self._club, league.terms.name, league.standings()
        winners = league.champions()
        champions = " and ".join(map(club.name_of, winners)) or "Nobody"
        games = [each for each in league.fixtures if each.round == league.round]
        for row in rows:
            met = (at for game in games if row.identity in game.remaining for at in game.remaining)
            others = ", ".join(club.name_of(at) for at in dict.fromkeys(met) if at != row.identity)
            game = f"You meet {others}." if others else "You have no game in it."
            news = f"Round {league.round} of {name} has begun. {game}"
            if row.identity in winners:
                shared = f" {champions} share the title." * (len(winners) > 1)
                news = f"You won {name}.{shared}"
            elif league.is_finished:
                news = f"{champions} won {name}. You came {ordinal(row.place)} of {len(rows)}."
            if row.identity not in league.dropped:
                self._server.services.notices.announce_league(league, row.identity, news)
