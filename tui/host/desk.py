"""Answers one connection's requests. Every check of who may do what is made on this side."""

import asyncio
from collections.abc import Callable
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

from msgspec.structs import replace

from whomp.core.text import plain
from whomp.saves.envelope import SaveError
from whomp.saves.match import MAX_NAME
from whomp.saves.store import file_name, has_good_previous
from whomp.tui.host import messages as m
from whomp.tui.host.attendance import Member
from whomp.tui.host.hall import Hall
from whomp.tui.host.identity import guest_identity
from whomp.tui.host.limits import Allowance
from whomp.tui.host.lobby import Lobby
from whomp.tui.host.reports import spectator_report
from whomp.tui.host.room import Refused, Room
from whomp.tui.host.seating import FILLER, bot_title, read_seat
from whomp.tui.host.study import Adviser, Replay
from whomp.tui.settings import Pace, Settings
from whomp.tui.settings_file import read_settings, write_settings

_REPLAY_STEP_SECONDS = 2  # a replay that plays by itself asks for a position more often


def hosted_settings_file(hall: Hall, identity: str) -> Path:
    return hall.folder / "players" / f"{identity}.json"


class Desk:
    def __init__(
        self,
        hall: Hall,
        identity: str,
        settings_file: Path,
        push: Callable[[m.Update], None],
        login: str = "",
    ) -> None:
        self._hall, self._settings_file = hall, settings_file
        self._login = plain(login, MAX_NAME)  # stands in until a name is chosen
        self._member = Member(identity, "", push)
        self._use(read_settings(settings_file)[0])
        self.pace: Pace | None = None  # overrides the setting
        self.rejoined_with = ""
        self._lobby = Lobby(hall, self._member)
        self._adviser = Adviser(hall.pool)
        self._room: Room | None = None
        self._replay: Replay | None = None
        self._last_seek = -inf
        self._one_at_a_time = asyncio.Lock()
        self._chat = Allowance(hall.limits.chat_rate / 60 if hall.limits else 100, 5)
        self._guesses = Allowance(0.5, 10)

    def _use(self, settings: Settings) -> None:
        self.settings = replace(settings, name=settings.name or self._login)
        self._member.name = plain(self.settings.name, MAX_NAME)

    @property
    def is_waiting(self) -> bool:
        """Whether this person waits for others or watches a game, and so needs to press no key."""
        replay_plays = monotonic() - self._last_seek < _REPLAY_STEP_SECONDS
        return replay_plays or bool(self._room and self._room.keeps_waiting(self._member))

    async def answer(self, request: m.Request[Any]) -> Any:
        match request:  # these take a while, and must not hold up the rest
            case m.Hint(revision):
                room = self._at_table()
                room.check_turn(self._member, room.match.table.state.actor, revision)
                if not room.allows(self._member, room.match.terms.hints):
                    raise Refused("hints are off at this table")
                return await self._adviser.hint(room.match, revision)
            case m.ReviewTurn(step):
                return await self._replaying().review(step)
        async with self._one_at_a_time:
            return await self._away_from_table(request)

    async def _away_from_table(self, request: m.Request[Any]) -> Any:
        lobby, shelf = self._lobby, self._lobby.shelf
        match request:
            case m.ListSaves():
                return await shelf.entries()
            case m.Preview(file):
                return spectator_report(await shelf.read(file), history=False)
            case m.HasPrevious(file):
                return await asyncio.to_thread(has_good_previous, shelf.path(file))
            case m.Rename(file, name):
                return await shelf.rename(file, name)
            case m.Delete(file):
                return await lobby.discard(file)
            case m.ListMaps():
                return self._hall.maps.names()
            case m.GetMap(name):
                return (await asyncio.to_thread(self._hall.maps.board, name)).data
            case m.PutSettings(settings):
                return await self._put_settings(settings)
            case m.Rejoin(code):
                return await self._rejoin(code)
            case m.ListTables():
                return lobby.tables()
            case m.Start(spec):
                return await self._go_to(await lobby.start(spec, self.settings.orders))
            case m.Resume(file, previous, paused):
                return await self._go_to(await lobby.resume(file, previous, self._room), paused)
            case m.Join(table, watch):
                self._limit_guesses()
                return await self._go_to(await lobby.join(table, watch, self.settings.orders))
            case m.Rematch():
                return await self._go_to(await lobby.rematch(self._at_table()))
            case m.OpenReplay(file):
                given = None if self._room else self._hall.named_by_user
                match = await shelf.read(file) if file else given or self._at_table().match
                self._replay = Replay(match, self._hall.pool, self._member.identity)
                return spectator_report(match, history=True)
            case m.Seek(step):
                self._last_seek = monotonic()
                return self._replaying().seek(step)
            case m.PlayOn(step):
                return await self._go_to(await lobby.play_on(self._replaying().match, step))
        return await self._at_the_table(request, self._at_table())

    async def _at_the_table(self, request: m.Request[Any], room: Room) -> Any:
        member, table = self._member, room.match.table
        match request:
            case m.Submit(revision, seat, moves, orders):
                room.check_turn(member, seat, revision)
                before = len(table.history.steps)
                room.set_orders(member, seat, orders or {})
                table.play(seat, *moves)
                self._adviser.cancel()
                room.changed_by_person(before)
            case m.Undo(revision, seat):
                room.check_turn(member, seat, revision)
                table.undo(seat)
                self._adviser.cancel()
                room.changed_by_person()
            case m.SetOrders(seat, orders):
                room.set_orders(member, seat, orders)
                room.orders_changed(seat)
            case m.SetPace(pace, paused):
                self._as_opener(room, "sets the pace")
                paused = paused and not room.has_strangers(member)
                room.driver.pace, was_paused = pace, room.driver.paused
                if paused != was_paused:
                    room.driver.paused = paused
                    room.driver.restart()
                room.publish()
            case m.Begin():
                if not room.may_begin(member):
                    raise Refused("the player who opened the table starts the game")
                room.begin()
            case m.Reseat(seat, holder):
                self._reseat(room, seat, holder)
            case m.Chat(text):
                if not self._chat.take():
                    raise Refused("you are chatting too fast; wait a moment")
                seats = member.seats(room.match)
                name = room.match.seats[seats[0]].name if seats else f"{member.name} (watching)"
                if line := plain(text, m.MAX_CHAT):
                    room.note(line, name.strip())
            case m.Save(name):
                return await self._save(room, name)
            case m.Leave(unsaved):
                await room.autosave.flush()
                if room.autosave.fault and not unsaved:
                    raise SaveError(room.autosave.fault)
                if not room.match.terms.begun and not member.opened(room.match):
                    room.give_up_seat(member)
                await self.leave()
        return None

    def _at_table(self) -> Room:
        if self._room is None:
            raise Refused("you are not at a table")
        return self._room

    def _replaying(self) -> Replay:
        if self._replay is None:
            raise Refused("no replay is open")
        return self._replay

    def _as_opener(self, room: Room, does: str) -> None:
        if not self._member.opened(room.match):
            raise Refused(f"the player who opened the table {does}")

    def _limit_guesses(self) -> None:
        if not self._guesses.take():
            raise Refused("too many tries; wait a moment")

    async def _go_to(self, room: Room, paused: bool = False) -> None:
        if room is self._room:
            return
        before = self._step_out()
        if not room.attendance.members:
            room.driver.pace = self.pace or self.settings.pace
            room.driver.paused = paused and not room.has_strangers(self._member)
        self._room = room
        room.enter(self._member)
        for seat in room.match.seats:
            if seat.bot and not room.driver.may_run(seat.bot):
                room.note(
                    f"A save never runs a bot's file: {bot_title(FILLER)} plays for "
                    f"{bot_title(seat.bot)}. Name it again with whomp resume --seats."
                )
        if before:
            await self._hall.vacate(before)

    def _step_out(self) -> Room | None:
        room, self._room = self._room, None
        self._adviser.cancel()
        if room:
            room.leave(self._member)
        return room

    async def leave(self) -> None:
        if room := self._step_out():
            await self._hall.vacate(room)

    async def disconnect(self) -> None:
        async with self._one_at_a_time:
            await self.leave()

    def _reseat(self, room: Room, number: int, holder: str) -> None:
        member, seats = self._member, room.match.seats
        if not 0 <= number < len(seats):
            raise Refused("there is no such seat")
        if room.has_strangers(member):
            raise Refused("seats are fixed at a table with several people")
        self._as_opener(room, "changes the seats")
        seat = read_seat(holder, number, bot_files=False)
        seat.owner, seat.orders = member.identity * (seat.bot is None), seats[number].orders
        seats[number] = seat
        room.driver.replace(room.match)
        room.changed_by_person()

    async def _save(self, room: Room, text: str) -> str:
        if not room.match.terms.begun:
            raise Refused("the game has not begun")
        if not room.allows(self._member, room.match.terms.loading):
            raise Refused("loading is off at this table; the game saves itself as it goes")
        shelf, match = self._lobby.shelf, room.match
        name = await shelf.free_name(text, match.id) if text else ""
        await shelf.check_room(file_name(match.id, "named" if name else "quick", name))
        await room.autosave.save_as("named" if name else "quick", name)
        return name or f"{match.name}-quick"

    async def _put_settings(self, settings: Settings) -> None:
        before = self.settings
        self._use(settings)
        try:
            await asyncio.to_thread(write_settings, self._settings_file, before, settings)
        except OSError as error:
            raise SaveError(f"could not keep the settings: {error.strerror}") from None

    async def _rejoin(self, code: str) -> Settings:
        self._limit_guesses()
        identity = guest_identity(code)
        if not self._member.identity.startswith("guest-"):
            raise Refused("only guests have rejoin codes")
        before, file = self._member.identity, hosted_settings_file(self._hall, identity or "none")
        await self.leave()
        self._member.identity = identity or before
        if identity is None or not (file.exists() or await self._lobby.shelf.entries()):
            self._member.identity = before
            raise Refused("no guest has that code")
        self._settings_file, self._replay = file, None
        self._use(read_settings(file)[0])
        self.rejoined_with = plain(code, 30).upper()
        return self.settings
