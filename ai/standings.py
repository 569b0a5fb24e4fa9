"""The results of an arena's games, added up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, sqrt
from statistics import median

from msgspec import Struct

from whomp.ai.arena import GameResult
from whomp.core.practice.review import of_teams, shares

_Z = 1.959964  # 95%
_PERCENTILES = 5, 25, 50, 75, 95


class SeatReport(Struct, frozen=True):
    bot: str
    wins: float
    rate: float
    low: float
    high: float
    errors: int
    slowest_turn_s: float
    p99_turn_s: float


class PlaceReport(Struct, frozen=True):
    place: int  # in the order of play, from 1
    wins: float
    rate: float
    low: float
    high: float


class Report(Struct, frozen=True):
    """The results of an arena. Its fields are those of `whomp arena --json`."""

    games: int
    unfinished: int
    median_rounds: float
    longest_rounds: int
    seats: list[SeatReport]
    round_cap: int
    seed: int
    round_percentiles: dict[str, int]
    places: list[PlaceReport]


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


def percentile(values: Sequence[int], rank: int) -> int:
    """Return the least of `values` that is at or above `rank` percent of them."""
    return sorted(values)[ceil(len(values) * rank / 100) - 1]


class Totals:
    """The running totals of an arena. A shared win is split; an unfinished game is nobody's."""

    def __init__(self, bots: Sequence[str]) -> None:
        self.scores = [Score(bot) for bot in bots]
        self.rounds: list[int] = []
        self.unfinished = 0
        self.wins_by_place = [0.0] * len(bots)

    def add(self, result: GameResult) -> None:
        state = result.table.state
        self.rounds.append(state.round if state.over else state.round - 1)
        if not state.over:
            self.unfinished += 1
        wins = of_teams(result.table.game, shares(state, len(self.scores)))
        for seat in state.winners:
            self.wins_by_place[state.order.index(seat)] += wins[seat]
        for entrant, score in enumerate(self.scores):
            score.wins += wins[result.seats[entrant]]
            score.errors += result.errors[entrant]
            score.turn_seconds += result.turn_seconds[entrant]

    @property
    def games(self) -> int:
        return len(self.rounds)

    def report(self, round_cap: int, seed: int) -> Report:
        lengths = median(self.rounds or [0]), max(self.rounds, default=0)
        seats = [_seat_report(score, self.games) for score in self.scores]
        spread = {str(rank): percentile(self.rounds or [0], rank) for rank in _PERCENTILES}
        places = [
            PlaceReport(place, wins, wins / max(self.games, 1), *interval(wins, self.games))
            for place, wins in enumerate(self.wins_by_place, 1)
        ]
        return Report(self.games, self.unfinished, *lengths, seats, round_cap, seed, spread, places)


def _seat_report(score: Score, games: int) -> SeatReport:
    rate, turns = score.wins / games if games else 0.0, sorted(score.turn_seconds) or [0.0]
    times = turns[-1], turns[len(turns) * 99 // 100]
    low, high = interval(score.wins, games)
    return SeatReport(score.bot, score.wins, rate, low, high, len(score.errors), *times)
