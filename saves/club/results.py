"""The results of games, and the ratings that follow from them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from whomp.saves.club.database import ClubDatabase
from whomp.saves.club.ratings import Ratings, Skill, after_game, rating_change

BOT_PREFIX = "bot-"  # a bot's `account_id` is this prefix and its name
_PLAYED_BY = "id IN (SELECT result FROM placings WHERE account = ?)"


class Placing(Struct, frozen=True):
    """How one person did or, in a game played alone, one bot."""

    seat: int
    account_id: str
    name: str
    place: int  # from 1
    won: bool
    quit: bool
    rating_before: float | None = None  # a bot's rating is fixed, so it has no `rating_after`
    rating_after: float | None = None

    @property
    def rating_change(self) -> str:
        """The new rating and its change, such as `1579 (+79)`; empty for an unrated game."""
        if self.rating_before is None or self.rating_after is None:
            return ""
        return rating_change(self.rating_before, self.rating_after)


class Result(Struct, frozen=True):
    id: str  # the game's
    game: str
    map: str
    ended: float  # Unix time
    rounds: int
    rated: bool
    public: bool
    placings: tuple[Placing, ...]  # the best first

    @property
    def has_several_people(self) -> bool:
        return sum(not each.account_id.startswith(BOT_PREFIX) for each in self.placings) > 1

    def as_told_to(self, name: str) -> str:
        others = ", ".join(placing.name for placing in self.placings if placing.name != name)
        own = next((placing for placing in self.placings if placing.name == name), None)
        if own is None:
            return f"{self.game.title()} with {others} is over."
        rating = f" Your rating: {own.rating_change}." if self.rated else ""
        winners = ", ".join(placing.name for placing in self.placings if placing.won)
        if winners and not own.won:
            return f"You lost {self.game.title()} to {winners}.{rating}"
        return f"You {'won' if own.won else 'lost'} {self.game.title()} with {others}.{rating}"


class LeaderboardRow(Struct, frozen=True):
    """A row of a leaderboard. It counts rated games."""

    name: str
    game: str
    rating: float
    played: int
    won: int


class Rivalry(Struct, frozen=True):
    """In how many of their games one player finished ahead of another, level, and behind."""

    name: str
    ahead: int
    level: int
    behind: int


class Results:
    def __init__(self, database: ClubDatabase) -> None:
        self._db, self._ratings = database, Ratings(database)

    def ids(self) -> set[str]:
        return {result_id for (result_id,) in self._db.rows("SELECT id FROM results")}

    def has(self, result_id: str) -> bool:
        return bool(self._db.rows("SELECT id FROM results WHERE id = ?", result_id))

    def record(self, result: Result) -> Result | None:
        """Store a result and its rating changes in one transaction.

        Returns the result with its ratings filled in, or None if it was stored before.
        """
        with self._db.transaction():
            if self.has(result.id):
                return None
            placings = self._rate(result) if result.rated else result.placings
            self._db.change("INSERT INTO results VALUES (?,?,?,?,?,?,?)", *astuple(result)[:-1])
            for placing in placings:
                row = result.id, *astuple(placing)
                self._db.change("INSERT INTO placings VALUES (?,?,?,?,?,?,?,?,?)", *row)
        return replace(result, placings=placings)

    def _rate(self, result: Result) -> tuple[Placing, ...]:
        before = [self._skill(placing, result.game) for placing in result.placings]
        after = after_game(before, [placing.place for placing in result.placings])
        placings = list(result.placings)
        for index, placing in enumerate(placings):
            if placing.rating_before is None:
                old, new = before[index], after[index]
                self._ratings.put(placing.account_id, result.game, new)
                placings[index] = replace(
                    placing, rating_before=old.rating, rating_after=new.rating
                )
        return tuple(placings)

    def _skill(self, placing: Placing, game: str) -> Skill:
        if placing.rating_before is not None:
            return Skill.fixed(placing.rating_before)
        return self._ratings.get(placing.account_id, game) or Skill()

    def get(self, result_id: str) -> Result | None:
        return next(iter(self._newest("id = ?", [result_id], 0, 1)), None)

    def history(self, account_id: str, viewer_id: str, skip: int, limit: int) -> list[Result]:
        """An account's games, newest first: the public ones, and those that the viewer played."""
        condition = f"{_PLAYED_BY} AND (public OR {_PLAYED_BY})"
        return self._newest(condition, [account_id, viewer_id], skip, limit)

    def archive(self, skip: int, limit: int) -> list[Result]:
        return self._newest("public", [], skip, limit)

    def _newest(self, condition: str, values: Sequence[str], skip: int, limit: int) -> list[Result]:
        query = f"SELECT * FROM results WHERE {condition} ORDER BY ended DESC LIMIT ? OFFSET ?"
        return [
            Result(key, game, board, ended, rounds, bool(rated), bool(public), self._placings(key))
            for key, game, board, ended, rounds, rated, public in self._db.rows(
                query, *values, limit, skip
            )
        ]

    def _placings(self, result_id: str) -> tuple[Placing, ...]:
        """Return a result's placings, best first, under the names that the players have now."""
        query = """SELECT seat, account, coalesce(accounts.name, placings.name), place, won, quit,
            rating_before, rating_after FROM placings LEFT JOIN accounts ON id = account
            WHERE result = ? ORDER BY place, seat"""
        return tuple(
            Placing(seat, account_id, name, place, bool(won), bool(left), *ratings)
            for seat, account_id, name, place, won, left, *ratings in self._db.rows(
                query, result_id
            )
        )

    def leaderboard(self) -> list[LeaderboardRow]:
        """Return a row for each rated player and game, best first, leaving out the banned."""
        query = """SELECT accounts.name, ratings.game, mu, count(DISTINCT result), sum(won)
            FROM ratings JOIN accounts ON accounts.id = ratings.account
            JOIN placings ON placings.account = ratings.account
            JOIN results ON results.id = result AND results.game = ratings.game AND rated
            WHERE NOT banned GROUP BY ratings.account, ratings.game
            ORDER BY mu DESC, accounts.name"""
        rows = self._db.rows(query)
        return [
            LeaderboardRow(name, game, Skill(mu).rating, *counts)
            for name, game, mu, *counts in rows
        ]

    def rivalries(self, account_id: str) -> list[Rivalry]:
        """Return the account's record against each opponent, those met most often first."""
        query = """SELECT coalesce(accounts.name, theirs.name), sum(own.place < theirs.place),
            sum(own.place = theirs.place), sum(own.place > theirs.place) FROM placings AS own
            JOIN placings AS theirs ON theirs.result = own.result AND theirs.account != own.account
            LEFT JOIN accounts ON accounts.id = theirs.account
            WHERE own.account = ? GROUP BY theirs.account ORDER BY count(*) DESC, 1"""
        return [Rivalry(*row) for row in self._db.rows(query, account_id)]

    def has_played(self, account_id: str) -> bool:
        """Return whether the account has finished a game or tried a puzzle."""
        query = """SELECT 1 FROM placings WHERE account = ?1
            UNION SELECT 1 FROM puzzles WHERE account = ?1"""
        return bool(self._db.rows(query, account_id))
