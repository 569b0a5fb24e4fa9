"""The results of games, and the ratings that follow from them."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from whomp.core.text import ordinal
from whomp.saves.club.database import ClubDatabase
from whomp.saves.club.names import NO_NAME
from whomp.saves.club.ratings import Against, Ratings, Skill, after_team_game, rating_change

BOT_PREFIX = "bot-"  # a bot's `account_id` is this prefix and its name
_PLAYED_BY = "results.id IN (SELECT result FROM placings WHERE account = ?)"
SEEN_BY = f"(public OR {_PLAYED_BY})"  # the results that an account may know of
# A game that one lost after a partner had quit counts against nobody but the quitter.
NOT_DESERTED = """(won OR quit OR NOT EXISTS (SELECT 1 FROM placings AS other
    WHERE other.result = placings.result AND other.team = placings.team AND other.quit))"""


class Placing(Struct, frozen=True):
    """How one seat did."""

    seat: int
    account_id: str  # empty if the seat counts for no account
    name: str
    place: int  # from 1
    won: bool
    quit: bool
    rating_before: float | None = None  # a bot's rating is fixed, so it has no `rating_after`
    rating_after: float | None = None
    team: int | None = None  # its first seat, in a game with teams

    @property
    def is_bot(self) -> bool:
        return self.account_id.startswith(BOT_PREFIX)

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
    contest: bool  # whether it was between people, and not theirs against bots
    placings: tuple[Placing, ...]  # the best first

    @property
    def winners(self) -> str:
        """A seat that was given up wins nothing, so only its bot may have."""
        return " and ".join(each.name for each in self.placings if each.won) or "a bot"

    def placing_of(self, account_id: str) -> Placing | None:
        return next((each for each in self.placings if each.account_id == account_id), None)

    def partners_of(self, own: Placing) -> list[Placing]:
        team = () if own.team is None else self.placings
        return [each for each in team if each.team == own.team and each.seat != own.seat]

    def was_deserted(self, own: Placing) -> bool:
        """Whether the seat lost after a partner had quit, which is not held against it."""
        return not (own.won or own.quit) and any(each.quit for each in self.partners_of(own))

    def outcome_of(self, own: Placing) -> str:
        """In a word or three: "won", "quit", "lost" or, with seats behind it, "2nd of 4"."""
        if own.won or own.quit:
            return "won" if own.won else "quit"
        if own.team is not None:
            return "deserted" if self.was_deserted(own) else "lost"
        is_last = own.place == self.placings[-1].place
        return "lost" if is_last else f"{ordinal(own.place)} of {len(self.placings)}"

    def as_told_to(self, account_id: str) -> str:
        game, own = self.game.title(), self.placing_of(account_id)
        named = (each for each in self.placings if not (self.contest and each.is_bot))
        others = ", ".join(each.name for each in named if each is not own)
        if own is None:
            return f"{game} with {others} is over."
        rating = f" Your rating: {own.rating_change}." if own.rating_change else ""
        if own.won and own.team is not None:
            return f"You won {game} as a team.{rating}"
        if own.won:
            return f"You won {game} against {others}.{rating}"
        if (outcome := self.outcome_of(own)) in ("lost", "quit", "deserted"):
            return f"You lost {game} to {self.winners}.{rating}"
        return f"You came {outcome} in {game}, which {self.winners} won.{rating}"


class LeaderboardRow(Struct, frozen=True):
    """A row of a leaderboard. It counts rated games between people."""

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
            self._db.change("INSERT INTO results VALUES (?,?,?,?,?,?,?,?)", *astuple(result)[:-1])
            for placing in placings:
                row = result.id, *astuple(placing)
                self._db.change("INSERT INTO placings VALUES (?,?,?,?,?,?,?,?,?,?)", *row)
        return replace(result, placings=placings)

    def _rate(self, result: Result) -> tuple[Placing, ...]:
        """Between people only their own order counts; a game alone is rated against the bots.

        A team is rated as a whole, with its bots.
        """
        against: Against = "people" if result.contest else "bots"
        teams = defaultdict[int, list[Placing]](list)
        for each in result.placings:
            if each.team is not None or not (result.contest and each.is_bot):
                teams[each.seat if each.team is None else each.team].append(each)
        before = [[self._skill(each, result.game, against) for each in t] for t in teams.values()]
        places, changed = [team[0].place for team in teams.values()], {}
        last = result.placings[-1].place if result.placings[0].team is None else 0
        for index, team in enumerate(teams.values()):
            for member, each in enumerate(team):
                # One who quit has a place of their own, below that of their team.
                as_placed = [*places[:index], each.place, *places[index + 1 :]]
                old, new = (
                    before[index][member],
                    after_team_game(before, as_placed, last)[index][member],
                )
                new = old if result.was_deserted(each) and new.mu < old.mu else new
                if not each.is_bot:
                    self._ratings.put(each.account_id, result.game, against, new)
                    changed[each] = replace(each, rating_before=old.rating, rating_after=new.rating)
        return tuple(changed.get(each, each) for each in result.placings)

    def _skill(self, placing: Placing, game: str, against: Against) -> Skill:
        if placing.rating_before is not None:
            return Skill.fixed(placing.rating_before)
        return self._ratings.get(placing.account_id, game, against) or Skill()

    def get(self, result_id: str) -> Result | None:
        return next(iter(self._newest("id = ?", [result_id], 0, 1)), None)

    def history(self, account_id: str, viewer_id: str, skip: int, limit: int) -> list[Result]:
        """An account's games, newest first: the public ones, and those that the viewer played."""
        condition = f"{_PLAYED_BY} AND {SEEN_BY}"
        return self._newest(condition, [account_id, viewer_id], skip, limit)

    def archive(self, skip: int, limit: int) -> list[Result]:
        return self._newest("public", [], skip, limit)

    def _newest(self, condition: str, values: Sequence[str], skip: int, limit: int) -> list[Result]:
        query = f"SELECT * FROM results WHERE {condition} ORDER BY ended DESC LIMIT ? OFFSET ?"
        rows = self._db.rows(query, *values, limit, skip)
        return [
            Result(
                key,
                game,
                board,
                ended,
                rounds,
                bool(rated),
                bool(public),
                bool(contest),
                self._placings(key),
            )
            for key, game, board, ended, rounds, rated, public, contest in rows
        ]

    def _placings(self, result_id: str) -> tuple[Placing, ...]:
        """Return a result's placings, best first, under the names that the players have now."""
        query = """SELECT seat, account, coalesce(accounts.name, placings.name), place, won, quit,
            rating_before, rating_after, team FROM placings LEFT JOIN accounts ON id = account
            WHERE result = ? ORDER BY place, seat"""
        return tuple(
            Placing(seat, account_id, name or NO_NAME, place, bool(won), bool(left), *rest)
            for seat, account_id, name, place, won, left, *rest in self._db.rows(query, result_id)
        )

    def leaderboard(self) -> list[LeaderboardRow]:
        """Return a row for each rated player and game, best first, leaving out the banned."""
        query = f"""SELECT accounts.name, ratings.game, mu, count(DISTINCT result), sum(won)
            FROM ratings JOIN accounts ON accounts.id = ratings.account
            JOIN placings ON placings.account = ratings.account
            JOIN results ON results.id = result AND results.game = ratings.game
            WHERE rated AND contest AND NOT banned AND {NOT_DESERTED}
            GROUP BY ratings.account, ratings.game
            ORDER BY mu DESC, accounts.name"""
        rows = self._db.rows(query)
        return [
            LeaderboardRow(name, game, Skill(mu).rating, *counts)
            for name, game, mu, *counts in rows
        ]

    def rivalries(self, account_id: str, viewer_id: str) -> list[Rivalry]:
        """Return the account's record against each opponent, those met most often first."""
        query = f"""SELECT coalesce(accounts.name, theirs.name), sum(own.place < theirs.place),
            sum(own.place = theirs.place), sum(own.place > theirs.place) FROM placings AS own
            JOIN results ON results.id = own.result JOIN placings AS theirs USING (result)
            LEFT JOIN accounts ON accounts.id = theirs.account
            WHERE own.account = ? AND theirs.account NOT IN ('', own.account) AND {SEEN_BY}
            AND (own.team IS NULL OR own.team != theirs.team)
            GROUP BY theirs.account ORDER BY count(*) DESC, 1"""
        return [Rivalry(*row) for row in self._db.rows(query, account_id, viewer_id)]

    def contests_of(self, account_id: str) -> list[str]:
        """Return the ids of the account's games with other people."""
        in_teams = "id IN (SELECT result FROM placings WHERE team IS NOT NULL)"
        query = f"SELECT id FROM results WHERE (contest OR {in_teams}) AND {_PLAYED_BY}"
        return [result_id for (result_id,) in self._db.rows(query, account_id)]

    def has_played(self, account_id: str) -> bool:
        """Return whether the account has finished a game, tried a puzzle or won a star."""
        query = """SELECT 1 FROM placings WHERE account = ?1
            UNION SELECT 1 FROM puzzles WHERE account = ?1
            UNION SELECT 1 FROM stars WHERE account = ?1"""
        return bool(self._db.rows(query, account_id))
