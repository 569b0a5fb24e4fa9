"""Which puzzles each player has tried, and the rating that follows from that."""

from typing import NamedTuple

from whomp.core.practice.puzzle import Puzzle, puzzles_of
from whomp.core.text import DAY
from whomp.saves.club.database import ClubDatabase
from whomp.saves.club.ratings import Ratings, Skill, after_game

_NEWCOMER = Skill(Skill.fixed(1000).mu)
_SAME_KIND_DISTANCE = 150  # in rating points
_ANSWER_REMEMBERED = 7 * DAY  # seconds


class Tried(NamedTuple):
    solved: bool  # at any try, without help
    last: float  # Unix time


class PuzzleResults:
    def __init__(self, database: ClubDatabase) -> None:
        self._db, self._ratings = database, Ratings(database)

    def tried(self, account_id: str, game: str) -> dict[str, Tried]:
        query = "SELECT puzzle, solved, tried FROM puzzles WHERE account = ? AND game = ?"
        rows = self._db.rows(query, account_id, game)
        return {puzzle_id: Tried(bool(solved), last) for puzzle_id, solved, last in rows}

    def last_game(self, account_id: str) -> str | None:
        query = "SELECT game FROM puzzles WHERE account = ? ORDER BY tried DESC LIMIT 1"
        game: str | None = self._db.value(query, account_id)
        return game

    def skill(self, account_id: str, game: str) -> Skill:
        return self._ratings.get(account_id, game, "puzzles") or _NEWCOMER

    def next_for(self, account_id: str, game: str) -> Puzzle:
        """Return the untried puzzle nearest to the player's rating.

        One of the same kind as the last counts as further off, for variety.
        Once all are tried, unsolved ones come first, and then the one tried longest ago.
        """
        tried, rating = self.tried(account_id, game), self.skill(account_id, game).rating
        done = [puzzle for puzzle in puzzles_of(game) if puzzle.id in tried]
        last_kind = max(done, key=lambda puzzle: tried[puzzle.id].last).kind if done else None

        def distance(puzzle: Puzzle) -> float:
            return abs(puzzle.rating - rating) + _SAME_KIND_DISTANCE * (puzzle.kind == last_kind)

        if fresh := [puzzle for puzzle in puzzles_of(game) if puzzle.id not in tried]:
            return min(fresh, key=distance)
        return min(puzzles_of(game), key=lambda puzzle: tried[puzzle.id])

    def knows_answer(self, account_id: str, puzzle: Puzzle, now: float) -> bool:
        """Whether the answer was shown so lately that repeating it would be no solving."""
        query = "SELECT shown FROM puzzles WHERE account = ? AND puzzle = ?"
        return bool(now < (self._db.value(query, account_id, puzzle.id) or 0) + _ANSWER_REMEMBERED)

    def note_shown(self, account_id: str, puzzle: Puzzle, now: float) -> None:
        """Record a miss, and that the player has been shown the answer."""
        statement = "UPDATE puzzles SET shown = ? WHERE account = ? AND puzzle = ?"
        with self._db.transaction():
            self.record(account_id, puzzle, False, now)
            self._db.change(statement, now, account_id, puzzle.id)

    def record(self, account_id: str, puzzle: Puzzle, solved: bool, now: float) -> None:
        """Record a try at a puzzle. Only the first try changes the player's rating."""
        statement = """INSERT INTO puzzles VALUES (?1, ?2, ?3, ?4, ?5, 0)
            ON CONFLICT DO UPDATE SET solved = solved OR ?4, tried = ?5"""
        with self._db.transaction():
            if puzzle.id not in self.tried(account_id, puzzle.game):
                skills = self.skill(account_id, puzzle.game), Skill.fixed(puzzle.rating)
                after = after_game(skills, (1, 2) if solved else (2, 1))[0]
                self._ratings.put(account_id, puzzle.game, "puzzles", after)
            solved = solved and not self.knows_answer(account_id, puzzle, now)
            self._db.change(statement, account_id, puzzle.id, puzzle.game, solved, now)
