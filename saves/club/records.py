"""One player's record at one game, from their results."""

from itertools import groupby

from msgspec import Struct

from whomp.saves.club.database import ClubDatabase
from whomp.saves.club.ratings import Ratings, Skill

_COURSE_KEPT = 200


class Record(Struct, frozen=True):
    game: str
    played: int
    won: int
    streak: int  # of wins, up to the last game
    best_streak: int
    rated: int  # how many of the games were rated
    rating: float
    course: tuple[float, ...]  # the rating before the latest rated games, and after each


def record_of(database: ClubDatabase, account_id: str, game: str) -> Record:
    query = """SELECT won, rating_before, rating_after FROM placings JOIN results ON id = result
        WHERE account = ? AND game = ? ORDER BY ended"""
    rows = database.rows(query, account_id, game)
    runs = [sum(run) for _, run in groupby(won for won, _, _ in rows)]
    changes = [(before, after) for _, before, after in rows if after is not None]
    course = [before for before, _ in changes[:1]] + [after for _, after in changes]
    return Record(
        game,
        played=len(rows),
        won=sum(runs),
        streak=runs[-1] if runs else 0,
        best_streak=max(runs, default=0),
        rated=len(changes),
        rating=(Ratings(database).get(account_id, game) or Skill()).rating,
        course=tuple(course[-_COURSE_KEPT:]),
    )
