"""The club's tables. Unlike the index of saves, they hold what exists nowhere else."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from whomp.core.text import sanitized
from whomp.saves.database import DATABASE_FAULTS, Schema, open_database
from whomp.saves.entry import SUFFIX
from whomp.saves.envelope import SaveError
from whomp.saves.files import format_of

CLUB_FILE = "club.sqlite3"
_FIRST_FORMAT_WITH_CLUB = 3
_DAMAGED = "it is damaged"
MIGRATIONS = [
    [
        # An account that was linked to another keeps its row, since saves name it by its id.
        """CREATE TABLE accounts (
            id TEXT PRIMARY KEY, name TEXT UNIQUE, created REAL NOT NULL, seen REAL NOT NULL,
            invited INTEGER NOT NULL DEFAULT 0, banned INTEGER NOT NULL DEFAULT 0,
            merged_into TEXT REFERENCES accounts ON DELETE CASCADE
        )""",
        """CREATE TABLE credentials (
            id TEXT PRIMARY KEY, account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
            fingerprint TEXT NOT NULL DEFAULT '', used REAL NOT NULL,
            listed INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE TABLE spare_keys (id TEXT PRIMARY KEY)",
        """CREATE TABLE codes (
            digest TEXT PRIMARY KEY, account TEXT REFERENCES accounts ON DELETE CASCADE,
            expires REAL NOT NULL
        )""",
        """CREATE TABLE mutes (
            account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
            muted TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
            PRIMARY KEY (account, muted)
        )""",
        """CREATE TABLE chat (
            number INTEGER PRIMARY KEY, said REAL NOT NULL, account TEXT NOT NULL,
            name TEXT NOT NULL, text TEXT NOT NULL
        )""",
        """CREATE TABLE results (
            id TEXT PRIMARY KEY, game TEXT NOT NULL, map TEXT NOT NULL, ended REAL NOT NULL,
            rounds INTEGER NOT NULL, rated INTEGER NOT NULL, public INTEGER NOT NULL
        )""",
        """CREATE TABLE placings (
            result TEXT NOT NULL REFERENCES results, seat INTEGER NOT NULL,
            account TEXT NOT NULL, name TEXT NOT NULL, place INTEGER NOT NULL,
            won INTEGER NOT NULL, quit INTEGER NOT NULL, rating_before REAL, rating_after REAL,
            PRIMARY KEY (result, seat)
        )""",
        """CREATE TABLE ratings (
            account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, game TEXT NOT NULL,
            mu REAL NOT NULL, sigma REAL NOT NULL, PRIMARY KEY (account, game)
        )""",
        "CREATE TABLE facts (name TEXT PRIMARY KEY, value NOT NULL)",
        "CREATE INDEX accounts_by_merger ON accounts (merged_into)",
        "CREATE INDEX credentials_by_account ON credentials (account)",
        "CREATE INDEX results_by_time ON results (ended)",
        "CREATE INDEX placings_by_account ON placings (account)",
    ],
    [
        """CREATE TABLE puzzles (
            account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, puzzle TEXT NOT NULL,
            game TEXT NOT NULL, solved INTEGER NOT NULL, tried REAL NOT NULL,
            PRIMARY KEY (account, puzzle)
        )""",
        """CREATE TABLE dailies (
            account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, game TEXT NOT NULL,
            day TEXT NOT NULL, match TEXT NOT NULL,
            won INTEGER, rounds INTEGER, lead INTEGER, words TEXT, course TEXT,
            PRIMARY KEY (account, game, day)
        )""",
        "CREATE INDEX dailies_by_day ON dailies (day, game)",
        "CREATE INDEX dailies_by_match ON dailies (match)",
    ],
    [
        "ALTER TABLE results ADD contest INTEGER NOT NULL DEFAULT 0",
        """UPDATE results SET contest = 1 < (
            SELECT count(*) FROM placings WHERE result = id AND account NOT GLOB 'bot-*'
        )""",
        # Accounts that were linked after playing each other keep only their better placing.
        """UPDATE placings SET account = '' WHERE account NOT GLOB 'bot-*' AND EXISTS (
            SELECT * FROM placings AS other
            WHERE other.result = placings.result AND other.account = placings.account
            AND (other.place, other.seat) < (placings.place, placings.seat)
        )""",
        # The one rating that there was starts both that among people and that against bots.
        """INSERT INTO ratings SELECT account, game || ' bots', mu, sigma FROM ratings
            WHERE game NOT GLOB '* puzzles'""",
        "ALTER TABLE dailies ADD quit INTEGER NOT NULL DEFAULT 0",
        "UPDATE dailies SET quit = 1, lead = lead + 1000 WHERE words GLOB 'resigned*'",
        "ALTER TABLE puzzles ADD shown REAL NOT NULL DEFAULT 0",
        "ALTER TABLE accounts ADD mentioned REAL NOT NULL DEFAULT 0",
        """UPDATE accounts SET mentioned = coalesce(
            (SELECT max(said) FROM chat WHERE account = id), 0
        )""",
        "ALTER TABLE credentials ADD name TEXT NOT NULL DEFAULT ''",
        "CREATE TABLE locked_out (credential TEXT PRIMARY KEY)",
    ],
    ["ALTER TABLE placings ADD team INTEGER"],
    [
        """CREATE TABLE reviews (
            account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, result TEXT NOT NULL,
            accuracy REAL, PRIMARY KEY (account, result)
        )""",
        """CREATE TABLE mistakes (
            account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, result TEXT NOT NULL,
            step INTEGER NOT NULL, kind TEXT NOT NULL, cost REAL NOT NULL, position TEXT NOT NULL,
            better TEXT NOT NULL, met REAL NOT NULL, due REAL, PRIMARY KEY (account, result, step)
        )""",
    ],
    [
        """CREATE TABLE stars (
            account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, scenario TEXT NOT NULL,
            star INTEGER NOT NULL, PRIMARY KEY (account, scenario, star)
        )""",
        """CREATE TABLE holidays (
            account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE, start REAL NOT NULL,
            until REAL NOT NULL, PRIMARY KEY (account, start)
        )""",
        "CREATE TABLE leagues (id TEXT PRIMARY KEY, league TEXT NOT NULL, board BLOB NOT NULL)",
    ],
]


