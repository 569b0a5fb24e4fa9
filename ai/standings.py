"""The results of an arena's games, added up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import median

from msgspec import Struct

from whomp.ai.arena import GameResult

_Z = 1.959964  # 95%


class SeatReport(Struct, frozen=True):
    bot: str
    wins: float
    rate: float
    low: float
    high: float
    errors: int
    slowest_turn_s: float
    p99_turn_s: float


class Report(Struct, frozen=True):
    """Its fields are those of `whomp arena --json`."""

    games: int
    unfinished: int
    median_rounds: float
    longest_rounds: int
    seats: list[SeatReport]
    round_cap: int
    seed: int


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

    def add(self, result: GameResult) -> None:
        state = result.table.state
        self.rounds.append(state.round if state.over else state.round - 1)
        if not state.over:
            self.unfinished += 1
        for entrant, score in enumerate(self.scores):
            if result.seats[entrant] in state.winners:
                score.wins += 1 / len(state.winners)
            score.errors += result.errors[entrant]
            score.turn_seconds += result.turn_seconds[entrant]

    @property
    def games(self) -> int:
        return len(self.rounds)

    def report(self, round_cap: int, seed: int) -> Report:
        lengths = median(self.rounds or [0]), max(self.rounds, default=0)
        seats = [_seat_report(score, self.games) for score in self.scores]
        return Report(self.games, self.unfinished, *lengths, seats, round_cap, seed)


def _seat_report(score: Score, games: int) -> SeatReport:
    rate, turns = score.wins / games if games else 0.0, sorted(score.turn_seconds) or [0.0]
    times = turns[-1], turns[len(turns) * 99 // 100]
    low, high = interval(score.wins, games)
    return SeatReport(score.bot, score.wins, rate, low, high, len(score.errors), *times)
