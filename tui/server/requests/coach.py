"""One visit's reviews, and the mistakes from them that are tried again."""

import asyncio
import contextlib
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from whomp.ai.runtime.compiler import getting_ready
from whomp.ai.runtime.reviews import Judge, Reviewer
from whomp.core.errors import WhompError
from whomp.core.practice.review import Fork, Review
from whomp.core.practice.turns import up_to_chance
from whomp.core.registry import GAMES
from whomp.saves.club.reviews import Mistake
from whomp.saves.envelope import SaveError
from whomp.saves.match import Match
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.server.club.online import Visit
from whomp.tui.server.requests.saved_games import SavedGames
from whomp.tui.server.server import Server
from whomp.tui.server.table.practice import RetryRoom

_JOB_SECONDS = 120.0
_REVIEWS_KEPT = 8


class _Work(NamedTuple):
    reviewer: Reviewer
    task: "asyncio.Task[None]"

    @property
    def has_succeeded(self) -> bool:
        return self.task.done() and not self.task.cancelled() and not self.task.exception()


class Coach:
    """It works on one review at a time."""

    def __init__(self, server: Server, visit: Visit) -> None:
        self._server, self._visit, self._club = server, visit, server.club
        self._run = partial(server.pool.run, timeout=_JOB_SECONDS)
        self._works: dict[tuple[int, int | None], _Work] = {}
        self._catching_up: asyncio.Task[None] | None = None

    @property
    def _account_id(self) -> str:
        return self._visit.player.account_id

    def stop(self) -> None:
        self._stop_catching_up()
        for work in self._works.values():
            work.task.cancel()

    def _stop_catching_up(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()
        self._catching_up = None

    # Reviews

    async def review(self, match: Match, seat: int | None, progress: float) -> Review:
        player, access = self._visit.player, self._server.access
        access.in_replay(player, match).require(Right.REVIEW)
        own = access.seats(player, match)
        if seat is not None and seat not in own:
            access.permissions(player).require(Right.USE_FILES)
            if seat not in range(len(match.seats)):
                raise Refused("that game has no such seat")
        self._stop_catching_up()
        reviewer, task = self._work_on(match, next(iter(own), None) if seat is None else seat)
        if not progress:
            await self._server.pool.compiler.wait_for(
                match.table.game.name, self._tell_of_compiling
            )
        if reviewer.review.progress <= progress or reviewer.review.is_done:
            changed = asyncio.ensure_future(reviewer.changed.wait())
            await asyncio.wait([task, changed], return_when=asyncio.FIRST_COMPLETED)
            changed.cancel()
        if task.cancelled():
            raise Refused("the review was stopped")
        if task.done():
            task.result()
        return replace(reviewer.review, seats=own)

    def _tell_of_compiling(self, percent: int) -> None:
        self._visit.tell(getting_ready(percent))

    def _work_on(self, match: Match, seat: int | None) -> _Work:
        key = _fingerprint(match), seat
        if (work := self._works.get(key)) and not (work.task.done() or work.task.cancelling()):
            return work
        for each in self._works.values():
            each.task.cancel()
        kept = [(other, each) for other, each in self._works.items() if each.has_succeeded]
        self._works = dict(kept[-_REVIEWS_KEPT:])
        if key not in self._works:
            left_out = () if seat is None else match.seats[seat].stand_in_rounds
            reviewer = Reviewer(match.table, seat, self._run, left_out)
            self._works[key] = _Work(reviewer, asyncio.create_task(self._finish(reviewer, match)))
        return self._works[key]

    async def _finish(self, reviewer: Reviewer, match: Match) -> None:
        review = await reviewer.run()
        try:
            result = self._club.results.get(match.id)
            own = result and result.placing_of(self._account_id)
            if (
                result
                and own
                and (own.seat, result.rounds) == (review.seat, match.table.state.round)
            ):
                mistakes = [_mistake_of(match, fork) for fork in review.mistakes]
                self._record(match.id, review.accuracy, mistakes)
        except SaveError as error:
            self._visit.tell(f"This review is not kept in your record: {error}.")

    def _record(self, result_id: str, accuracy: float | None, mistakes: list[Mistake]) -> None:
        now = self._club.clock.unix()
        self._club.reviews.record(self._account_id, result_id, accuracy, mistakes, now)

    def catch_up(self) -> None:
        """Start to review the recent games that have no accuracy yet."""
        if self._catching_up is None or self._catching_up.done():
            self._catching_up = asyncio.create_task(self._review_recent_games())

    async def _review_recent_games(self) -> None:
        saves, reviews = SavedGames(self._server, self._visit.player), self._club.reviews
        with contextlib.suppress(WhompError):  # opening a game's review says what is wrong
            for result_id in [
                key for g in GAMES for key in reviews.unreviewed(self._account_id, g)
            ]:
                result = self._club.results.get(result_id)
                own = result and result.placing_of(self._account_id)
                with contextlib.suppress(Refused, SaveError):  # its save is gone
                    match = await saves.read_result(result_id)
                    if own and match.table.state.over:
                        await asyncio.shield(self._work_on(match, own.seat).task)
                self._record(result_id, None, [])

    # Second tries

    def retry(self, match: Match, step: int) -> RetryRoom:
        game = _fingerprint(match)
        reviews = (work.reviewer.review for key, work in self._works.items() if key[0] == game)
        forks = (fork for each in reviews for fork in (*each.mistakes, each.best) if fork)
        if (fork := next((fork for fork in forks if fork.step == step), None)) is None:
            raise Refused("the review names no turn there")
        return self._room_for(match, _mistake_of(match, fork), is_puzzle=False)

    async def due_puzzle(self, game: str) -> RetryRoom | None:
        """Return a room for one of the player's own mistakes, if it is time for one."""
        reviews, now = self._club.reviews, self._club.clock.unix()
        while mistake := reviews.due_mistake(self._account_id, game, now):
            try:
                match = await SavedGames(self._server, self._visit.player).read_result(
                    mistake.result
                )
                room = self._room_for(match, mistake, is_puzzle=True)
            except WhompError:  # its save is gone
                reviews.retire(self._account_id, mistake)
                continue
            with contextlib.suppress(SaveError):
                reviews.postpone(self._account_id, mistake, now)
            return room
        return None

    def _room_for(self, match: Match, mistake: Mistake, is_puzzle: bool) -> RetryRoom:
        return RetryRoom(match, mistake, is_puzzle, self._visit.player, self._server.services)

    async def judge(self, room: RetryRoom) -> Fork | None:
        if room.table.goes_on:
            raise Refused("finish the turn first")
        fault = await Judge(room.table.game, self._run).fault_in(room.table)
        if room.is_puzzle and not (fault or room.was_helped or room.is_repeated):
            self._club.reviews.retire(self._account_id, room.mistake)
        return fault


def _fingerprint(match: Match) -> int:
    """An id is not enough: a game that was loaded may have ended twice."""
    return hash((match.id, *(step.move for step in match.table.history.steps)))


def _mistake_of(match: Match, fork: Fork) -> Mistake:
    game, state = match.table.game, match.table.position(fork.step)[1]
    better = up_to_chance(game, state, fork.other if fork.cost > 0 else fork.played)
    return Mistake(match.id, fork.step, fork.kind, fork.cost, game.format_position(state), better)
