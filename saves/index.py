"""The index of a folder of saves. It holds nothing that the files do not, so it may be lost."""

import contextlib
import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Mapping
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple, TypeVar

import msgspec

from whomp.saves.database import DATABASE_FAULTS, Schema, delete_database, open_database
from whomp.saves.entry import Entry, is_save_name
from whomp.saves.envelope import SaveError
from whomp.saves.files import peek_save, previous_copy
from whomp.saves.schema import Summary

INDEX_FILE = "index.sqlite3"
_TABLES = [
    """CREATE TABLE saves (
        file BLOB PRIMARY KEY, stamp INTEGER NOT NULL, saved REAL NOT NULL, name TEXT NOT NULL,
        fault TEXT NOT NULL, summary BLOB, game_id TEXT, kind TEXT, finished INTEGER, code TEXT,
        opener TEXT, begun INTEGER, days INTEGER, awaited TEXT, due REAL, scored INTEGER,
        void INTEGER, copy_of TEXT
    )""",
    """CREATE TABLE owners (
        file BLOB NOT NULL REFERENCES saves ON DELETE CASCADE, owner TEXT NOT NULL,
        PRIMARY KEY (file, owner)
    ) WITHOUT ROWID""",
    """CREATE TABLE invited (
        file BLOB NOT NULL REFERENCES saves ON DELETE CASCADE, player TEXT NOT NULL,
        PRIMARY KEY (file, player)
    ) WITHOUT ROWID""",
    "CREATE INDEX saves_by_stamp ON saves (file, stamp)",
    "CREATE INDEX saves_by_time ON saves (saved)",
    "CREATE INDEX saves_by_name ON saves (name)",
    "CREATE INDEX saves_by_game ON saves (game_id)",
    "CREATE INDEX saves_by_code ON saves (code)",
    "CREATE INDEX saves_by_awaited ON saves (awaited)",
    "CREATE INDEX saves_by_stage ON saves (code, finished, begun, saved)",
    "CREATE INDEX owners_by_owner ON owners (owner)",
]
# Raise `first` with any change to the tables or to `Summary`: an older index is then made again.
SCHEMA = Schema([_TABLES], first=4)
# A big folder is not looked through for every question; Whomp's own changes show at once anyway.
_BIG_FOLDER, _SCAN_EVERY_SECONDS = 1000, 5

T = TypeVar("T")
Parameters = Mapping[str, str | bytes | int | None]


class _Row(NamedTuple):
    columns: Mapping[str, object]  # of the table `saves`
    owners: Iterable[str]
    invited: Iterable[str] = ()


