"""Tournaments between bots: rotated seats, paired seeds, all cores."""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from math import sqrt
from statistics import median

from whomp.ai.clock import TurnClock, stand_in_move
from whomp.ai.cores import usable_cores
from whomp.ai.jobs import Job, Outcome, Prepare, needs_own_process, pack_game
from whomp.ai.worker import LOAD_SECONDS, Worker
from whomp.core.errors import SetupError
from whomp.core.game import AnyGame
from whomp.core.table import Table

ROUND_CAP = 100
_Z = 1.959964  # 95%


@dataclass
class Bout:
    """One game. `seats[i]` is where entrant i sat; the other lists are by entrant too."""

    number: int
    table: Table
    seats: list[int]
    errors: list[list[str]]
    turn_seconds: list[list[float]]


@dataclass
class Score:
    bot: str
    wins: float = 0.0
    errors: list[str] = field(default_factory=list)
    turn_seconds: list[float] = field(default_factory=list)


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    if not games:
        return 0.0, 1.0
    rate, pad = wins / games, _Z**2 / games
    half = _Z * sqrt(rate * (1 - rate) / games + pad / (4 * games))
    return max(0.0, (rate + pad / 2 - half) / (1 + pad)), min(
        1.0, (rate + pad / 2 + half) / (1 + pad)
    )


class Standings:
    """A shared win is split evenly; an unfinished game is nobody's."""

    def __init__(self, bots: Sequence[str]) -> None:
        self.scores = [Score(bot) for bot in bots]
        self.rounds: list[int] = []
        self.unfinished = 0

    def add(self, bout: Bout) -> None:
        state = bout.table.state
        self.rounds.append(state.round - (not state.over))
        self.unfinished += not state.over
        for entrant, score in enumerate(self.scores):
            if bout.seats[entrant] in state.winners:
                score.wins += 1 / len(state.winners)
            score.errors += bout.errors[entrant]
            score.turn_seconds += bout.turn_seconds[entrant]

    @property
    def games(self) -> int:
        return len(self.rounds)

    @property
    def median_rounds(self) -> float:
        return median(self.rounds) if self.rounds else 0


class _Stopped(Exception):
    pass


class Arena:
    """Each seed is played once with every entrant in every seat, so all meet the same deals."""

    def __init__(
        self,
        game: AnyGame,
        bots: Sequence[str],
        *,
        think: float,
        seed: int,
        simulations: int | None = None,
        round_cap: int = ROUND_CAP,
    ) -> None:
        self._game, self._bots, self._seed = game, bots, seed
        self._think, self._simulations, self._round_cap = think, simulations, round_cap
        self._workers: dict[tuple[int, int], Worker] = {}
        self._lock = threading.Lock()
        self._stopped = False

    def play(self, games: int, jobs: int | None = None) -> Generator[Bout, None, None]:
        """Games as they finish. Closing the iterator stops every bot at once."""
        # The threads only wait: each has its bots think in processes of its own.
        with ThreadPoolExecutor(jobs or usable_cores()) as pool:
            try:
                for done in as_completed(pool.submit(self._bout, n) for n in range(games)):
                    yield done.result()
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
                with self._lock:
                    self._stopped = True
                    for worker in self._workers.values():
                        worker.stop()

    def _run(self, entrant: int, job: Job, timeout: float) -> Outcome:
        key = threading.get_ident(), entrant if needs_own_process(job) else -1
        with self._lock:
            if self._stopped:
                raise _Stopped
            worker = self._workers.setdefault(key, Worker())
        return worker.run(job, timeout)

    def _bout(self, number: int) -> Bout:
        game, count = self._game, len(self._bots)
        for entrant, bot in enumerate(self._bots):
            loading = Prepare(pack_game(game), bot)
            error = self._run(entrant, loading, LOAD_SECONDS).error
            if error and needs_own_process(loading):
                raise SetupError(f"the bot {bot} cannot be loaded: {error}")
        table = Table(game, self._seed + number // count)
        seats = [(entrant + number) % count for entrant in range(count)]
        clocks = [TurnClock(self._think, self._simulations) for _ in seats]
        errors: list[list[str]] = [[] for _ in seats]
        while not table.state.over and table.state.round <= self._round_cap:
            if table.play_automatic({}):
                continue
            seat = table.state.actor
            entrant = seats.index(seat)
            clock = clocks[entrant]
            job = clock.job(table, self._bots[entrant])
            outcome = self._run(entrant, job, clock.patience)
            clock.charge(outcome)
            if outcome.error:
                errors[entrant].append(outcome.error)
            table.play(seat, stand_in_move(table, job) if outcome.error else outcome.move)
        return Bout(number, table, seats, errors, [clock.turn_seconds for clock in clocks])
