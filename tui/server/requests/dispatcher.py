"""Passing each of one visit's requests to what answers it."""

import asyncio
from collections.abc import Awaitable
from functools import partial
from math import inf
from time import monotonic

from msgspec.structs import replace

from whomp.core.practice.puzzle import find_puzzle
from whomp.core.registry import GAMES, game_type
from whomp.saves.envelope import SaveError
from whomp.saves.match import Match
from whomp.saves.settings import Pace, Settings
from whomp.saves.settings_file import write_settings
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol import solo
from whomp.tui.protocol.club import (
    ClubRequest,
    CreateLeague,
    Decline,
    EnterCode,
    InviteToLeague,
    JoinLeague,
    SayInLobby,
    SetHoliday,
    SetName,
)
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.updates import Bulletin, Greeting
from whomp.tui.server.club.online import Visit
from whomp.tui.server.policy.limits import RateLimit
from whomp.tui.server.policy.players import Player
from whomp.tui.server.requests.account_changes import AccountChanges
from whomp.tui.server.requests.club_requests import ClubRequests
from whomp.tui.server.requests.coach import Coach
from whomp.tui.server.requests.current_table import CurrentTable
from whomp.tui.server.requests.last_tables import remember_table
from whomp.tui.server.requests.replay import ReplayedMatch
from whomp.tui.server.requests.resumer import Resumer
from whomp.tui.server.requests.room_opener import RoomOpener
from whomp.tui.server.requests.saved_games import SavedGames
from whomp.tui.server.requests.solo_requests import SoloRequests, chosen_day
from whomp.tui.server.server import Server
from whomp.tui.server.table.practice import LessonRoom, PuzzleRoom
from whomp.tui.server.table.reports import spectator_report

_REPLAY_STEP_SECONDS = 2  # a replay that plays by itself asks for a position more often
_HEARD_BY_OTHERS = (
    ask.Chat,
    ask.Invite,
    SayInLobby,
    SetName,
    CreateLeague,
    InviteToLeague,
    JoinLeague,
    SetHoliday,
)
_CHANGES_THE_LOBBY = ask.Begin, ask.Invite, ask.Resign, ask.HandOver, ask.Delete, Decline, SetName


