"""One player's record at one game, from their results."""

from itertools import groupby

from msgspec import Struct

from whomp.saves.club.database import ClubDatabase
from whomp.saves.club.ratings import Against, Ratings, Skill
from whomp.saves.club.results import NOT_DESERTED, SEEN_BY
from whomp.saves.club.reviews import Improvement, Reviews

_COURSE_KEPT = 200
_OWN_RESULTS = "placings JOIN results ON id = result WHERE account = ? AND game = ?"


class Rating(Struct, frozen=True):
    value: float = Skill().rating
    games: int = 0
    course: tuple[float, ...] = ()  # the rating before the latest games, and after each


class PlayerRecord(Struct, frozen=True):
    game: str
    played: int
    won: int
    streak: int  # of wins, up to the last game
    best_streak: int
    against_people: Rating
    against_bots: Rating
    improvement: Improvement


def record_of(database: ClubDatabase, account_id: str, viewer_id: str, game: str) -> PlayerRecord:
    """Return the record as far as the viewer may know it: by public games, and their own."""
    query = f"SELECT won FROM {_OWN_RESULTS} AND {SEEN_BY} AND {NOT_DESERTED} ORDER BY ended"
    wins = [won for (won,) in database.rows(query, account_id, game, viewer_id)]
    is_own = account_id == viewer_id
    runs = [sum(run) for _, run in groupby(wins)]

    def rating(against: Against) -> Rating:
        query = f"""SELECT rating_before, rating_after, {SEEN_BY} FROM {_OWN_RESULTS}
            AND contest = ? AND rating_after IS NOT NULL ORDER BY ended"""
        rows = database.rows(query, viewer_id, account_id, game, against == "people")
        changes = [(before, after) for before, after, is_seen in rows if is_seen]
        course = [before for before, _ in changes[:1]] + [after for _, after in changes]
        skill = Ratings(database).get(account_id, game, against) or Skill()
        return Rating(skill.rating, len(rows), tuple(course[-_COURSE_KEPT:]))

    return PlayerRecord(
        game,
        played=len(wins),
        won=sum(runs),
        streak=runs[-1] if runs else 0,
        best_streak=max(runs, default=0),
        against_people=rating("people"),
        against_bots=rating("bots") if is_own else Rating(),
        improvement=Reviews(database).improvement(account_id, game) if is_own else Improvement(),
    )
