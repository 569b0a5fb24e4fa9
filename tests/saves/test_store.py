import errno
import os

import pytest

from tests.support.games import advance, some_match, store_match
from whomp.saves.envelope import SaveError
from whomp.saves.files import previous_copy, read_save
from whomp.saves.store import Store


def play_on(match):
    advance(match.table, rounds=match.table.state.round)
    return match


def test_the_copy_before_is_kept(home):
    match = some_match()
    first = store_match(home, match).read_bytes()
    path = store_match(home, play_on(match))
    assert previous_copy(path).read_bytes() == first != path.read_bytes()


@pytest.mark.parametrize("fails_at", [1, 3])
def test_a_full_disk_leaves_the_old_save_whole(home, monkeypatch, fails_at):
    match, calls = some_match(), []
    path = store_match(home, match)
    before = path.read_bytes()

    def full(descriptor):
        calls.append(descriptor)
        if len(calls) == fails_at:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match="No space left"):
        store_match(home, play_on(match))
    assert path.read_bytes() == before and not list(path.parent.glob(".*"))


def test_on_macos_a_save_is_pushed_past_the_drives_cache(home, monkeypatch):
    fcntl, commands = pytest.importorskip("fcntl"), []
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: commands.append(command))
    store_match(home, some_match())
    assert commands == [51, 51]  # the file, then its folder


def test_a_save_is_listed_whatever_the_case_of_its_suffix(home):
    path = store_match(home, some_match())
    path.rename(path.with_name("COPIED.WHOMP"))
    assert [entry.file for entry in Store(path.parent).entries()] == ["COPIED.WHOMP"]


def test_a_damaged_file_is_listed_never_lost_and_never_displaces_the_good_copy(home):
    match = some_match()
    store_match(home, match)
    path = store_match(home, match)
    good = previous_copy(path).read_bytes()
    path.write_bytes(b"garbage")
    store_match(home, some_match(seed=2))
    assert sorted(entry.fault for entry in Store(path.parent).entries()) == ["", "not a Whomp save"]
    store_match(home, match)
    assert previous_copy(path).read_bytes() == good
    assert [p.read_bytes() for p in path.parent.glob("*.damaged-*")] == [b"garbage"]


@pytest.mark.parametrize("name", ["../../escape", "/etc/passwd", "CON", "a\\b", "漢字 [/]"])
def test_a_name_is_never_a_path(home, name):
    path = store_match(home, some_match(), "named", name)
    store = Store(home / "saves")
    assert path.parent == store.folder and store.find(name) == path
    store.rename(path.name, name + "2")
    assert [entry.name for entry in store.entries()] == [name + "2"]


def test_a_renamed_autosave_keeps_its_name_in_play(home):
    path = store_match(home, some_match())
    Store(path.parent).rename(path.name, "Friday")
    assert read_save(store_match(home, play_on(read_save(path)[0])))[1].name == "Friday"


def test_the_latest_unfinished_game_is_not_the_quick_save_of_a_finished_one(home):
    older, ended = store_match(home, some_match(seed=2)), some_match(rules={"round-limit": "4"})
    store_match(home, ended, "quick")
    advance(ended.table)
    store_match(home, ended)
    assert Store(home / "saves").latest_unfinished().file == older.name
