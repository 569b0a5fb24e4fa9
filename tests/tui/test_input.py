"""Keys in order, text fields, other keyboards, and users' text in stock widgets."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import AsyncMock

import psutil
import pytest
from textual import events

import whomp.tui.client
from tests.support.boards import grid_map
from tests.support.games import some_match, store_match
from tests.support.hosting import Server, new_key
from tests.support.screens import running
from tests.support.terminal import WHOMP, Terminal
from tests.support.waiting import wait_for
from tests.tui.test_terminal import PLAY, is_restored, place_two_tokens
from whomp.core.board.files import parse_map
from whomp.saves.settings_file import read_settings
from whomp.saves.store import Store
from whomp.tui.client.model.commands import COMMANDS
from whomp.tui.client.model.table import TableSession
from whomp.tui.client.terminal.look.terminal import detect_colours, detect_unicode


async def test_typing_ahead_through_screens_and_dialogs_lands_in_order(home):
    seats = ["down", "down", "down", "left", "down", "down", *"Ada", "down"]
    seats += ["enter", "home", "enter", "down", *"Bea"]
    to_written = ["down", "left"]
    moves = [*":place Peru", "enter", *"/Japan", "enter", "enter", "m", "S", *"Early", "enter"]
    async with running(home) as player:
        await player.press("n", *seats, *to_written, "home", "enter", *moves)
        board, state = player.scene.board, player.scene.state
        assert {board.names[land] for land in state.tokens if land >= 0} == {"Peru", "Japan"}
    assert Store(home / "saves").named("Early").summary.players == ("Ada", "Bea")


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        (["home", "X"], "XAda King"),
        (["left", "left", "backspace", "end", "s"], "Ada Kngs"),
        (["ctrl+w"], "Ada "),
        (["ctrl+left", "delete"], "Ada ing"),
        (["ctrl+u", *"q:e"], "q:e"),
    ],
)
async def test_text_fields_edit_as_people_expect(home, keys, name):
    async with running(home) as player:
        await player.press("s", *"Ada King", *keys, "escape")
    assert read_settings(home / "settings.json")[0].name == name


async def test_a_paste_is_one_plain_line_cut_to_the_limit(home):
    async with running(home) as player:
        await player.press("s", "A")
        await player.send(events.Paste("\x1b[2Jda\r\n" + "x" * 500))
        await player.press("escape")
    assert read_settings(home / "settings.json")[0].name == "A[2Jda xxxxxxxxx"


@pytest.mark.parametrize("text", ["[/]", "[b]x", "[@click=quit]x", "$a[$accent]"])
async def test_users_text_stays_text_in_every_widget(home, text):
    board = parse_map(grid_map(4, 3, lambda n: f"N{n}{text}").encode(), text).board
    match = some_match("capitals", board=board, until=lambda s: s.phase == "buy" and s.actor == 0)
    match.seats[0].name = text
    store_match(home, match, "named", text)
    (home / "maps").mkdir()
    (home / "maps" / f"{text.replace('/', '')}.map").write_text("broken")
    async with running(home, size=(120, 40)) as player:

        async def shows(words, *keys):
            await player.press(*keys)
            await player.sees(words, 10)

        await shows(f"{text.replace('/', '')}.map", "n", "down", "down", "left")  # a toast
        await shows(f"{text}  ", "escape", "l")
        await shows(f"Delete {text}?", "d")
        await shows(f"› {text}", "n", "r")
        await shows(f"{text}: buy", "escape", "enter")
        await shows(f"Buy in {board.names[player.scene.cursor]}", "enter")
        await shows(f"  N1{text}", "escape", "/")
        await shows(f"called z{text}", "z", *text, "enter")
        await shows(f"Person  ▼ {text}", "escape", "o")


async def test_caps_lock_changes_nothing_but_the_keys_that_are_capitals(home):
    match = some_match()
    store_match(home, match)
    async with running(home) as player:
        await player.press("C", "escape", "K")
        await player.sees("expected")
        await player.press("Q", "S", *"LOUD", "enter")
        await player.sees("Saved as LOUD")


@pytest.mark.parametrize(("locale", "shown"), [("ru_RU", "expected"), ("sr_RS", "switch your")])
async def test_a_cyrillic_key_works_where_its_place_is_known(home, monkeypatch, locale, shown):
    monkeypatch.setenv("LANG", f"{locale}.UTF-8")
    async with running(home, some_match()) as player:
        await player.press("л")
        await player.sees(shown)


async def test_a_right_click_steps_back_and_the_log_scrolls_to_its_start(home):
    async with running(home, some_match(until=lambda s: s.round == 9 and s.actor == 0)) as player:
        await player.press("escape", "v")
        assert "Set-up" not in await player.sees("Round 9 · Ada")
        while "Set-up" not in await player.text():
            await player.press("pageup")
        await player.click_at(40, 12, button=3)
        assert player.page.page is player.board


def test_a_byte_that_is_not_utf_8_costs_no_other_key():
    with Terminal(*PLAY) as terminal:
        terminal.sees("place your 2")
        os.write(terminal.fd, b"\xe9\r")
        terminal.sees("place your 3")
        os.write(terminal.fd, b"\xff\x1b[C:pl\xe9\x7face Peru\r")
        terminal.sees("place your 4")


def test_the_kitty_protocol_is_never_asked_for_and_an_input_methods_text_is_typed():
    with Terminal(WHOMP) as terminal:
        terminal.sees("Settings")
        terminal.send("s日本語の名前")
        terminal.sees("日本語の名前")
        assert not re.search(rb"\x1b\[>\d+u", terminal.raw)


def test_exported_columns_and_lines_do_not_hide_the_real_size():
    with Terminal(*PLAY, size=(120, 40), env={"COLUMNS": "70", "LINES": "20"}) as terminal:
        terminal.sees("Armies")


def test_redirected_output_is_refused_before_a_game_is_made(home):
    with Terminal("sh", "-c", '"$@" > /dev/null', "sh", *PLAY) as terminal:
        assert terminal.ends() == 1 and b"with nothing redirected" in terminal.raw
    assert not list(home.rglob("*.whomp"))


@pytest.mark.parametrize(("theme", "paper"), [("dark", "black"), ("light", "brightwhite")])
def test_with_16_colours_nothing_depends_on_the_terminals_own_background(home, theme, paper):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"theme": theme}))
    with Terminal(*PLAY, env={"TERM": "xterm"}) as terminal:
        for key, words in (("", "place your 2"), ("m", "Quick-save"), ("o", "Seat 2")):
            terminal.send(key)
            terminal.sees(words)
            while terminal.read(0.3):
                pass
            cells = terminal.cells()
            assert {cell.bg for cell in cells} >= {paper} and "default" not in {c.bg for c in cells}
            assert [c for c in cells if c.data.strip() and c.fg in (c.bg, "default")] == []


@pytest.mark.parametrize(
    ("term", "colours"),
    [
        ("alacritty", "256"),
        ("foot", "256"),
        ("wezterm", "256"),
        ("xterm-direct", "truecolor"),
        ("linux", "16"),
    ],
)
def test_terminals_by_name(term, colours):
    assert detect_colours({"TERM": term}) == colours


def test_a_utf_8_character_type_alone_is_enough_for_unicode():
    script = f"import os, {detect_unicode.__module__} as t; print(t.detect_unicode(os.environ))"
    for environ, unicode in (({"LC_CTYPE": "C.UTF-8"}, True), ({"LANG": "C"}, False)):
        done = subprocess.run([sys.executable, "-c", script], env=environ, capture_output=True)
        assert done.stdout.strip() == str(unicode).encode()


def test_ctrl_z_returns_to_the_shell_and_fg_redraws():
    with Terminal("bash", "--norc", "-i", env={"PS1": "ready$ ", "HISTFILE": ""}) as terminal:
        terminal.sees("ready$")
        terminal.send(" ".join(map(str, PLAY)) + "\r")
        place_two_tokens(terminal)
        terminal.send("\x1a")
        wait_for(lambda: b"Stopped" in terminal.raw, terminal.read)
        assert terminal.raw.rfind(b"\x1b[?1049l") > terminal.raw.rfind(b"\x1b[?1049h")
        terminal.send("clear; echo wiped$((1+1))\r")
        assert "place your" not in terminal.sees("wiped2")
        terminal.send("fg\r")
        terminal.sees("place your 4")
        terminal.send("\r")
        terminal.sees("place your 8")
        (game,) = psutil.Process(terminal.process.pid).children()
        terminal.send("q")
        wait_for(lambda: not game.is_running(), terminal.read)


def test_keys_keep_their_order_after_a_stop_from_outside():
    with Terminal(*PLAY) as terminal:
        terminal.sees("place your 2")
        for number in (signal.SIGSTOP, signal.SIGCONT):
            terminal.process.send_signal(number)
        wait_for(lambda: terminal.raw.count(b"\x1b[?1049h") == 2, terminal.read)
        for key in ":place Eastern Australia":
            terminal.send(key)
            terminal.read(0.005)
        terminal.sees("› place Eastern Australia")
        terminal.send("\x03")
        assert terminal.ends() == 0 and is_restored(terminal)


async def test_over_ssh_ctrl_z_stops_nothing_and_the_mouse_can_be_turned_off(tmp_path):
    key, mouse_on = new_key(), b"\x1b[?1003h"
    with Server(tmp_path) as server:
        first = await server.visit(key)
        await first.sees("Play alone")
        await first.does("\x1as" + "\x1b[B" * 8 + "\x1b[Cq", "Play alone")
        first.send("q")
        await first.farewell()
        second = await server.visit(key)
        await second.sees("Play alone")
    assert mouse_on in first.raw and mouse_on not in second.raw


def test_the_client_names_nothing_private_of_textuals():
    """Neither an import, nor an attribute that would override or read one of Textual's."""
    from textual.app import App
    from textual.drivers.linux_driver import LinuxDriver
    from textual.screen import Screen
    from textual.widgets import DataTable, Input, OptionList, Select

    bases = App(), Screen(), DataTable, Input, OptionList, Select, LinuxDriver
    private = {name for base in bases for name in dir(base) if re.fullmatch("_[a-z_]+", name)}
    for path in Path(whomp.tui.client.__file__).parent.rglob("*.py"):
        source = path.read_text("utf-8")
        assert not re.search(r"textual[\w.]*\._|from textual.* import .*\b_", source), path
        if "from textual" in source:
            assert set(re.findall(r"(?:\.|def )(_[a-z]\w*)", source)) & private == set(), path


