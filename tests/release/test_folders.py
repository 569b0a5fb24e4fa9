"""Whole data folders, byte for byte as a release wrote them, still open.

`expected.json` holds what that release printed of them. The host's key is for these tests alone.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.release.outputs import narrowed, printed_json
from tests.support.hosting import Server, key_of
from tests.support.terminal import WHOMP, Terminal
from tests.support.waiting import wait_for
from whomp.core import builtin_maps

FORMAT_1 = Path(__file__).with_name("folders") / "format-1"
EXPECTED = json.loads((FORMAT_1 / "expected.json").read_text("utf-8"))


@pytest.fixture
def local(home):
    return shutil.copytree(FORMAT_1 / "local", home)


@pytest.fixture
def server(home, tmp_path):
    shutil.copytree(FORMAT_1 / "host", home)
    with Server(tmp_path) as running:
        yield running


@pytest.mark.parametrize("file", EXPECTED["show"])
def test_every_save_shows_the_same_game(file):
    expected = EXPECTED["show"][file]
    assert narrowed(printed_json("show", FORMAT_1 / file), expected) == expected


@pytest.mark.parametrize("command", ["saves", "maps"])
def test_the_same_saves_and_maps_are_listed(local, command):
    built_in_since = set(builtin_maps()) - {"world", "isles"}
    listed = [row for row in printed_json(command) if row["name"] not in built_in_since]
    assert narrowed(listed, EXPECTED[command]) == EXPECTED[command]


def test_the_added_map_keeps_its_names(local, tmp_path):
    table = "--map", "marches", "--seats", "greedy,greedy", "--games", 1
    printed_json("arena", "capitals", *table, "--save-to", tmp_path / "games")
    (save,) = (tmp_path / "games").glob("*.whomp")
    expected = EXPECTED["show"]["local/saves/028c0b41-auto.whomp"]["territories"]
    assert printed_json("show", save)["territories"] == expected and "Weißdorn" in expected


def test_a_named_save_is_resumed_and_saved_again_unchanged(local):
    before = {save["path"] for save in printed_json("saves")}
    with Terminal(WHOMP, "resume", "Before the storm") as terminal:
        terminal.sees("Zoë")
        terminal.send("s")
        quick = wait_for(
            lambda: [
                save
                for save in printed_json("saves")
                if save["kind"] == "quick" and save["path"] not in before
            ],
            terminal.read,
        )
    expected = EXPECTED["show"]["local/saves/0c948bba-316981e1.whomp"]
    assert narrowed(printed_json("show", quick[0]["path"]), expected) == expected


def test_the_settings_apply(local):
    with Terminal(WHOMP) as terminal:
        terminal.sees("Continue")
        terminal.send("s")
        for value in ("Zoë", "fast", "light", "colour-blind"):
            terminal.sees(value)


async def test_a_host_keeps_its_key_and_its_players_their_games_and_settings(server):
    assert EXPECTED["host_key"] in server.log
    ada, bea = [await server.visit(key_of(name)) for name in ("ada", "bea")]
    await ada.sees("Continue")
    listed = await ada.does("l", "propaganda-3d0a87")
    assert "Saved games  3" in listed
    await ada.does("\x1b[F", "capitals-479d13-quick")
    await bea.sees("Continue")
    await bea.does("c", "Béa")
    await bea.sees("Ada")


async def test_a_hosted_players_settings_are_kept(server):
    ada = await server.visit(key_of("ada"))
    await ada.sees("Continue")
    await ada.does("s", "light")
    await ada.sees("Ada")


async def test_a_guests_rejoin_code_still_works(server):
    guest = await server.visit()
    await guest.sees("Rejoin")
    await guest.does(f"r{EXPECTED['rejoin_code']}\r", "Continue")
    await guest.does("l", "propaganda-946ede")
