"""Tournaments between bots: rotated seats, paired seeds, all cores."""

import asyncio
from collections.abc import Generator, Hashable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import count

from whomp.ai.runtime.jobs import Outcome, Prepare, needs_own_process, pack_game
from whomp.ai.runtime.pool import BotPool, usable_cores
from whomp.ai.runtime.turns import TurnLoop
from whomp.ai.runtime.worker import LOAD_SECONDS
from whomp.core.errors import SetupError
from whomp.core.game import Game, State
from whomp.core.table import Table

ROUND_CAP = 100


@dataclass
class GameResult:
    """One game. `seats[i]` is where entrant i sat; the other lists are by entrant too."""

    number: int
    table: Table[State]
    seats: list[int]
    errors: list[list[str]]
    turn_seconds: list[list[float]]


@dataclass(frozen=True)
class Arena:
    """A tournament. Each seed is played with every entrant in every seat, so deals are even."""

    game: Game[State]
    bots: Sequence[str]
    think: float
    seed: int
    simulations: int | None = None
    round_cap: int = ROUND_CAP

    @property
    def seatings(self) -> int:
        """How many different tables the rotation makes. Equal bots would only repeat a game."""
        bots = list(self.bots)
        return next(n for n in count(1) if [bots[seat] for seat in self.seats(n)] == bots)

    def seats(self, number: int) -> list[int]:
        """Where each entrant sits in that game. Partners stay together, and move as a team."""
        seats: dict[int, int] = {}
        for team in self.game.teams:
            alike = [other for other in self.game.teams if len(other) == len(team)]
            seats |= dict(zip(team, alike[(alike.index(team) + number) % len(alike)], strict=True))
        return [seats[entrant] for entrant in range(len(self.bots))]

    def play(self, games: int, jobs: int | None = None) -> Generator[GameResult, None, None]:
        """Yield the games as they finish. Closing the iterator stops every bot at once."""
        lanes, numbers = min(games, jobs or usable_cores()), iter(range(games))
        pool, results = BotPool(lanes), asyncio.Queue[GameResult | Exception]()
        with asyncio.Runner() as runner, closing(pool):
            plays = (self._play_lane(lane, numbers, pool, results) for lane in range(lanes))
            _running = [runner.get_loop().create_task(play) for play in plays]
            for _ in range(games):
                result = runner.run(results.get())
                if isinstance(result, Exception):
                    raise result
                yield result

    async def _play_lane(
        self,
        lane: int,
        numbers: Iterator[int],
        pool: BotPool,
        results: asyncio.Queue[GameResult | Exception],
    ) -> None:
        """Play one game after another, with the same processes for users' own bots."""
        try:
            for entrant, bot in enumerate(self.bots):
                loading = Prepare(pack_game(self.game), bot)
                if needs_own_process(loading) and (
                    error := (await pool.run(loading, LOAD_SECONDS, (lane, entrant))).error
                ):
                    raise SetupError(f"the bot {bot} cannot be loaded: {error}")
            for number in numbers:
                turns = _ArenaTurns(self, number, lane, pool)
                await turns.run()
                results.put_nowait(turns.result())
        except Exception as error:
            results.put_nowait(error)


class _ArenaTurns(TurnLoop):
    def __init__(self, arena: Arena, number: int, lane: int, pool: BotPool) -> None:
        table = Table(arena.game, arena.seed + number // arena.seatings)
        super().__init__(table, pool, arena.think, arena.simulations)
        self._arena, self._number, self._lane = arena, number, lane
        self._seats = arena.seats(number)
        self._errors: list[list[str]] = [[] for _ in arena.bots]

    async def bot_for(self, seat: int) -> str | None:
        if self.table.state.round > self._arena.round_cap:
            return None
        return self._arena.bots[self._seats.index(seat)]

    def process_key(self, seat: int) -> Hashable:
        return self._lane, self._seats.index(seat)

    def on_bot_failed(self, seat: int, bot: str, outcome: Outcome) -> None:
        self._errors[self._seats.index(seat)].append(outcome.error)

    def result(self) -> GameResult:
        seconds = [self.clocks[seat].turn_seconds for seat in self._seats]
        return GameResult(self._number, self.table, self._seats, self._errors, seconds)
