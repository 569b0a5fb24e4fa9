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
        """Return the skill of a bot or a puzzle, whose `rating` is known."""
        return cls(25 + (rating - 1500) / _POINTS_PER_MU, 1)

    @property
    def rating(self) -> float:
        """The skill on the scale that players see, which is like Elo's."""
        return 1500 + _POINTS_PER_MU * (self.mu - 25)

    @property
    def modest_rating(self) -> float:
        """The rating less its uncertainty: a newcomer is better matched too low than too high."""
        return self.rating - _POINTS_PER_MU * self.sigma


def after_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Return the skills after a game. A lower place is better, and equal places are a tie."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=list(map(float, places)))
    return [Skill(player.mu, player.sigma) for (player,) in rated]


def rating_change(before: float, after: float) -> str:
    """Format a new rating with its change, such as `1579 (+79)`."""
    return f"{round(after)} ({round(after) - round(before):+})"


class Ratings:
    """Each account's skill at each game, and at each game's puzzles."""

    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def get(self, account_id: str, at: str) -> Skill | None:
        query = "SELECT mu, sigma FROM ratings WHERE account = ? AND game = ?"
        return next((Skill(*row) for row in self._db.rows(query, account_id, at)), None)

    def put(self, account_id: str, at: str, skill: Skill) -> None:
        """Store an account's skill. Does nothing for a bot, or a guest who has expired."""
        statement = "INSERT OR REPLACE INTO ratings SELECT id, ?, ?, ? FROM accounts WHERE id = ?"
        self._db.change(statement, at, *skill, account_id)
