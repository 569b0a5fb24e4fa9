"""A judgement of one played turn, as the bots make it and the screens show it."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from whomp.core.game import Game, State

_TURNING_POINTS, _SWING = 3, 0.05


class TurnReview(Struct):
    """What one turn's choices and dice did to the mover's chance of winning.

    The changes are measured against the bot's own play.
    """

    chances: list[float]  # of each seat's team, as the turn began
    judged: bool = False
    choices: float = 0.0
    dice: float = 0.0
    worst_at: int = 0  # the move, counted from the start of the turn, where most was given away
    instead: tuple[str, ...] = ()  # the bot's moves from there


def shares(state: State, players: int) -> list[float]:
    """A finished game's reward for each seat."""
    return [1 / len(state.winners) if seat in state.winners else 0.0 for seat in range(players)]


def of_teams(game: Game[State], by_seat: Sequence[float]) -> list[float]:
    """Give each seat its whole team's chance, where partners have shared it."""
    return [chance * len(game.team_of[seat]) for seat, chance in enumerate(by_seat)]


def turning_points(chances: list[list[float]]) -> list[tuple[int, int]]:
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
