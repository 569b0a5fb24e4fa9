"""The review of a game, as the bots make it and the screens show it."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import Literal

from msgspec import Struct

from whomp.core.game import Game, State

MOST_MISTAKES = 3
_TURNING_POINTS, _SWING = 3, 0.05
_HALVING_LOSS = 0.08  # a turn that gives away this much of the chance of winning is 50% accurate

Moves = tuple[str, ...]  # in notation
# What may follow a turn. A prize is a capital or a claim, and a gauge is a game's own measure.
Sequel = Literal["win", "defeat", "prize", "next prize", "rival's prize", "lost army", "gauge"]


class Consequence(Struct, frozen=True):
    """What differs most between two lines: how often it happened, or else a gauge's mean."""

    sequel: Sequel
    as_played: float
    otherwise: float
    side: int | None = None  # who wins or takes the prize, if it is usually the same
    land: int | None = None  # the prize, or where the army stood, likewise
    gauge: str = ""
    is_certain: bool = False  # whether it follows in the turn itself, with no dice


class Fork(Struct, frozen=True):
    """A turn as it was played and another way to play it, from the point where they part.

    Both run to the end of the turn. The other way has dice of middling luck.
    """

    step: int  # of the game
    round: int
    seat: int
    played: Moves
    other: Moves
    chance_as_played: float
    chance_otherwise: float
    consequence: Consequence

    @property
    def cost(self) -> float:
        """The chance of winning that was given away; less than 0 if the turn was the better."""
        return self.chance_otherwise - self.chance_as_played

    @property
    def kind(self) -> str:
        return (self.consequence.gauge or self.consequence.sequel) if self.round else "set-up"


class Review(Struct, frozen=True):
    """A review for one seat, or with none only the chart, as far as it has come."""

    seat: int | None
    seats: Sequence[int] = ()  # all that are the player's own
    progress: float = 0.0  # from 0 to 1
    starts: Sequence[int] = ()  # the step at which each turn starts
    chances: Sequence[Sequence[float]] = ()  # of each seat's team, as each turn starts
    mistakes: Sequence[Fork] = ()  # the worst first
    best: Fork | None = None  # the turn that most outdid the Easy bot's
    accuracy: float | None = None  # from 0 to 100, once it is done and if the seat had a turn

    @property
    def is_done(self) -> bool:
        return self.progress == 1


def accuracy_of(turns: Sequence[tuple[float, float]]) -> float:
    """The accuracy of some turns, from the chance of winning before each and what it lost.

    A turn counts for less the more the game was decided, since little can then be lost.
    """
    weights = [0.02 + chance * (1 - chance) for chance, _ in turns]
    marks = [100 * 0.5 ** (max(0, loss) / _HALVING_LOSS) for _, loss in turns]
    return fmean(marks, weights)


def shares(state: State, players: int) -> list[float]:
    """A finished game's reward for each seat."""
    return [1 / len(state.winners) if seat in state.winners else 0.0 for seat in range(players)]


def of_teams(game: Game[State], by_seat: Sequence[float]) -> list[float]:
    """Give each seat its whole team's chance, where partners have shared it."""
    return [chance * len(game.team_of[seat]) for seat, chance in enumerate(by_seat)]


def turning_points(chances: Sequence[Sequence[float]]) -> list[tuple[int, int]]:
    """Return (turn, seat that gained) for the few turns that changed the chances most.

    `chances` holds each seat's chance of winning before each turn.
    """
    gains = [
        max((after[seat] - before[seat], turn, seat) for seat in range(len(before)))
        for turn, (before, after) in enumerate(pairwise(chances))
    ]
    biggest = sorted(gains)[-_TURNING_POINTS:]
    clear = [swing for swing in biggest if swing[0] >= _SWING] or biggest[-1:]
    return sorted((turn, seat) for _, turn, seat in clear)


class Suggestion(Struct, frozen=True):
    """A hint."""

    moves: tuple[str, ...] = ()  # in notation: the one to make, and those that are to follow it
    is_stopgap: bool = False  # whether it is the Normal bot's, as Hard is still being compiled

    @property
    def remark(self) -> str:
        stopgap = "This hint is the Normal bot's: the Hard bot is still getting ready."
        return stopgap if self.is_stopgap else ""
