"""The club's tables. Unlike the index of saves, they hold what exists nowhere else."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from whomp.core.text import sanitized
from whomp.saves.database import DATABASE_FAULTS, open_database
from whomp.saves.envelope import SaveError

CLUB_FILE = "club.sqlite3"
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
]


class ClubDatabase:
    """The club's SQLite database, opened when first used. Any failure raises `SaveError`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / CLUB_FILE
        self._connection: sqlite3.Connection | None = None

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit all the changes made in the block, or none. Transactions may be nested."""
        with self._connected() as connection:
            if connection.in_transaction:
                yield
                return
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                yield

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


def _open_if_whole(path: Path) -> sqlite3.Connection:
    """Writing to a damaged database could spoil what may still be recovered from it."""
    connection = open_database(path, MIGRATIONS)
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
