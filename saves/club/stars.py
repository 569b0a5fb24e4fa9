"""The stars that each player has won in scenarios."""

from whomp.saves.club.database import ClubDatabase


class Stars:
    """Each star has a row, so that two accounts that are linked keep the better count."""

    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def of(self, account_id: str) -> dict[str, int]:
        query = "SELECT scenario, max(star) FROM stars WHERE account = ? GROUP BY scenario"
        return dict(self._db.rows(query, account_id))

    def award(self, account_id: str, scenario_id: str, stars: int) -> None:
        self._db.change(
            "INSERT OR IGNORE INTO stars VALUES (?,?,?)", account_id, scenario_id, stars
        )
