"""One client's requests, and the table that it is at."""

import asyncio
from collections.abc import Callable
from math import inf
from time import monotonic

from whomp.ai.runtime.hints import Hints
from whomp.core.text import plain
from whomp.saves.envelope import SaveError
from whomp.saves.settings import Pace, Settings
from whomp.saves.settings_file import write_settings
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.tables import BotSeat, Holder, OpenSeat
from whomp.tui.protocol.updates import Greeting, Update
from whomp.tui.server.attendance import Member
from whomp.tui.server.last_tables import remember_table
from whomp.tui.server.limits import RateLimit
from whomp.tui.server.lobby import Lobby
from whomp.tui.server.players import Player, guest_id, hosted_player
from whomp.tui.server.replay import Replay
from whomp.tui.server.reports import bot_name, spectator_report
from whomp.tui.server.room import Room
from whomp.tui.server.saved_games import SavedGames
from whomp.tui.server.seating import new_seat
from whomp.tui.server.server import Server

_REPLAY_STEP_SECONDS = 2  # a replay that plays by itself asks for a position more often
_RIGHTS: dict[type[object], Right] = {
    ask.Undo: Right.UNDO,
    ask.SetOrders: Right.SET_ORDERS,
    ask.SetPace: Right.SET_PACE,
    ask.Pause: Right.PAUSE,
    ask.Reseat: Right.RESEAT,
    ask.Begin: Right.BEGIN,
    ask.Save: Right.SAVE,
    ask.Chat: Right.CHAT,
}


