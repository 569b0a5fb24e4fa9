"""The load screen, resuming, and trouble with the disk."""

import errno
import os
import time

import pytest

from tests.support.games import advance, some_match, store_match
from tests.support.screens import running
from whomp.saves.codec import Encoder
from whomp.saves.files import read_save
from whomp.saves.store import Store


def names(home):
    return {entry.name for entry in Store(home / "saves").entries()}


async def test_a_damaged_file_hides_no_other_and_says_what_is_wrong(home):
    store_match(home, some_match("capitals", preset="balanced"), "named", "campaign")
    (broken := home / "saves" / "broken.whomp").write_bytes(b"")
    os.utime(broken, (time.time() + 1,) * 2)  # first in the list, however coarse the disk's clock
    async with running(home) as player:
        await player.press("l")
        assert "campaign" in await player.sees("empty")
        await player.press("down", "enter")
        await player.sees("Round 3")


async def test_renaming_takes_any_text_and_deleting_asks_first(home):
    store_match(home, some_match(), "named", "old")
    async with running(home) as player:
        await player.press("l", "r", "ctrl+u")
        await player.type("../../up")
        assert names(home) == {"../../up"}
        assert {path.parent for path in home.parent.rglob("*.whomp")} == {home / "saves"}
        await player.press("d", "enter")
        assert names(home) == {"../../up"}
        await player.press("d", "y")
        assert names(home) == set()


async def test_the_previous_copy_is_offered_and_the_damaged_file_is_kept_aside(home):
    match = some_match()
    store_match(home, match)
    path = store_match(home, match)
    damaged = path.read_bytes()[:-40]
    path.write_bytes(damaged)
    async with running(home) as player:
        await player.press("l", "enter")
        await player.sees("previous copy")
        await player.press("enter")
        await player.decision()
        assert player.scene.state == match.table.state
        await player.play(until=lambda state: state.round > 3)
        assert player.scene.status.id == match.id
    assert [each.read_bytes() for each in path.parent.glob("*.damaged-*")] == [damaged]


async def test_any_seat_can_be_handed_over_on_resuming(home):
    path = store_match(home, some_match())
    async with running(home) as player:
        await player.press("l", "p")
        await player.sees("Seat 2")
        await player.press("down", "down", "down", "enter", "home", "enter")
    assert [seat.bot for seat in read_save(path)[0].seats] == [None, None]


async def test_a_full_disk_is_shown_the_old_save_stays_and_play_goes_on(home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    match = some_match()
    path = store_match(home, match)
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    async with running(home, match) as player:
        await player.play(until=lambda state: state.round > 3)
        await player.sees("Could not save: No space left")
        await player.press("q")
        await player.sees("Leave anyway")
        assert path.read_bytes() == before
        monkeypatch.undo()
        await player.press("escape", "q")
    assert read_save(path)[0].table.state == match.table.state


async def test_a_long_list_is_fetched_as_the_cursor_goes_down_it(home):
    match = some_match()
    for number in range(230):
        match.id = f"{number:08x}"
        (home / "saves").mkdir(parents=True, exist_ok=True)
        (home / "saves" / f"{number}.whomp").write_bytes(
            Encoder(match).encode("named", f"n{number}.")
        )
    async with running(home) as player:
        await player.press("l")
        await player.sees("Saved games  230")
        await player.press("end")
        await player.sees("n0. ")


async def test_an_older_save_goes_on_in_one_copy_however_often_it_is_opened(home):
    store_match(home, match := some_match(), "quick")
    advance(match.table, until=lambda state: state.round == 5 and state.actor == 0)
    store_match(home, match)
    async with running(home) as player:
        await player.press("l", "down", "enter")
        await player.sees("playing on in a copy")
        await player.play(until=lambda state: state.round > 3)
        await player.press("q", "l")
        assert "round 5" in await player.sees("Copy of Propaganda")
        await player.press("down", "down", "enter")
        await player.sees("replaces your last try")
        await player.press("y")
        await player.sees("playing on in a copy")
    assert len(names(home)) == 3


async def test_choosing_the_game_at_hand_returns_to_it_and_a_pause_opens_no_dialog(home):
    async with running(home, some_match()) as player:
        await player.press("l", "enter")
        assert player.page.page is player.board
        await player.press("p", "s", "l", "enter")
        assert player.page.page is player.board and player.scene.status.paused
        await player.press("l", "p")
        await player.sees("Seat 2")


async def test_a_game_that_was_left_unsaved_closes_once_the_disk_has_room(home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = store_match(home, some_match())
    monkeypatch.setattr(os, "fsync", full)
    async with running(home) as player:
        await player.press("c")
        await player.play(until=lambda state: state.round > 3)
        await player.press("q")
        await player.sees("Leave anyway")
        await player.press("y")
        await player.sees("Quick play")
        monkeypatch.undo()
        await player.until(lambda: not player.server.rooms)
        assert read_save(path)[0].table.state.round == 4
        await player.press("l", "d", "y")
        await player.sees("No saved games")
    assert not any((home / "saves" / "locks").iterdir())


@pytest.mark.parametrize("kind", ["auto", "named"])
async def test_a_save_may_be_renamed_to_its_own_name_in_another_case(home, kind):
    store_match(home, some_match(), kind, "old" * (kind == "named"))
    async with running(home) as player:
        for name in ("ada", "Ada"):
            await player.press("l", "r", "ctrl+u")
            await player.type(name)
            assert names(home) == {name}
            await player.press("escape")
