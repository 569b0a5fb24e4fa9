"""Each player's one scored try at each daily deal."""

from datetime import date, timedelta

from msgspec import Struct
from msgspec.structs import astuple

from whomp.saves.club.database import ClubDatabase


class DailyScore(Struct, frozen=True):
    won: bool
    rounds: int
    lead: int  # over the best rival; below 0 for a loss
    words: str  # such as "won in round 9, 27 to 21"
    course: str  # for each round, whether the player led (+), trailed (-) or was level (=)


class DailyTry(Struct, frozen=True):
    name: str  # the player's
    match_id: str
    score: DailyScore | None  # None until the game has a result


class Dailies:
    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def begin(self, account_id: str, game: str, day: str, match_id: str) -> bool:
        """Record the player's try at a deal, unless they have one. Return whether it is new."""
        statement = "INSERT OR IGNORE INTO dailies (account, game, day, match) VALUES (?, ?, ?, ?)"
        with self._db.transaction():
            self._db.change(statement, account_id, game, day, match_id)
            return bool(self._db.value("SELECT changes()"))

    def finish(self, match_id: str, score: DailyScore) -> None:
        statement = """UPDATE dailies SET won = ?, rounds = ?, lead = ?, words = ?, course = ?
            WHERE match = ? AND won IS NULL"""
        self._db.change(statement, *astuple(score), match_id)

    def try_of(self, account_id: str, game: str, day: str) -> DailyTry | None:
        return next(iter(self._where("account = ?", game, day, account_id)), None)

    def ranking(self, game: str, day: str) -> list[DailyTry]:
        """Return the finished tries: winners by speed, then the others by how near they came."""
        order = "won DESC, rounds * won, lead DESC, name"
        return self._where(f"won IS NOT NULL AND NOT banned ORDER BY {order}", game, day)

    def _where(self, condition: str, *values: str) -> list[DailyTry]:
        query = f"""SELECT name, match, won, rounds, lead, words, course FROM dailies
            JOIN accounts ON id = account WHERE game = ? AND day = ? AND {condition}"""
        return [
            DailyTry(name, match_id, None if won is None else DailyScore(bool(won), *rest))
            for name, match_id, won, *rest in self._db.rows(query, *values)
        ]

    def days_in_a_row(self, account_id: str, today: date) -> int:
        """Count the days played in a row, up to today or, if that is unplayed, yesterday."""
        query = "SELECT DISTINCT day FROM dailies WHERE account = ? AND won IS NOT NULL"
        played = {date.fromisoformat(day) for (day,) in self._db.rows(query, account_id)}
        day, count = today if today in played else today - timedelta(1), 0
        while day - timedelta(count) in played:
            count += 1
        return count
