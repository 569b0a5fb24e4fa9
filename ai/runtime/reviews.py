"""Sharing out a review among the bots' processes."""

import asyncio
from collections.abc import Awaitable, Callable, Container, Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from whomp.ai.coach.judging import LEAST_COST, Candidate, TurnSurvey, Weighing
from whomp.ai.runtime.jobs import Chart, Job, Outcome, SurveyTurn, WeighCandidate, pack_game
from whomp.core.errors import WhompError
from whomp.core.game import Game, State
from whomp.core.packing import pack_state
from whomp.core.practice.retry import RetryTable
from whomp.core.practice.review import MOST_MISTAKES, Fork, Review, accuracy_of
from whomp.core.practice.turns import PlayedTurn, turns_of
from whomp.core.table import Table

Run = Callable[[Job], Awaitable[Outcome]]

_AT_ONCE = 2  # jobs, so that a host's games are not held up
_CHARTED_AT_ONCE = 200  # turns
_MOST_LOSSES, _MOST_GAINS = 8, 2
_PROGRESS_CHARTED, _PROGRESS_SURVEYED = 0.05, 0.4


class Judge:
    """Asks the Hard bot about turns of one game. Raises `WhompError` if it fails."""

    def __init__(self, game: Game[State], run: Run) -> None:
        self._setup, self._run = pack_game(game), run

    async def _outcome(self, job: Job) -> Outcome:
        if (outcome := await self._run(job)).error:
            raise WhompError(f"no review: {outcome.error}")
        return outcome

    def _job(self, turn: PlayedTurn) -> SurveyTurn:
        return SurveyTurn(self._setup, pack_state(turn.start), turn.moves)

    async def chart(self, turns: Sequence[PlayedTurn]) -> Sequence[Sequence[float]]:
        states = [pack_state(turn.start) for turn in turns]
        return (await self._outcome(Chart(self._setup, states))).chances

    async def survey(self, turn: PlayedTurn) -> TurnSurvey:
        found = (await self._outcome(self._job(turn))).survey
        assert found
        return found

    async def weigh(self, turn: PlayedTurn, candidate: Candidate, sign: int = 1) -> Weighing:
        found = (await self._outcome(WeighCandidate(self._job(turn), candidate, sign))).verdict
        assert found
        fork = found.fork and replace(found.fork, step=turn.step + found.fork.step)
        return replace(found, fork=fork)

    async def fault_in(self, retry: RetryTable) -> Fork | None:
        """Return a mistake in a second try, if it still has one."""
        turn = retry.turn
        if fork := (await self.weigh(turn, Candidate(0, 0.0, retry.better))).fork:
            return fork
        candidate = (await self.survey(turn)).worst
        return (await self.weigh(turn, candidate)).fork if candidate and candidate.at else None


class Reviewer:
    """Reviews a finished game for one seat. `review` grows while it runs."""

    def __init__(
        self, table: Table[State], seat: int | None, run: Run, rounds_left_out: Container[int] = ()
    ) -> None:
        self.review, self.changed = Review(seat), asyncio.Event()
        self.losses: dict[int, float] = {}  # of each own turn, by the step at which it starts
        self._table, self._judge, self._left_out = table, Judge(table.game, run), rounds_left_out
        self._surveys: dict[int, TurnSurvey] = {}
        self._mistakes: list[Fork] = []

    async def run(self) -> Review:
        turns = await asyncio.to_thread(turns_of, self._table)
        await self._chart([turn for turn in turns if turn.start.round])
        own = [
            turn
            for turn in turns
            if turn.start.turn == self.review.seat
            and turn.start.round not in self._left_out
            and len(turn.moves) > (turn.start.actor != turn.start.turn)  # more than its dice
        ]
        await self._share_out([partial(self._survey, turn) for turn in own], _PROGRESS_SURVEYED)
        await self._share_out(self._long_looks(own), 0.99)
        marks = [(self._surveys[turn.step].chance, self.losses[turn.step]) for turn in own]
        has_played = any(turn.start.round for turn in own)
        self._update(progress=1.0, accuracy=accuracy_of(marks) if has_played else None)
        return self.review

    def _update(self, **changes: object) -> None:
        self.review = replace(self.review, **changes)
        self.changed.set()
        self.changed = asyncio.Event()

    async def _share_out(self, tasks: Sequence[Callable[[], Awaitable[None]]], goal: float) -> None:
        waiting, step = iter(tasks), (goal - self.review.progress) / max(1, len(tasks))

        async def work() -> None:
            for task in waiting:
                await task()
                self._update(progress=self.review.progress + step)

        workers = [asyncio.ensure_future(work()) for _ in range(_AT_ONCE)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()

    async def _chart(self, turns: list[PlayedTurn]) -> None:
        chances: list[Sequence[float]] = []
        for first in range(0, len(turns), _CHARTED_AT_ONCE):
            chances += await self._judge.chart(turns[first : first + _CHARTED_AT_ONCE])
        starts = [turn.step for turn in turns]
        self._update(progress=_PROGRESS_CHARTED, starts=starts, chances=chances)

    async def _survey(self, turn: PlayedTurn) -> None:
        found = self._surveys[turn.step] = await self._judge.survey(turn)
        self.losses[turn.step] = found.loss

    def _long_looks(self, own: list[PlayedTurn]) -> list[Callable[[], Awaitable[None]]]:
        def greatest(
            found: Iterable[Candidate | None], most: int
        ) -> list[tuple[PlayedTurn, Candidate]]:
            pairs = [
                (turn, candidate) for turn, candidate in zip(own, found, strict=True) if candidate
            ]
            return sorted(pairs, key=lambda pair: -pair[1].gap)[:most]

        surveys = [self._surveys[turn.step] for turn in own]
        losses = greatest((each.worst for each in surveys), _MOST_LOSSES)
        gains = greatest((each.best for each in surveys), _MOST_GAINS)
        return [
            *(partial(self._confirm_mistake, *pair) for pair in losses),
            *(partial(self._confirm_best_turn, *pair) for pair in gains),
        ]

    async def _confirm_mistake(self, turn: PlayedTurn, candidate: Candidate) -> None:
        verdict = await self._judge.weigh(turn, candidate)
        if verdict.fork:
            self.losses[turn.step] = max(self.losses[turn.step], verdict.cost)
            self._mistakes.append(verdict.fork)
            self._update(mistakes=_worst_of(self._mistakes))
        else:
            self.losses[turn.step] = min(self.losses[turn.step], LEAST_COST)

    async def _confirm_best_turn(self, turn: PlayedTurn, candidate: Candidate) -> None:
        if fork := (await self._judge.weigh(turn, candidate, sign=-1)).fork:
            forks = filter(None, (self.review.best, fork))
            self._update(best=min(forks, key=lambda each: each.cost))


def _worst_of(mistakes: list[Fork]) -> list[Fork]:
    """Set-up counts as one turn."""
    by_round = {each.round: each for each in sorted(mistakes, key=lambda each: each.cost)}
    return sorted(by_round.values(), key=lambda each: -each.cost)[:MOST_MISTAKES]
