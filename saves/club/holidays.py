"""When each player is away from their slow games. All moments are in the server's running time."""

from whomp.core.text import DAY
from whomp.saves.club.database import ClubDatabase

YEAR = 365 * DAY


class Holidays:
    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def seconds_after(self, account_id: str, moment: float) -> float:
        """How much of the player's holidays lies after `moment`, with what is yet to come."""
        query = "SELECT start, until FROM holidays WHERE account = ? AND until > ? ORDER BY start"
        total = 0.0
        for start, until in self._db.rows(query, account_id, moment):
            total += max(0, until - max(start, moment))  # those of linked accounts may overlap
            moment = max(moment, until)
        return total

    def away_until(self, account_id: str, now: float) -> float | None:
        query = "SELECT max(until) FROM holidays WHERE account = ? AND until > ?"
        until: float | None = self._db.value(query, account_id, now)
        return until

    def set_return(self, account_id: str, now: float, until: float) -> None:
        """End any holiday now, and begin one that lasts `until` then, if that is later."""
        with self._db.transaction():
            self._db.change(
                "UPDATE holidays SET until = min(until, ?2) WHERE account = ?1", account_id, now
            )
            if until > now:
                self._db.change(
                    "INSERT OR REPLACE INTO holidays VALUES (?,?,?)", account_id, now, until
                )