class Dispatcher:
    def __init__(self, server: Server, visit: Visit, pace: Pace | None = None) -> None:
        """`pace` overrides the player's setting."""
        self.visit = visit
        self._server, self._access, self._club = server, server.access, server.club
        self._coach = Coach(server, visit)
        self._table = CurrentTable(server, visit, self._coach, pace)
        self._replay: ReplayedMatch | None = None
        self._last_seek = -inf
        self._one_at_a_time = asyncio.Lock()
        self._working: set[asyncio.Future[object]] = set()
        self._chat = RateLimit(server.access.limits.chat_rate / 60, 5)
        self.state_of_saving = ""  # of the game that the player was at, once disconnected
        visit.leave_table = partial(self._table.move_to, None)
        visit.on_account_changed = self._greet_again
        self._club.online.add(visit)
        self._club.online.lobby_changed()

    @property
    def player(self) -> Player:
        return self.visit.player

    @property
    def is_waiting(self) -> bool:
        """Whether this person waits for others or watches a game, and so needs to press no key."""
        replay_plays = monotonic() - self._last_seek < _REPLAY_STEP_SECONDS
        return replay_plays or bool(
            self._table.room and self._table.room.keeps_waiting(self.player)
        )

    async def answer(self, request: ask.Request[ask.R]) -> object:
        """The answer, of the type that `request` names. Raises `WhompError`."""
        self.visit.check_not_ended()
        match request:  # these take a while, and must not hold up the rest
            case ask.Hint(revision):
                return await self._table.hint(revision)
            case solo.GetReview(seat, progress):
                await self._table.flush()
                return await self._coach.review(self._current_replay().match, seat, progress)
            case solo.ChooseDaily(game, text):
                day = chosen_day(self._server, self.player, text)
                opener = RoomOpener(self._server, self.player)
                await self._until_disconnected(opener.choose_daily(game, day))
                return None  # not its dice, which are secret
            case solo.JudgeRetry():
                return await self._until_disconnected(self._coach.judge(self._table.retry()))
        async with self._one_at_a_time:
            self.visit.check_not_ended()
            self._limit_talk(request)
            answer = await self._dispatch(request)
            if self._table.room:
                await self._table.room.publisher.published()
        if isinstance(request, _CHANGES_THE_LOBBY):
            self._club.online.lobby_changed()
        return answer

    async def _until_disconnected(self, work: Awaitable[object]) -> object:
        """Bots' work must not outlast the visit, or it would go on in a host that has stopped."""
        self._working.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self._working.discard)
        return await task

    async def disconnect(self) -> None:
        for task in self._working:
            task.cancel()
        async with self._one_at_a_time:
            if self.visit in self._club.online.visits:
                self._club.online.remove(self.visit)
                self._coach.stop()
                self.state_of_saving = await self._table.disconnect()
                self._server.membership.log_out(self.player)
                self._club.online.lobby_changed()

    def _greet_again(self, news: str) -> None:
        self.visit.push(Bulletin(news, self._access.greeting(self.player)))

    def _limit_talk(self, request: object) -> None:
        in_contest = self._table.room is not None and self._table.room.match.is_contest
        is_heard = (
            isinstance(request, _HEARD_BY_OTHERS)
            or (isinstance(request, ask.Pause | ask.Rematch | ask.Point) and in_contest)
            or (isinstance(request, ask.Start) and request.invite)
        )
        if is_heard and not self._chat.take():
            raise Refused("you are going too fast for the others; wait a moment")

    async def _dispatch(self, request: object) -> object:
        server, player = self._server, self.player
        opener, saves = RoomOpener(server, player, self.visit.address), SavedGames(server, player)
        if isinstance(request, ClubRequest):
            self._access.permissions(player).require(Right.PLAY_WITH_OTHERS)
        match request:
            case ask.GetOverview():
                return await saves.overview()
            case ask.ListSaves(skip, limit):
                return await saves.listing(skip, limit)
            case ask.GetPreview(file):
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
            case ask.Validate(ask.Start(spec)):
                await opener.checked_match(spec)
            case ask.Validate(ask.Resume() as resume):
                await Resumer(server, player).validate(resume)
            case ask.Start(spec, remember, invite):
                await self._table.move_to(await opener.start(spec, invite))
                if remember:
                    await asyncio.to_thread(remember_table, player, spec, remember)
            case ask.Resume():
                await self._table.resume(request)
            case ask.StartLesson(lesson, stage):
                await self._table.move_to(LessonRoom(lesson, stage, player, server.services))
            case solo.StartPuzzle():
                await self._start_puzzle(request)
            case solo.RetryTurn(None):
                await self._table.move_to(self._table.retry().again())
            case solo.RetryTurn(int(step)):
                await self._table.move_to(self._coach.retry(self._current_replay().match, step))
            case solo.ReviewRecentGames():
                self._coach.catch_up()
            case solo.StartDaily(game, day):
                await self._table.move_to(
                    await opener.start_daily(game, chosen_day(server, player, day))
                )
            case solo.StartScenario():
                await self._table.move_to(await opener.start_scenario(request))
            case ask.Join(table, watch):
                await self._table.move_to(await opener.join(table, watch))
            case ask.Rematch():
                await self._table.move_to(await opener.rematch(self._table.required()))
            case ask.PlayOn(step, confirmed):
                match = self._current_replay().match
                await self._table.move_to(await opener.play_on(match, step, confirmed))
            case ask.Leave(unsaved):
                await self._table.leave(unsaved)
            case ask.OpenReplay():
                if not request.again:
                    match = await self._to_replay(request, saves)
                    self._replay = ReplayedMatch(match, self._access.in_replay(player, match))
                replay = self._current_replay()
                return spectator_report(replay.match, replay.permissions, history=True)
            case ask.Seek(step):
                self._last_seek = monotonic()
                return self._current_replay().seek(step)
            case EnterCode(code):
                return await self._enter_code(code)
            case Decline(table):
                await opener.decline(table)
            case ClubRequest():
                return await ClubRequests(server, self.visit).answer(request)
            case solo.SoloRequest():
                await self._table.flush()
                return await SoloRequests(server, player).answer(request)
            case _:
                return await self._table.answer(request)
        return None

    def _current_replay(self) -> ReplayedMatch:
        if self._replay is None:
            raise Refused("no replay is open")
        return self._replay

    async def _to_replay(self, request: ask.OpenReplay, saves: SavedGames) -> Match:
        if request.result:
            return await saves.read_result(request.result)
        if request.file:
            return await saves.read(request.file)
        self._table.required().permissions(self.player).require(Right.REPLAY)
        return self._table.required().match

    async def _start_puzzle(self, request: solo.StartPuzzle) -> None:
        results, account = self._club.puzzles, self.player.account_id
        game = game_type(request.game or results.last_game(account) or next(iter(GAMES))).name
        if not request.id and (own_mistake := await self._coach.due_puzzle(game)):
            await self._table.move_to(own_mistake)
            return
        puzzle = find_puzzle(request.id) if request.id else results.next_for(account, game)
        await self._table.move_to(room := PuzzleRoom(puzzle, self.player, self._server.services))
        if request.with_answer:
            room.play_answer()

    async def _put_settings(self, settings: Settings) -> None:
        before = self.player.settings
        if self._access.is_hosted:
            settings = replace(settings, name=before.name)  # only `SetName` changes a hosted name
        self.player.settings = settings
        try:
            await asyncio.to_thread(write_settings, self.player.settings_file, before, settings)
        except OSError as error:
            raise SaveError(f"could not keep the settings: {error.strerror}") from None

    async def _enter_code(self, code: str) -> Greeting:
        await self._table.move_to(None)
        await self._server.save_open_games()  # to see whether the two accounts share a game
        with self._club.guesses.counted(self.visit.address, repr(self.player.name)):
            self._server.membership.enter_code(self.visit, code)
        self._coach.stop()
        self._replay = None
        await AccountChanges(self._server, self._club.named(self.player.name)).rename_seats()
        self._club.online.lobby_changed()
        return self._access.greeting(self.player)
