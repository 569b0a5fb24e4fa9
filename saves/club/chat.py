"""What has been said in the lobby."""

from collections.abc import Collection

from msgspec import Struct

from whomp.saves.club.database import ClubDatabase
from whomp.saves.club.names import NO_NAME

LINES_KEPT = 200


class ChatLine(Struct, frozen=True):
    said: float  # Unix time
    name: str
    text: str


class LobbyChat:
    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def add(self, account_id: str, line: ChatLine) -> None:
        with self._db.transaction():
            row = line.said, account_id, line.name, line.text
            self._db.change("INSERT INTO chat VALUES (NULL, ?, ?, ?, ?)", *row)
            self._db.change("DELETE FROM chat WHERE number <= last_insert_rowid() - ?", LINES_KEPT)

    def lines(self, muted: Collection[str]) -> list[ChatLine]:
        """Return the lines under their speakers' present names, without those of the banned."""
        rows = self._db.rows(
            """SELECT account, said,
            coalesce(accounts.name, CASE account WHEN '' THEN chat.name END, ?), text
            FROM chat LEFT JOIN accounts ON accounts.id = account
            WHERE NOT coalesce(banned, 0) ORDER BY number""",
            NO_NAME,
        )
        return [ChatLine(*line) for account_id, *line in rows if account_id not in muted]
