"""Ratings, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

PROVISIONAL_GAMES = 5  # a rating from fewer is marked as unsure


class Skill(NamedTuple):
    mu: float = 25
    sigma: float = 25 / 3

    @property
    def rating(self) -> float:
        """As people see it: from 1500, and scaled so that a gap means about what Elo's does."""
        return 1500 + 30 * (self.mu - 25)


def after_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """The lower the place, the better. Equal places are a tie."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=list(map(float, places)))
    return [Skill(player.mu, player.sigma) for (player,) in rated]