class Connection:
    def __init__(
        self,
        server: Server,
        player: Player,
        push: Callable[[Update], object],
        pace: Pace | None = None,  # overrides the player's setting
    ) -> None:
        self.player = player
        self._server, self._access, self._pace = server, server.access, pace
        self._member = Member(player, push)
        self._hints = Hints(server.pool)
        self._room: Room | None = None
        self._replay: Replay | None = None
        self._last_seek = -inf
        self._one_at_a_time = asyncio.Lock()
        self._chat = RateLimit(server.access.limits.chat_rate / 60, 5)
        self._guesses = RateLimit(0.5, 10)

    @property
    def is_waiting(self) -> bool:
        """Whether this person waits for others or watches a game, and so needs to press no key."""
        replay_plays = monotonic() - self._last_seek < _REPLAY_STEP_SECONDS
        return replay_plays or bool(self._room and self._room.keeps_waiting(self.player))

    async def answer(self, request: ask.Request[ask.R]) -> object:
        """The answer, of the type that `request` names. Raises `WhompError`."""
        match request:  # these take a while, and must not hold up the rest
            case ask.Hint(revision):
                return await self._hint(self._current_room(), revision)
            case ask.ReviewTurn(step):
                return await self._current_replay().review(step)
        async with self._one_at_a_time:
            return await self._answer_anywhere(request)

    async def disconnect(self) -> None:
        async with self._one_at_a_time:
            await self._move_to(None)

    async def _answer_anywhere(self, request: object) -> object:
        server, player = self._server, self.player
        lobby, saves = Lobby(server, player), SavedGames(server, player)
        match request:
            case ask.GetOverview():
                return await saves.overview()
            case ask.ListSaves(skip, limit):
                return await saves.listing(skip, limit)
            case ask.Preview(file):
                permissions = self._access.permissions(player)
                return spectator_report(await saves.read(file), permissions, history=False)
            case ask.Rename(file, name):
                await saves.rename(file, name)
            case ask.Delete(file):
                await saves.delete(file)
            case ask.ListMaps():
                return server.maps.names()
            case ask.GetMap(name):
                return (await asyncio.to_thread(server.maps.board, name)).data
            case ask.PutSettings(settings):
                await self._put_settings(settings)
            case ask.Rejoin(code):
                return await self._rejoin(code)
            case ask.ListTables():
                return lobby.tables()
            case ask.Validate(checked):
                await lobby.validate(checked)
            case ask.Start(spec, remember):
                await self._move_to(await lobby.start(spec))
                if remember:
                    await asyncio.to_thread(remember_table, player, spec, remember)
            case ask.Resume():
                await self._resume(lobby, request)
            case ask.StartLesson(lesson):
                await self._move_to(lobby.start_lesson(lesson))
            case ask.Join(table, watch):
                self._limit_guesses()
                await self._move_to(await lobby.join(table, watch))
            case ask.Rematch():
                await self._move_to(await lobby.rematch(self._current_room()))
            case ask.PlayOn(step):
                await self._move_to(await lobby.play_on(self._current_replay().match, step))
            case ask.OpenReplay(file):
                if not file:
                    self._current_room().permissions(player).require(Right.REPLAY)
                match = await saves.read(file) if file else self._current_room().match
                self._replay = Replay(match, server, player)
                return spectator_report(match, self._replay.permissions, history=True)
            case ask.Seek(step):
                self._last_seek = monotonic()
                return self._current_replay().seek(step)
            case _:
                return await self._answer_at_table(request, self._current_room())
        return None

    async def _answer_at_table(self, request: object, room: Room) -> object:
        player = self.player
        if right := _RIGHTS.get(type(request)):
            room.permissions(player).require(right)
        match request:
            case ask.Submit(revision, seat, moves, orders):
                room.check_turn(player, seat, revision)
                room.play(seat, moves, orders or {})
                self._hints.cancel()
            case ask.Undo(revision, seat):
                room.check_turn(player, seat, revision)
                room.undo(seat)
                self._hints.cancel()
            case ask.SetOrders(seat, orders):
                room.check_turn(player, seat, None)
                room.set_orders(seat, orders)
            case ask.SetPace(pace):
                room.turns.pace = pace
                room.publish()
            case ask.Pause(paused):
                room.pause(paused)
            case ask.Begin():
                room.begin()
            case ask.Reseat(seat, holder):
                self._reseat(room, seat, holder)
            case ask.Chat(text):
                self._say(room, text)
            case ask.Save(name):
                return await SavedGames(self._server, player).save(room, name)
            case ask.Leave(unsaved):
                await self._leave(room, unsaved)
            case _:
                raise TypeError(f"no answer to {request!r}")
        return None

    def _current_room(self) -> Room:
        if self._room is None:
            raise Refused("you are not at a table")
        return self._room

    def _current_replay(self) -> Replay:
        if self._replay is None:
            raise Refused("no replay is open")
        return self._replay

    def _limit_guesses(self) -> None:
        if not self._guesses.take():
            raise Refused("too many tries; wait a moment")

    async def _move_to(self, room: Room | None, paused: bool = False) -> None:
        if room is self._room:
            return
        before, self._room = self._room, room
        self._hints.cancel()
        if before:
            before.leave(self._member)
        if room:
            self._enter(room, paused)
        if before:
            await self._server.close_if_empty(before)

    async def _resume(self, lobby: Lobby, request: ask.Resume) -> None:
        before = self._room and self._room.match
        await self._move_to(room := await lobby.resume(request), request.paused)
        if room.match is before:  # the very game at hand, which the client must be sent again
            self._member.knows_game, self._member.notes_sent = False, 0
            room.publish()

    def _enter(self, room: Room, paused: bool) -> None:
        if not room.attendance.members:
            room.turns.pace = self._pace or self.player.settings.pace
            room.turns.paused = paused and room.permissions(self.player).allows(Right.PAUSE)
        for seat in room.match.seats:
            if seat.bot and room.turns.runnable(seat.bot) != seat.bot:
                room.note(
                    f"A save never runs a bot's file: Normal plays for {bot_name(seat.bot)}. "
                    "Name it again with whomp resume --seats.",
                    important=True,
                )
        self._member = Member(self.player, self._member.push)
        room.enter(self._member)

    async def _leave(self, room: Room, unsaved: bool) -> None:
        await room.autosave.flush()
        if room.autosave.fault and not unsaved:
            raise SaveError(room.autosave.fault)
        if not room.match.terms.begun and not self._access.is_opener(self.player, room.match):
            room.give_up_seat(self.player)
        await self._move_to(None)

    async def _hint(self, room: Room, revision: int) -> list[str]:
        room.check_turn(self.player, room.match.table.state.actor, revision)
        room.permissions(self.player).require(Right.HINT)
        if room.lesson:
            return list(room.lesson.wanted)
        return await self._hints.hint(room.match.table, revision, room.turns.on_compiling)

    def _reseat(self, room: Room, number: int, holder: Holder) -> None:
        if not 0 <= number < len(room.match.seats) or isinstance(holder, OpenSeat):
            raise Refused("there is no such seat")
        # A client knows a user's own bot by its class alone.
        own = {BotSeat(bot_name(bot)): BotSeat(bot) for bot in self._server.trusted_bots}
        holder = own.get(holder, holder) if isinstance(holder, BotSeat) else holder
        room.reseat(number, new_seat(holder, number, self.player, room.permissions(self.player)))

    def _say(self, room: Room, text: str) -> None:
        if not self._chat.take():
            raise Refused("you are chatting too fast; wait a moment")
        seats = room.seats_of(self.player)
        name = room.match.seats[seats[0]].name if seats else f"{self.player.name} (watching)"
        if line := plain(text, ask.MAX_CHAT):
            room.note(line, name.strip())
            room.publish()  # at once, so that the speaker has it before the answer

    async def _put_settings(self, settings: Settings) -> None:
        before, self.player.settings = self.player.settings, settings
        try:
            await asyncio.to_thread(write_settings, self.player.settings_file, before, settings)
        except OSError as error:
            raise SaveError(f"could not keep the settings: {error.strerror}") from None

    async def _rejoin(self, code: str) -> Greeting:
        self._access.permissions(self.player).require(Right.REJOIN)
        self._limit_guesses()
        folder, shown = self.player.settings_file.parent, plain(code, 30).upper()
        guest = hosted_player(folder, guest_id(code), self.player.login, shown)
        saves = await asyncio.to_thread(self._server.store.count, guest.id)
        if not (saves or guest.settings_file.exists()):
            raise Refused("no guest has that code")
        await self._move_to(None)
        self.player, self._replay = guest, None
        return self._access.greeting(guest)
