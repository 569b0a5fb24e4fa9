"""Ratings, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

from whomp.saves.club.database import ClubDatabase

PROVISIONAL_GAMES = 5  # a rating from fewer is marked as unsure
_POINTS_PER_MU = 30  # so that a gap means about what Elo's does
Against = Literal["people", "bots", "puzzles"]  # a player has a rating against each, at each game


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


def after_game(skills: Sequence[Skill], places: Sequence[int], last: int = 0) -> list[Skill]:
    """As `after_team_game`, where each plays alone."""
    return [skill for (skill,) in after_team_game([[skill] for skill in skills], places, last)]


def after_team_game(
    teams: Sequence[Sequence[Skill]], places: Sequence[int], last: int = 0
) -> list[list[Skill]]:
    """Return the skills after a game. A lower place is better, and equal places are a tie.

    Nobody gains who is in the `last` place, by default the worst of `places`, unless all came
    first. The model alone would reward a tie for last with a stronger player.
    """
    from openskill.models import PlackettLuce

    model, last = PlackettLuce(), last or max(places)
    before = [[model.rating(*skill) for skill in team] for team in teams]
    after = model.rate(before, ranks=list(map(float, places)))
    return [
        [
            Skill(min(new.mu, old.mu) if place == last > 1 else new.mu, new.sigma)
            for old, new in zip(team, rated, strict=True)
        ]
        for team, rated, place in zip(teams, after, places, strict=True)
    ]


def rating_change(before: float, after: float) -> str:
    """Format a new rating with its change, such as `1579 (+79)`."""
    return f"{round(after)} ({round(after) - round(before):+})"


def _key(game: str, against: Against) -> str:
    return game if against == "people" else f"{game} {against}"


class Ratings:
    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def get(self, account_id: str, game: str, against: Against) -> Skill | None:
        query = "SELECT mu, sigma FROM ratings WHERE account = ? AND game = ?"
        rows = self._db.rows(query, account_id, _key(game, against))
        return Skill(*rows[0]) if rows else None

    def put(self, account_id: str, game: str, against: Against, skill: Skill) -> None:
        """Store an account's skill. Does nothing for an account that has been deleted."""
        statement = "INSERT OR REPLACE INTO ratings SELECT id, ?, ?, ? FROM accounts WHERE id = ?"
        self._db.change(statement, _key(game, against), *skill, account_id)
