"""Every command is offered by every face, or is exempt for a stated reason."""

import inspect
import re
from collections import Counter
from typing import get_args

import pytest

from tests.club.tables import table_for
from tests.support.clients import Client, shared
from tests.support.pages import browsing
from tests.support.screens import visiting
from tests.support.talking import listening
from whomp.tui.client.model.commands import COMMANDS, Face, resolve
from whomp.tui.client.model.table import TableSession
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.permissions import Permissions

AWAY_FROM_TABLES = {"menu", "account"}
AT_TABLES = {each.scope for each in COMMANDS} - AWAY_FROM_TABLES - {"replay", "study"}
IN_REPLAYS, IN_STUDIES = {"board", "replay"}, {"board", "study"}


@pytest.fixture
async def server(host, monkeypatch):
    """Ada has a turn to take and an invitation. All is allowed, and a table is in every state."""
    _, ada, _ = await shared(host.server, days=3)
    await ada.leave()
    await Client(host.server, "cem").ask(m.Start(table_for(days=3), "shared", "ada"))
    monkeypatch.setattr(Permissions, "allows", lambda *_: True)
    monkeypatch.setattr(TableSession, "scopes", list(AT_TABLES))
    return host.server


def owed(face, scopes):
    return [each for each in COMMANDS if each.scope in scopes and face not in each.exempt]


async def test_the_terminal_offers_each_by_its_key_or_in_a_menu(server):
    async def check(scopes, *more):
        text = await player.text()
        await player.press("end")
        text += await player.text()
        for command in owed("terminal", scopes):
            is_listed = command.label[:40] in text
            assert is_listed or command.word in more, f"{command.word} is not in\n{text}"

    async with visiting(server, "ada", (120, 40)) as player:
        text = await player.sees("1 invitation")
        assert re.search(r"y +Your turn in 1 game.*i +1 invitation.*n +Play alone", text, re.S)
        await check({"menu"}, "next", "invitation", "new")  # these three are worded as above
        await player.press("a")
        await check({"account"})
        await player.press("escape", "y")
        await player.sees("m menu  ? help")
        await player.press("m")
        await check(AT_TABLES, "menu", "keys")
        await player.press("escape", "R", "m")
        await check(IN_REPLAYS, "menu", "keys")


async def test_plain_text_offers_each_by_its_word(server):
    async def check(scopes):
        said = await ada.says("help")
        for command in owed("plain", scopes):
            assert re.search(rf"(?mi)^{command.word}\b.*: {re.escape(command.label)}", said)

    async with listening(server, "ada") as ada:
        await check(AWAY_FROM_TABLES)
        await ada.says("next")
        await check(AT_TABLES)
        await ada.says("replay")
        await check(IN_REPLAYS)


async def test_the_page_offers_each_by_a_button_or_in_a_menu(server):
    def check(scopes, *more):
        buttons = re.findall(r'data-run="(\w+)"', page.html("page"))
        for command in owed("web", scopes):
            assert command.label in page.text or command.word in (*buttons, *more), command.word

    async with browsing(server, "ada") as page:
        assert re.search("Your turn in 1 game.*1 invitation.*Play alone", page.text, re.S)
        check({"menu"}, "next", "invitation", "new")
        await page.choose("Account")
        check({"account"})
        await page.send("Back", depth=1)
        await page.choose("Your turn")
        await page.send("Run", word="menu")
        check(AT_TABLES)
        await page.choose("Replay so far")
        await page.send("Run", word="menu")
        check(IN_REPLAYS)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.word)
def test_a_command_fits_its_handler_and_some_face_has_it(command):
    handler, typed = resolve(command.handler), [""] if command.argument else []
    assert inspect.iscoroutinefunction(handler)
    inspect.signature(handler).bind("its subject", *command.given, *typed)
    assert set(command.exempt) < set(get_args(Face)) and all(command.exempt.values())


@pytest.mark.parametrize("scopes", [{"menu"}, {"account"}, AT_TABLES, IN_REPLAYS, IN_STUDIES])
def test_no_key_or_word_means_two_things_at_once(scopes):
    keys = Counter(key for each in owed("terminal", scopes) for key in each.keys.split())
    words = Counter(each.word for each in owed("plain", scopes))
    assert max(keys.values()) == max(words.values()) == 1
