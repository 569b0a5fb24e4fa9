"""Data folders with a record and a club, and a backup, byte for byte as a release wrote them.

`expected.json` holds what that release printed of them. Its secrets are for these tests alone.
"""

import json
import shutil
from pathlib import Path

import aiohttp
import pytest

from tests.release.outputs import narrowed, printed_json
from tests.support.browser import Browser
from tests.support.hosting import Server, key_of
from tests.support.talking import piped
from tests.support.terminal import whomp

FORMAT_3 = Path(__file__).with_name("folders") / "format-3"
EXPECTED = json.loads((FORMAT_3 / "expected.json").read_text("utf-8"))


@pytest.fixture
def local(home):
    return shutil.copytree(FORMAT_3 / "local", home)


@pytest.fixture(params=["folder", "backup"])
def server(request, home, tmp_path):
    if request.param == "folder":
        shutil.copytree(FORMAT_3 / "host", home)
    else:
        assert whomp("host", "restore", FORMAT_3 / "backup.zip").returncode == 0
    with Server(tmp_path, "--web", 0) as running:
        yield running


def test_every_save_shows_the_same_game():
    for file, expected in EXPECTED["show"].items():
        assert narrowed(printed_json("show", FORMAT_3 / file), expected) == expected


@pytest.mark.parametrize("command", ["saves", "stats"])
def test_the_same_saves_and_record_are_listed(local, command):
    assert narrowed(printed_json(command), EXPECTED[command]) == EXPECTED[command]


def test_a_daily_deal_keeps_its_score_and_one_under_way_goes_on(local):
    said = piped(["quit"], "daily", "propaganda", "--date", "2026-12-30", "--plain")
    assert "Whomp daily 2026-12-30, Propaganda: won in round 8, 25 to 16. =+++++++" in said
    said = piped(["resign yes"], "daily", "capitals", "--date", "2026-12-30", "--plain")
    assert "Whomp daily 2026-12-30, Capitals: resigned in round 2" in said


def test_a_rated_game_under_way_moves_the_rating_that_was_stored(local):
    piped(["resign yes"], "resume", "--plain")
    before, after = EXPECTED["stats"]["propaganda"], printed_json("stats")["propaganda"]
    assert (after["played"], after["rated"]) == (before["played"] + 1, before["rated"] + 1)
    assert before["rating"] - 200 < after["rating"] < before["rating"]


async def test_a_host_keeps_its_key_accounts_tables_and_ratings(server):
    assert EXPECTED["host_key"] in server.log
    for command in ("players", "tables"):
        assert narrowed(printed_json("host", command), EXPECTED[command]) == EXPECTED[command]
    assert "Les Marches" in whomp("maps").stdout

    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http:
        browser = Browser(server, http, Cookie=f"whomp={EXPECTED['cookie']}")
        await (await browser.visit()).sees("You are Ada")
    assert "banned" in await (await server.visit(key_of("eve"))).farewell()

    guest = await server.visit(term="dumb")
    await guest.sees("Menu>")
    await guest.does(f"link {EXPECTED['rejoin_code']}\r", "Invited: Propaganda on Isles")

    ada = await server.visit(key_of("ada"), term="dumb")
    assert "Club night is on Friday" in await ada.sees("1. Your turn in Capitals, round 3")
    await ada.does("1\r", "Ada: ")
    bea = await server.visit(key_of("bea"))
    await bea.sees("Leaderboard")
    board = await bea.does("b", "1505")
    assert "1579" in board