class Index:
    """Answers questions in SQL, after noticing files that were added, changed or deleted."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._database: sqlite3.Connection | None = None
        self._in_memory = False
        self._next_scan = -inf
        self._lock = threading.Lock()

    def entries(self, condition: str, parameters: Parameters) -> list[Entry]:
        """The rows of `saves` that meet `condition`, newest first, from :skip and up to :limit."""
        query = f"""SELECT file, summary, fault FROM saves WHERE {condition}
            ORDER BY saved DESC LIMIT :limit OFFSET :skip"""

        def ask(database: sqlite3.Connection) -> list[Entry]:
            rows = database.execute(query, {"limit": -1, "skip": 0, **parameters})
            return [
                Entry(os.fsdecode(file), summary and _SUMMARY.decode(summary), fault)
                for file, summary, fault in rows
            ]

        return self._use(ask, scan=True)

    def rows(self, query: str, parameters: Parameters) -> list[Any]:
        return self._use(lambda database: database.execute(query, parameters).fetchall(), scan=True)

    def count(self, condition: str, parameters: Parameters) -> int:
        return int(self.rows(f"SELECT count(*) FROM saves WHERE {condition}", parameters)[0][0])

    def notice(self, file: str) -> None:
        """Take in a file that was just written or deleted."""
        self._use(lambda database: self._read_again(database, [os.fsencode(file)]), scan=False)

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database, self._next_scan = None, -inf

    def _use(self, action: Callable[[sqlite3.Connection], T], scan: bool) -> T:
        """Run `action` on the index. A damaged index is rebuilt, in memory if the disk fails."""
        with self._lock:
            for recover in (self._delete, self._keep_in_memory):
                try:
                    return action(self._ready(scan))
                except (*DATABASE_FAULTS, msgspec.DecodeError, TypeError) as error:
                    self._disconnect()
                    (self._keep_in_memory if _belongs_to_another(error) else recover)()
            return action(self._ready(scan))

    def _delete(self) -> None:
        with contextlib.suppress(OSError):
            delete_database(self._folder / INDEX_FILE)

    def _keep_in_memory(self) -> None:
        self._in_memory = True

    def _ready(self, scan: bool) -> sqlite3.Connection:
        if self._database is None:
            path = None if self._in_memory else self._folder / INDEX_FILE
            self._database = open_database(path, SCHEMA)
            self._database.execute("PRAGMA synchronous = NORMAL")  # a scan mends what is lost
        if scan and monotonic() >= self._next_scan:
            found = self._stamps_on_disk()
            known = dict(self._database.execute("SELECT file, stamp FROM saves"))
            if found != known:
                changed = {file for file, _ in found.items() ^ known.items()}
                self._read_again(self._database, changed)
            if len(found) >= _BIG_FOLDER:
                self._next_scan = monotonic() + _SCAN_EVERY_SECONDS
        return self._database

    def _stamps_on_disk(self) -> dict[bytes, int]:
        stamps = {}
        with contextlib.suppress(OSError), os.scandir(self._folder) as files:
            for file in files:
                if is_save_name(file.name):
                    stamps[os.fsencode(file.name)] = _stamp(file)
        return stamps

    def _read_again(self, database: sqlite3.Connection, files: Iterable[bytes]) -> None:
        # Read first, so that other programs are not kept waiting for the database meanwhile.
        rows = {file: _row(self._folder / os.fsdecode(file)) for file in files}
        with database:
            for file, row in rows.items():
                database.execute("DELETE FROM saves WHERE file = ?", [file])
                if row:
                    columns = {"file": file, **row.columns}
                    names, marks = ", ".join(columns), ", ".join(f":{name}" for name in columns)
                    database.execute(f"INSERT INTO saves ({names}) VALUES ({marks})", columns)
                    for table, players in (("owners", row.owners), ("invited", row.invited)):
                        pairs = [(file, player) for player in set(players)]
                        database.executemany(f"INSERT INTO {table} VALUES (?, ?)", pairs)


_SUMMARY = msgspec.msgpack.Decoder(Summary)


def _belongs_to_another(error: Exception) -> bool:
    """Whether the index is whole, but in use by another program or made by a later Whomp."""
    busy = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY
    return busy or isinstance(error, sqlite3.NotSupportedError)


def _stamp(file: os.DirEntry[str] | Path) -> int:
    """A number that changes whenever the file does; 0 if it cannot be looked at."""
    try:
        stat = file.stat()
    except OSError:
        return 0
    return hash((stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size))


def _row(path: Path) -> _Row | None:
    """Read a save's row of the index, or return None if the file is gone."""
    stamp = _stamp(path)
    try:
        summary = peek_save(path)
    except SaveError as error:
        return _damaged_row(path, stamp, str(error))
    columns = {
        "stamp": stamp,
        "saved": summary.saved,
        "name": summary.name.casefold(),
        "fault": "",
        "summary": msgspec.msgpack.encode(summary),
        "game_id": summary.id,
        "kind": summary.kind,
        "finished": summary.finished,
        "code": summary.code,
        "opener": summary.owners[0],
        "begun": summary.begun,
        "days": summary.days,
        "awaited": summary.awaited,
        "due": summary.due,
        "scored": summary.scored,
        "void": summary.void,
        "copy_of": summary.copy_of,
    }
    return _Row(columns, summary.owners, summary.invited)


def _damaged_row(path: Path, stamp: int, fault: str) -> _Row | None:
    try:
        modified = path.lstat().st_mtime
    except OSError:
        return None
    owners: Iterable[str] = ()
    with contextlib.suppress(SaveError):
        owners = peek_save(previous_copy(path)).owners
    name = Entry(path.name, None).name.casefold()
    return _Row({"stamp": stamp, "saved": modified, "name": name, "fault": fault}, owners)