async def test_a_click_on_a_key_keeps_its_place_among_typed_keys(home):
    async with running(home, match := some_match()) as player:
        before, row = match.table.state.copy(), (await player.sees("m menu")).split("\n")[-1]
        kinds, place = (events.MouseDown, events.MouseUp), (row.index("m menu"), 23)
        clicks = [kind(None, *place, 0, 0, 1, False, False, False) for kind in kinds]
        await player.send(*clicks, events.Key("e", "e"))
        await player.sees("Quick-save")
        assert match.table.state == before


async def test_a_users_own_bot_can_be_chosen_again_after_another(home, tmp_path):
    (tmp_path / "own.py").write_text("class Own:\n    def choose(self, view, _): return 'end'\n")
    match, bot = some_match(), f"{tmp_path / 'own.py'}:Own"
    match.seats[1].bot = bot
    async with running(home, match, trusted=[bot]) as player:
        await player.press("o", "end", "right")
        assert match.seats[1].bot is None
        await player.press("left")
        assert match.seats[1].bot == bot


async def test_a_click_on_any_key_that_a_bar_can_name_runs_its_command(home, monkeypatch):
    at_boards = [c for c in COMMANDS if c.key and c.scope not in ("menu", "account")]
    async with running(
        home, some_match(until=lambda state: False, rules={"round-limit": "1"})
    ) as player:
        await player.sees("Game over")
        await player.press("escape")
        monkeypatch.setattr(player.app.client, "run", run := AsyncMock())
        for command in at_boards:
            monkeypatch.setattr(TableSession, "scopes", [command.scope])
            keys = [(command.key, f"do {command.word}")]
            player.board.prompt = lambda keys=keys: ([], keys)
            player.page.redraw()
            await player.click(f"do {command.word}")
            await player.click_at(0, 0)  # or the next click would be the second of a pair
            assert run.await_args.args == (command,)


async def test_with_no_colours_a_list_still_shows_its_cursor(home):
    async def reversed_rows():
        rows = await player.strips()
        return [row.text for row in rows if any(s.style and s.style.reverse for s in row)]

    store_match(home, some_match())
    async with running(home, colours="none") as player:
        await player.sees("Continue")
        for keys, marked in ((["down"], "Quick play"), ("l", "Propaganda"), ("qn", "Start")):
            await player.press(*keys)
            await player.sees(marked)
            assert marked in " ".join(await reversed_rows())


async def test_ctrl_c_just_as_a_dialog_opens_ends_without_an_error(home):
    async with running(home, some_match()) as player:
        await player.decision()
        await player.board.run("luck")
        await player.app.on_event(events.Key("ctrl+c", None))
    assert player.app.return_code == 0


async def test_a_key_for_a_board_that_has_just_been_covered_does_nothing(home):
    async with running(home, some_match()) as player:
        await player.decision()
        table = player.board
        await table.run("replay")
        await table.press("k")
        assert player.app.client.pages[-1].page is player.board is not table
