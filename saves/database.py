"""Opening a SQLite database, and bringing its tables up to date."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

_BUSY_SECONDS = 10  # to wait for another program that is writing

Migration = Sequence[str]  # statements
# sqlite3 raises the last when its own message quotes damaged bytes.
DATABASE_FAULTS = sqlite3.Error, OSError, UnicodeDecodeError


def open_database(path: Path | None, migrations: Sequence[Migration]) -> sqlite3.Connection:
    """The database at `path`, or one in memory. Its `user_version` counts the migrations run.

    Raises one of `DATABASE_FAULTS`; `sqlite3.NotSupportedError` if a later Whomp made it.
    """
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # as private as the saves
    database = sqlite3.connect(path or ":memory:", timeout=_BUSY_SECONDS, check_same_thread=False)
    try:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA foreign_keys = ON")
        if _version(database) != len(migrations):
            _migrate(database, migrations)
    except DATABASE_FAULTS:
        database.close()
        raise
    return database


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _migrate(database: sqlite3.Connection, migrations: Sequence[Migration]) -> None:
    with database:
        database.execute("BEGIN IMMEDIATE")  # so two programs never run the same migration
        if (version := _version(database)) > len(migrations):
            raise sqlite3.NotSupportedError(f"its version is {version}; upgrade Whomp")
        for migration in migrations[version:]:
            for statement in migration:
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {len(migrations)}")
