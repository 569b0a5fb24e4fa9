"""Ratings, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from whomp.saves.club.database import ClubDatabase

PROVISIONAL_GAMES = 5  # a rating from fewer is marked as unsure
_POINTS_PER_MU = 30  # so that a gap means about what Elo's does


class Skill(NamedTuple):
    mu: float = 25
    sigma: float = 25 / 3

    @classmethod
    def fixed(cls, rating: float) -> Self:
        """Of a bot or a puzzle."""
        return cls(25 + (rating - 1500) / _POINTS_PER_MU, 1)

    @property
    def rating(self) -> float:
        """As people see it."""
        return 1500 + _POINTS_PER_MU * (self.mu - 25)

    @property
    def modest_rating(self) -> float:
        """Lower by as much as it is unsure: a newcomer is better matched too low than too high."""
        return self.rating - _POINTS_PER_MU * self.sigma


def after_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """The lower the place, the better. Equal places are a tie."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=list(map(float, places)))
    return [Skill(player.mu, player.sigma) for (player,) in rated]


def rating_change(before: float, after: float) -> str:
    """Such as `1579 (+79)`."""
    return f"{round(after)} ({round(after) - round(before):+})"


class Ratings:
    """Each account's skill at each game, and at each game's puzzles."""

    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def get(self, account_id: str, at: str) -> Skill | None:
        query = "SELECT mu, sigma FROM ratings WHERE account = ? AND game = ?"
        return next((Skill(*row) for row in self._db.rows(query, account_id, at)), None)

    def put(self, account_id: str, at: str, skill: Skill) -> None:
        """Does nothing for a bot, or a guest who has expired."""
        statement = "INSERT OR REPLACE INTO ratings SELECT id, ?, ?, ? FROM accounts WHERE id = ?"
        self._db.change(statement, at, *skill, account_id)