class ClubDatabase:
    """The club's SQLite database, opened when first used. Any failure raises `SaveError`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / CLUB_FILE
        self._connection: sqlite3.Connection | None = None
        self.on_rollback: list[Callable[[], object]] = []  # for those who cache what it holds

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit all the changes made in the block, or none. Transactions may be nested."""
        with self._connected() as connection:
            if connection.in_transaction:
                yield
                return
            try:
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    yield
            except BaseException:
                for forget in self.on_rollback:
                    forget()
                raise

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._connected() as connection:
            return connection.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def change(self, statement: str, *values: object) -> None:
        with self.transaction():
            self.rows(statement, *values)

    def fact(self, name: str) -> Any:
        return self.value("SELECT value FROM facts WHERE name = ?", name)

    def set_fact(self, name: str, value: str | float) -> None:
        self.change("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)

    def copy_to(self, path: Path) -> None:
        """Write a consistent copy of the database to `path`, even while others write to it."""
        with self._connected() as connection, contextlib.closing(sqlite3.connect(path)) as copy:
            connection.backup(copy)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    @contextlib.contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            if self._connection is None:
                self._connection = _open_if_whole(self.path)
            yield self._connection
        except DATABASE_FAULTS as error:
            raise SaveError(f"{CLUB_FILE} cannot be used: {_cause(error)}") from None


def require_database(hosted: Path) -> None:
    """Raise `SaveError` if a host's database is gone, though its saves were made with one.

    A new one would forget the bans and the removed keys, and let every deadline lapse.
    """
    for save in () if (hosted / CLUB_FILE).exists() else (hosted / "saves").glob(f"*{SUFFIX}"):
        try:
            needs_it = format_of(save) >= _FIRST_FORMAT_WITH_CLUB
        except SaveError:
            continue
        if needs_it:
            raise SaveError(f"{CLUB_FILE} is missing from {hosted}; restore a backup")


def _open_if_whole(path: Path) -> sqlite3.Connection:
    """Writing to a damaged database could spoil what may still be recovered from it."""
    connection = open_database(path, Schema(MIGRATIONS))
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(connection.close)
        if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError(_DAMAGED)
        connection.execute("PRAGMA synchronous = FULL")
        on_failure.pop_all()
    return connection


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return str(error.strerror)
    return _DAMAGED if isinstance(error, UnicodeDecodeError) else sanitized(str(error), 200)
