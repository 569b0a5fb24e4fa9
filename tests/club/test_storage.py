"""A host whose disk is full, whose database is gone, or who backs up and restores."""

import asyncio
import contextlib
import os
import subprocess
import sys

import pytest

from tests.club.tables import RATED, table_for
from tests.support.clients import Client, seated, shared
from tests.support.clocks import DAY, ForwardClock
from tests.support.games import some_match, store_match
from tests.support.hosting import Server
from tests.support.terminal import whomp
from tests.support.waiting import eventually
from whomp.saves import files
from whomp.saves.club.backup import restore_backup, write_backup
from whomp.saves.club.devices import Credential
from whomp.saves.envelope import SaveError
from whomp.tui.protocol import requests as m
from whomp.tui.server.host.hosting import _close
from whomp.tui.server.table.alarms import Alarms


@contextlib.contextmanager
def full_disk():
    def refuse(*_):
        raise OSError(28, os.strerror(28))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "write_atomically", refuse)
        yield


async def test_a_slow_move_that_cannot_be_stored_is_refused_and_costs_no_time(host, caplog):
    _, ada, bea = await shared(host.server, days=1, **RATED)
    before = ada.state
    with full_disk():
        for _ in range(2):
            with pytest.raises(SaveError, match="No space"):
                await ada.move()
        assert "is not saved: could not save: No space" in caplog.text
        assert ada.state == before and all(update.kept <= ada.last.kept for update in bea.updates)
        await ada.refused(m.Start(table_for(days=1)), "No space")
        host.forward(2 * DAY)
        await asyncio.sleep(0.1)
    await ada.until(lambda update: update.status.deciding and not update.status.save_fault)
    assert ada.state == before and ada.status.seconds_left == pytest.approx(DAY, abs=60)
    await ada.move()
    assert len(host.server.rooms) == 1


async def test_nothing_claims_that_a_live_game_is_saved_when_it_is_not(host):
    _, ada, bea = await shared(host.server)
    await bea.leave()
    assert bea.connection.state_of_saving == "Your game is saved."
    with full_disk():
        await ada.move()
        await ada.leave()
        assert "not saved" in ada.connection.state_of_saving
        for job in (host.server.save_all(), _close(host.server)):
            with pytest.raises(SaveError, match=r"capitals-.*No space"):
                await job


@pytest.fixture
def hosted(tmp_path, home):
    with Server(tmp_path):
        pass
    return home / "hosted"


@pytest.mark.parametrize("damage", ["empty", "missing"])
def test_a_host_does_not_start_afresh_when_its_database_is_gone(tmp_path, hosted, damage):
    store_match(hosted, seated(some_match(), "ada", "bea", days=1))
    database = hosted / "club.sqlite3"
    database.write_bytes(b"") if damage == "empty" else database.unlink()
    for command in (("serve", "--port", "0"), ("host", "backup", str(tmp_path / "b.zip"))):
        done = whomp(*command)
        assert done.returncode and f"is {damage}" in done.stderr
    assert not (database.exists() and database.stat().st_size)


def test_a_backup_replaces_only_an_earlier_backup(tmp_path, home, hosted):
    (thesis := tmp_path / "thesis.zip").write_text("four years of work")
    with pytest.raises(SaveError, match="not a backup"):
        write_backup(home, thesis)
    assert thesis.read_text() == "four years of work"
    for saves in range(2):
        assert write_backup(home, tmp_path / "nightly.zip") == saves
        store_match(hosted, some_match())


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can restore for another user")
def test_what_root_restores_belongs_to_the_folders_owner(tmp_path, home, hosted):
    (home / "maps" / "mine.json").write_text("{}")
    write_backup(home, file := tmp_path / "b.zip")
    (service := tmp_path / "service").mkdir()
    os.chown(service, 4242, 4242)
    for _ in range(2):
        assert (
            whomp(
                "host", "restore", str(file), env=os.environ | {"WHOMP_HOME": str(service)}
            ).returncode
            == 0
        )
    needed = [path for path in service.rglob("*") if "before-restore" not in str(path)]
    assert len(needed) > 4 and {path.stat().st_uid for path in needed} == {4242}


def test_two_restores_in_one_second_both_work(tmp_path, home, hosted):
    write_backup(home, file := tmp_path / "b.zip")
    assert len({restore_backup(file, home) for _ in range(3)}) == 3


def test_programs_that_make_one_database_at_once_all_open_it(tmp_path):
    code = """
import pathlib, sys
from whomp.saves.club.database import ClubDatabase
sys.stdin.read()
for number in range(30):
    ClubDatabase(pathlib.Path(sys.argv[1], str(number))).set_fact(sys.argv[2], 1)
"""
    commands = ([sys.executable, "-c", code, tmp_path, name] for name in "abc")
    programs = [subprocess.Popen(command, stdin=subprocess.PIPE) for command in commands]
    for program in programs:
        program.stdin.close()
    assert [program.wait() for program in programs] == [0, 0, 0]


async def test_alarms_ring_once_each_in_order_however_often_they_are_changed():
    clock, woken = ForwardClock(), []

    async def wake(game):
        woken.append(game)

    alarms = Alarms(clock)
    for moment in range(500):
        for game, delay in (("late", 2000), ("early", 1000), ("cancelled", 0)):
            alarms.set(game, clock.now() + delay + moment)
    alarms.set("cancelled", None)
    running, clock.ahead = asyncio.create_task(alarms.run(wake)), 5000
    await eventually(lambda: len(woken) >= 2)
    running.cancel()
    assert woken == ["early", "late"]


async def test_a_rated_game_gives_no_hint_until_its_unrating_is_on_disk(host):
    match = seated(some_match(), "ada", rated=True)
    ada = Client(host.server, "ada")
    await ada.ask(m.Resume(store_match(host.home, match).name))
    with full_disk():
        for _ in range(2):
            await ada.refused(m.Hint(ada.last.revision), "No space")
    assert (await ada.ask(m.Hint(ada.last.revision))).moves
    assert not host.server.store.entries()[0].summary.rated


async def test_a_copy_that_was_made_on_a_full_disk_unrates_its_game_even_if_that_is_deleted(host):
    match = seated(some_match(), "ada", rated=True)
    ada, file = Client(host.server, "ada"), store_match(host.home, match).name
    host.server.store.locks.claim(match.id)
    host.server.store.locks.note_copied(match.id)  # all that such a copy leaves behind
    await ada.ask(m.Delete(file))
    assert not host.club.results.get(match.id).rated


async def test_a_name_is_free_again_if_its_account_could_not_be_stored(host):
    accounts, device = host.club.accounts, Credential("guest-1", "", used=0)
    with pytest.raises(SaveError), host.club.database.transaction():
        accounts.create(device, "Zed")
        raise SaveError("the disk is full")
    assert accounts.create(device, "Zed").name == "Zed"
