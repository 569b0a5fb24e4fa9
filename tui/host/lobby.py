"""Getting a connection to a table: new, resumed, joined or branched."""

import asyncio
import contextlib
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from whomp.core.table import Table, fresh_seed
from whomp.saves.envelope import SaveError
from whomp.saves.match import Match, Seat, Terms
from whomp.saves.store import file_name, previous_copy, read_save
from whomp.tui.host.attendance import Member, is_shared
from whomp.tui.host.hall import Hall
from whomp.tui.host.identity import new_table_code
from whomp.tui.host.messages import TableInfo
from whomp.tui.host.room import Refused, Room
from whomp.tui.host.seating import (
    COLOUR_NAMES,
    FILLER,
    OPEN,
    TableSpec,
    checked_think,
    known_orders,
    new_match,
)
from whomp.tui.host.shelf import Shelf


class Lobby:
    def __init__(self, hall: Hall, member: Member) -> None:
        self._hall, self._member = hall, member

    @property
    def shelf(self) -> Shelf:
        return Shelf(self._hall, self._member.identity)

    async def start(self, spec: TableSpec, orders: Mapping[str, str]) -> Room:
        identity, limits = self._member.identity, self._hall.limits
        board = await asyncio.to_thread(self._hall.maps.board, spec.map)
        match = new_match(spec, board, orders)
        if limits:
            checked_think(spec.think, limits.think)
            for seat, text in zip(match.seats, spec.seats, strict=True):
                seat.owner = identity if seat.bot is None and text != OPEN else ""
            waits = OPEN in spec.seats
            code = new_table_code() if spec.private or not waits else ""
            match.terms = replace(spec.terms, opener=identity, code=code, begun=not waits)
        return await self._open_new(match)

    async def _open_new(self, match: Match) -> Room:
        await self.shelf.check_room(new_table=True)
        return await self._open_saved(match)

    async def _open_saved(self, match: Match) -> Room:
        room = self._hall.open(match)
        room.autosave.touch()
        await room.autosave.flush()
        return await self._room_of(match.id)  # someone may have come and gone meanwhile

    def _own_copy(self, match: Match, table: Table) -> Match:
        """`table` with `match`'s seats; those of other people go to bots."""
        identity, seats = self._member.identity, []
        for number, seat in enumerate(match.seats):
            stranger = seat.bot is None and identity not in ("", seat.owner)
            seats.append(Seat(COLOUR_NAMES[number], FILLER) if stranger else replace(seat))
        terms = Terms(identity, new_table_code()) if identity else Terms()
        return Match(table, seats, match.think, terms)

    async def rematch(self, room: Room) -> Room:
        """The same table again. The first to ask opens it, and the others are led to it."""
        old = room.match
        if not old.table.state.over or not room.allows(self._member, True):
            raise Refused("a rematch is for the players of a finished game")
        if not room.sequel:
            await self.shelf.check_room(new_table=True)
        if room.sequel:
            return await self._room_of(room.sequel)
        seats = [replace(seat) for seat in old.seats]
        match = Match(Table(old.table.game), seats, old.think, old.terms)
        if old.terms.code:
            match.terms = replace(old.terms, code=new_table_code())
        room.sequel = match.id
        return await self._open_saved(match)

    async def play_on(self, match: Match, step: int) -> Room:
        live = self._member.identity and is_shared(match) and not match.table.state.over
        if live and not match.terms.hints:
            raise Refused("not while the others are still playing this game")
        table = match.table.branch(step)
        if table.state.over:
            raise Refused("the game is over here; step back first")
        return await self._open_new(self._own_copy(match, table))

    async def resume(self, file: str, previous: bool, current: Room | None) -> Room:
        path, hosted = self.shelf.path(file), bool(self._member.identity)
        if previous and hosted and await asyncio.to_thread(_opens, path):
            raise Refused("the previous copy is only for a damaged save")
        path = previous_copy(path) if previous else path
        match, summary = await asyncio.to_thread(read_save, path)
        latest = summary.kind == "auto" and not previous
        room = self._hall.rooms.get(match.id)
        if latest and (room or hosted):
            return await self._room_of(match.id)
        if room is None and hosted and is_shared(match):
            with contextlib.suppress(SaveError):  # with its autosave gone, the save stands alone
                room = await self._room_of(match.id)
        if room and (room is current or hosted):
            return await self._load_into(room, match, summary.name)
        if not latest:
            await self.shelf.check_room(new_table=True)
        match, remark = await asyncio.to_thread(self._hall.load, path)
        if hosted and (remark or is_shared(match)):  # or a copy would foretell its game's dice
            match.table.seed = fresh_seed()
            match.terms = replace(match.terms, code=match.terms.code and new_table_code())
        room = self._hall.open(match)
        if remark:
            room.note(remark)
        return room

    async def _load_into(self, room: Room, match: Match, name: str) -> Room:
        if not room.allows(self._member, room.match.terms.loading):
            await self._hall.vacate(room)
            raise Refused("loading is off at this table")
        if self._member.identity and (is_shared(room.match) or is_shared(match)):
            match.table.seed = fresh_seed()
            match.seats, match.terms = room.match.seats, room.match.terms
        room.replace(match)
        room.note(f"{self._member.name or 'You'} loaded {name}.")
        return room

    async def discard(self, file: str) -> None:
        """Delete a save. A table that others play at lives on, without this player."""
        identity, summary = self._member.identity, self.shelf.entry(file).summary
        if not (identity and summary and summary.is_shared_table):
            return await self.shelf.delete(file)
        room = await self._room_of(summary.id)
        if any(member.identity == identity for member in room.attendance.members):
            raise Refused("that game is being played; leave it first")
        room.give_up_seat(self._member)
        await room.autosave.flush()
        return await self._hall.vacate(room)

    async def _room_of(self, match_id: str) -> Room:
        if match_id not in self._hall.rooms:
            path = self._hall.store.folder / file_name(match_id, "auto")
            match, _ = await asyncio.to_thread(read_save, path)
            if match_id not in self._hall.rooms:  # nobody else opened it meanwhile
                return self._hall.open(match)
        return self._hall.rooms[match_id]

    def tables(self) -> list[TableInfo]:
        """The public tables that someone is at."""
        return [
            TableInfo(
                match.id,
                match.table.game.name,
                match.table.game.board.name,
                tuple(seat.name for seat in match.seats if seat.owner),
                len(room.open_seats()),
                match.table.state.round,
                match.terms.begun,
            )
            for room in self._hall.rooms.values()
            if not (match := room.match).terms.code and not match.table.state.over
        ]

    async def join(self, wanted: str, watch: bool, orders: Mapping[str, str]) -> Room:
        member, code = self._member, wanted.strip().upper()
        # Asked first: a room that is found and then waited for could close meanwhile.
        refusal = "" if watch else await self.shelf.lack_of_room()
        room = self._hall.rooms.get(wanted)
        if room is None or room.match.terms.code * bool(member.identity):
            entries = await asyncio.to_thread(self._hall.store.entries)
            summaries = [entry.summary for entry in entries if entry.summary]
            ids = [s.id for s in summaries if code and s.code == code and s.kind == "auto"]
            if not ids:
                raise Refused("there is no such table")
            room = await self._room_of(ids[0])
        if not watch and not member.seats(room.match) and room.open_seats():
            if refusal:
                await self._hall.vacate(room)
                raise Refused(refusal)
            seat = room.open_seats()[0]
            seat.owner, seat.name = member.identity, member.name or seat.name
            seat.orders = known_orders(room.match.table.game, orders)
            room.changed_by_person()
        return room


def _opens(path: Path) -> bool:
    try:
        read_save(path)
    except SaveError:
        return False
    return True
