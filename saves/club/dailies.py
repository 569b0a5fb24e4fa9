"""Each player's one scored try at each daily deal."""

from datetime import date, timedelta

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from whomp.saves.club.database import ClubDatabase


class DailyScore(Struct, frozen=True):
    won: bool
    rounds: int
    lead: int  # over the best rival; below 0 for a loss
    words: str  # such as "won in round 9, 27 to 21"
    course: str  # for each round, whether the player led (+), trailed (-) or was level (=)
    quit: bool

    @property
    def merit(self) -> tuple[int, ...]:
        """The higher the better: a quick win, then a long resistance, and last a resignation."""
        return self.won, not self.quit, -self.rounds if self.won else self.rounds, self.lead


class DailyTry(Struct, frozen=True):
    name: str  # the player's
    match_id: str
    score: DailyScore | None  # None until the game has a result


def _score(row: list[object]) -> DailyScore:
    columns = dict(zip(DailyScore.__struct_fields__, row, strict=True))
    return msgspec.convert(columns, DailyScore, strict=False)  # SQLite keeps a bool as 0 or 1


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
        statement = """UPDATE dailies SET won = ?, rounds = ?, lead = ?, words = ?, course = ?,
            quit = ? WHERE match = ? AND won IS NULL"""
        self._db.change(statement, *astuple(score), match_id)

    def try_of(self, account_id: str, game: str, day: str) -> DailyTry | None:
        return next(iter(self._where("account = ?", game, day, account_id)), None)

    def ranking(self, game: str, day: str) -> list[tuple[int, DailyTry]]:
        """Return the finished tries with their places, the best first. Equal ones share a place."""
        tries = self._where("NOT banned ORDER BY name", game, day)
        scored = [(each.score.merit, each) for each in tries if each.score]
        scored.sort(key=lambda pair: pair[0], reverse=True)
        places: dict[tuple[int, ...], int] = {}
        return [(places.setdefault(merit, n), each) for n, (merit, each) in enumerate(scored, 1)]

    def _where(self, condition: str, *values: str) -> list[DailyTry]:
        query = f"""SELECT name, match, won, rounds, lead, words, course, quit FROM dailies
            JOIN accounts ON id = account WHERE game = ? AND day = ? AND {condition}"""
        return [
            DailyTry(name, match_id, None if row[0] is None else _score(row))
            for name, match_id, *row in self._db.rows(query, *values)
        ]

    def days_in_a_row(self, account_id: str, today: date) -> int:
        """Count the days played in a row, up to today or, if that is unplayed, yesterday."""
        query = "SELECT DISTINCT day FROM dailies WHERE account = ? AND won IS NOT NULL"
        played = {date.fromisoformat(day) for (day,) in self._db.rows(query, account_id)}
        day, count = today if today in played else today - timedelta(1), 0
        while day - timedelta(count) in played:
            count += 1
        return count
