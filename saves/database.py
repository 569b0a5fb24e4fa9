"""Opening a SQLite database, and bringing its tables up to date."""

import contextlib
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

_BUSY_SECONDS = 10  # to wait for another program that is writing

# sqlite3 raises the last when its own message quotes damaged bytes.
DATABASE_FAULTS = sqlite3.Error, OSError, UnicodeDecodeError


@dataclass(frozen=True)
class Schema:
    migrations: Sequence[Sequence[str]]  # the statements that lead to each version, in order
    first: int = 1  # the version that the first of them makes

    @property
    def latest(self) -> int:
        return self.first + len(self.migrations) - 1


def open_database(path: Path | None, schema: Schema) -> sqlite3.Connection:
    """The database at `path`, or one in memory. Its `user_version` is its version in `schema`.

    Raises one of `DATABASE_FAULTS`; `sqlite3.NotSupportedError` if a later Whomp made it.
    """
    if path and not path.exists():
        _create(path, schema)
    database = sqlite3.connect(path or ":memory:", timeout=_BUSY_SECONDS, check_same_thread=False)
    try:
        if path and _version(database) < schema.first:
            raise sqlite3.DatabaseError("it is too old" if _version(database) else "it is empty")
        database.execute("PRAGMA foreign_keys = ON")
        if _version(database) != schema.latest:
            _migrate(database, schema)
    except DATABASE_FAULTS:
        database.close()
        raise
    return database


def delete_database(path: Path) -> None:
    for ending in ("", "-wal", "-shm"):
        path.with_name(path.name + ending).unlink(missing_ok=True)


def _create(path: Path, schema: Schema) -> None:
    """Build the database aside, so that an empty file is always damage, and never a new one.

    SQLite does not wait for another program as it turns WAL on, so that is done aside too.
    """
    from filelock import FileLock  # slow to import, and the menu does without it

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock"), timeout=_BUSY_SECONDS):
        if not path.exists():
            for stale in (path, new := path.with_name(f".{path.name}.new")):
                delete_database(stale)
            new.touch(0o600)  # as private as the saves
            with contextlib.closing(sqlite3.connect(new)) as database:
                _migrate(database, schema)
                database.execute("PRAGMA journal_mode = WAL")
            new.replace(path)


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _migrate(database: sqlite3.Connection, schema: Schema) -> None:
    with database:
        database.execute("BEGIN IMMEDIATE")  # so two programs never run the same migration
        if (version := _version(database)) > schema.latest:
            raise sqlite3.NotSupportedError(f"its version is {version}; upgrade Whomp")
        for migration in schema.migrations[max(0, version - schema.first + 1) :]:
            for statement in migration:
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {schema.latest}")
