"""The index follows the files, whatever happens to either."""

import contextlib
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.games import some_match, store_match
from whomp.saves import index
from whomp.saves.codec import Encoder
from whomp.saves.database import Schema, open_database
from whomp.saves.index import INDEX_FILE, SCHEMA
from whomp.saves.match import Terms
from whomp.saves.store import Store

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.fixture
def folder(home):
    for name in ("one", "two"):
        store_match(home, some_match(), "named", name)
    return home / "saves"


def names(folder):
    with contextlib.closing(Store(folder)) as store:
        return [entry.name for entry in store.entries()]


def pragma(folder, name):
    with contextlib.closing(sqlite3.connect(folder / INDEX_FILE)) as database:
        return database.execute(f"PRAGMA {name}").fetchone()


def test_unchanged_saves_are_not_read_again(folder, monkeypatch):
    assert names(folder) == ["two", "one"]
    monkeypatch.setattr(index, "peek_save", None)
    assert names(folder) == ["two", "one"]
    assert (pragma(folder, "journal_mode"), pragma(folder, "user_version")) == (("wal",), (4,))


def test_files_copied_in_replaced_or_deleted_by_hand_are_noticed(folder, tmp_path):
    store, elsewhere = Store(folder), store_match(tmp_path, some_match(), "named", "three")
    two, one = (folder / entry.file for entry in store.entries())
    shutil.copy2(elsewhere, folder / "copy.whomp")
    assert [entry.name for entry in store.entries()] == ["three", "two", "one"]
    shutil.copy2(one, two)
    (folder / "copy.whomp").unlink()
    assert [entry.name for entry in store.entries()] == ["one", "one"]


def test_a_big_folder_shows_its_own_changes_at_once_and_others_after_a_while(folder, monkeypatch):
    monkeypatch.setattr(index, "_BIG_FOLDER", 2)
    monkeypatch.setattr(index, "monotonic", lambda: 0)
    store = Store(folder)
    store.delete(store.named("one").file)
    store.write("new.whomp", Encoder(some_match()).encode("named", "new"))
    (folder / store.named("two").file).unlink()
    assert [entry.name for entry in store.entries()] == ["new", "two"]
    monkeypatch.setattr(index, "monotonic", lambda: 5)
    assert [entry.name for entry in store.entries()] == ["new"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database" * 99,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b"\xa4game", b"\xc1game"),
        lambda data: data.replace(b"fault TEXT", b"foult TEXT"),
        lambda data: data.replace(b"CREATE TABLE", b"CREATE \xa8ABLE"),
    ],
)
def test_a_damaged_index_is_made_again(folder, damage, monkeypatch):
    names(folder)
    (folder / INDEX_FILE).write_bytes(damage((folder / INDEX_FILE).read_bytes()))
    assert names(folder) == ["two", "one"]
    monkeypatch.setattr(index, "peek_save", None)
    assert names(folder) == ["two", "one"]


def test_where_no_index_can_be_written_saves_are_still_listed(folder):
    (folder / INDEX_FILE).mkdir()
    assert names(folder) == ["two", "one"]


def test_the_index_of_a_later_whomp_is_left_alone(folder):
    open_database(
        folder / INDEX_FILE, Schema([*SCHEMA.migrations, ["DROP TABLE owners"]], SCHEMA.first)
    ).close()
    assert names(folder) == ["two", "one"] and pragma(folder, "user_version") == (
        SCHEMA.latest + 1,
    )


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("index-*.sqlite3")), ids=lambda p: p.name)
def test_the_index_of_every_earlier_version_is_made_again(folder, fixture):
    shutil.copy(fixture, folder / INDEX_FILE)
    assert names(folder) == ["two", "one"] and pragma(folder, "user_version") == (SCHEMA.latest,)


def test_a_migration_keeps_the_rows_and_a_failed_one_changes_nothing(tmp_path):
    first = ["CREATE TABLE t (a)", "INSERT INTO t VALUES (7)"]
    second, path = ["ALTER TABLE t ADD b DEFAULT 8"], tmp_path / "db"
    open_database(path, Schema([first])).close()
    with pytest.raises(sqlite3.Error):
        open_database(path, Schema([first, [*second, "nonsense"]]))
    with contextlib.closing(open_database(path, Schema([first, second]))) as database:
        assert database.execute("SELECT * FROM t").fetchall() == [(7, 8)]


def test_several_programs_may_make_it_at_once(folder):
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(names, [folder] * 12)) == [["two", "one"]] * 12


def test_a_damaged_save_is_listed_for_the_owner_of_its_previous_copy(home):
    match = some_match()
    match.terms = Terms("key-ada")
    store_match(home, match)
    store_match(home, match).write_bytes(b"")
    store = Store(home / "saves")
    assert [entry.fault for entry in store.entries(["key-ada"])] == ["the file is empty"]
    assert store.entries(["key-eve"]) == []


def test_a_file_whose_name_is_not_utf_8_can_be_listed_and_deleted(folder):
    store = Store(folder)
    (folder / store.named("one").file).rename(folder / "caf\udce9.whomp")
    store.delete(store.entry(store.named("one").file).file)
    assert names(folder) == ["two"]


def test_closing_during_a_scan_is_not_taken_for_damage(folder, monkeypatch):
    store, reads, peek = Store(folder), [], index.peek_save
    closing = threading.Thread(target=store.close)

    def close_meanwhile(path):
        if not reads:
            closing.start()
            closing.join(0.2)
        reads.append(path)
        return peek(path)

    monkeypatch.setattr(index, "peek_save", close_meanwhile)
    assert store.count() == len(reads) == 2
    closing.join()
