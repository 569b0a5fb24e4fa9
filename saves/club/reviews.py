"""What reviews found in each player's games: their accuracy, and mistakes to try again."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from whomp.core.practice.review import Moves
from whomp.saves.club.database import ClubDatabase

RECENT_GAMES = 20  # of each kind: these are reviewed unasked, and their mistakes counted
_CHARTED_GAMES = 200
_UNTIL_NEXT_TRY = 20 * 3600  # seconds


class Mistake(NamedTuple):
    result: str
    step: int
    kind: str
    cost: float
    position: str
    better: Moves


class Improvement(Struct, frozen=True):
    """How well a player has lately played one game."""

    accuracies: tuple[float, ...] = ()  # the oldest first
    usual_mistake: str = ""  # a `Fork.kind`
    usual_count: int = 0
    mistakes: int = 0  # in the recent games
    unreviewed: int = 0  # how many of those


class Reviews:
    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def record(
        self, account_id: str, result_id: str, accuracy: float | None,
        mistakes: Sequence[Mistake], now: float,
    ) -> None:  # fmt: skip
        """Keep a game's first review. `accuracy` is None if the game has none."""
        with self._db.transaction():
            key = account_id, result_id
            if self._db.rows("SELECT 1 FROM reviews WHERE account = ? AND result = ?", *key):
                return
            self._db.change("INSERT INTO reviews VALUES (?,?,?)", *key, accuracy)
            for *facts, better in mistakes:
                row = account_id, *facts, "\n".join(better), now, now
                self._db.change("INSERT INTO mistakes VALUES (?,?,?,?,?,?,?,?,?)", *row)

    def _recent(self, account_id: str, game: str, count: int) -> list[tuple[str, bool, float]]:
        """Return (result, whether it was reviewed, accuracy) for the latest games, newest first."""
        query = """SELECT id, reviews.result IS NOT NULL, accuracy FROM placings
            JOIN results ON id = placings.result LEFT JOIN reviews USING (account, result)
            WHERE account = ? AND game = ? ORDER BY ended DESC LIMIT ?"""
        return self._db.rows(query, account_id, game, count)

    def unreviewed(self, account_id: str, game: str) -> list[str]:
        return [key for key, done, _ in self._recent(account_id, game, RECENT_GAMES) if not done]

    def improvement(self, account_id: str, game: str) -> Improvement:
        games = self._recent(account_id, game, _CHARTED_GAMES)
        query = "SELECT kind FROM mistakes WHERE account = ? AND result = ? ORDER BY cost DESC"
        rows = (self._db.rows(query, account_id, key) for key, _, _ in games[:RECENT_GAMES])
        kinds = Counter(kind for found in rows for (kind,) in found)
        return Improvement(
            tuple(accuracy for _, _, accuracy in reversed(games) if accuracy is not None),
            *(kinds.most_common(1) or [("", 0)])[0],
            mistakes=kinds.total(),
            unreviewed=len(self.unreviewed(account_id, game)),
        )

    def due_mistake(self, account_id: str, game: str, now: float) -> Mistake | None:
        """Return the mistake to set as the next puzzle. An ordinary puzzle comes before each."""
        query = """SELECT result, step, kind, cost, position, better FROM mistakes
            JOIN results ON id = result WHERE account = ?1 AND game = ?2 AND due <= ?3
            AND (SELECT max(tried) FROM puzzles WHERE account = ?1 AND game = ?2)
                > (SELECT max(met) FROM mistakes WHERE account = ?1)
            ORDER BY due, cost DESC LIMIT 1"""
        for row in self._db.rows(query, account_id, game, now):
            return Mistake(*row)._replace(better=tuple(row[-1].split("\n")))
        return None

    def postpone(self, account_id: str, mistake: Mistake, now: float) -> None:
        """Note that it has been set: unless it is then mended, it comes again the next day."""
        self._change(account_id, mistake, "met = ?, due = ?", now, now + _UNTIL_NEXT_TRY)

    def retire(self, account_id: str, mistake: Mistake) -> None:
        self._change(account_id, mistake, "due = NULL")

    def _change(self, account_id: str, mistake: Mistake, changes: str, *values: float) -> None:
        statement = f"UPDATE mistakes SET {changes} WHERE account = ? AND result = ? AND step = ?"
        self._db.change(statement, *values, account_id, mistake.result, mistake.step)
