"""The installed command on a real PTY."""

import json
import re
import signal
import sys
import termios

import psutil
import pytest

from tests.support.games import some_match, store_match
from tests.support.terminal import WHOMP, Terminal, whomp
from tests.support.waiting import has_ended, wait_for
from whomp.saves.files import read_save

PLAY = WHOMP, "play", "propaganda", "--seats", "human:Ada,greedy", "--seed", 1, "--pace", "instant"


def place_two_tokens(terminal):
    for token in (2, 3):
        terminal.sees(f"place your {token}")
        terminal.send("\r")
    terminal.sees("place your 4")


def is_restored(terminal):
    raw = terminal.raw
    undone = [
        raw.rfind(b"\x1b[?%dl" % mode) > raw.rfind(b"\x1b[?%dh" % mode) for mode in (1049, 1003)
    ]
    cursor_shown = raw.rfind(b"\x1b[?25h") > raw.rfind(b"\x1b[?25l")
    return all(undone) and cursor_shown and termios.tcgetattr(terminal.fd) == terminal.modes


@pytest.mark.parametrize(
    ("options", "is_told"),
    [("--seats human,easy", True), ("--seats human,easy --preset campaign", False)],
)
def test_play_says_where_the_written_rules_collapse(options, is_told):
    with Terminal(WHOMP, "play", "capitals", "--pace", "instant", *options.split()) as terminal:
        terminal.sees("place for me")
        terminal.send("q")
        assert terminal.ends() == 0
    assert terminal.raw.count(b"a first rush often wins: try --preset campaign") >= 2 * is_told
    assert is_told == (b"--preset" in terminal.raw)


def test_save_quit_and_resume():
    with Terminal(*PLAY) as terminal:
        place_two_tokens(terminal)
        terminal.send("s")
        terminal.sees("Saved as")
        terminal.send("\r")
        terminal.sees("place your 8")
        terminal.send("q")
        assert terminal.ends() == 0 and is_restored(terminal)
    names = {save["kind"]: save["name"] for save in json.loads(whomp("saves", "--json").stdout)}
    with Terminal(WHOMP, "resume") as terminal:
        terminal.sees("place your 8")
    with Terminal(WHOMP, "resume", names["quick"]) as terminal:
        terminal.sees("place your 4")


@pytest.mark.parametrize("ending", ["ctrl+c", "closed", "SIGHUP", "SIGTERM", "SIGINT"])
def test_however_it_is_stopped_the_game_stands_at_the_same_decision(home, ending):
    with Terminal(*PLAY) as terminal:
        place_two_tokens(terminal)
        if ending == "closed":
            terminal.hang_up()
        elif ending == "ctrl+c":
            terminal.send("\x03")
        else:
            terminal.process.send_signal(getattr(signal, ending))
        terminal.ends()
        assert ending == "closed" or is_restored(terminal)
    (path,) = (home / "saves").glob("*.whomp")
    state = read_save(path)[0].table.state
    assert state.actor == 0 and state.tokens[:4].count(-1) == 2


def test_an_internal_error_leaves_a_line_a_log_and_the_game(home):
    broken = (
        "from whomp.tui.client.model import looking; looking.luck_report = None\n"
        "from whomp.tui.cli import main; main()"
    )
    with Terminal(sys.executable, "-c", broken, *PLAY[1:]) as terminal:
        place_two_tokens(terminal)
        terminal.send("k")
        assert terminal.ends() == 1 and is_restored(terminal)
        assert b"an internal error" in terminal.raw and b"Traceback" not in terminal.raw
    assert "Traceback" in (home / "whomp.log").read_text()
    with Terminal(WHOMP, "resume") as terminal:
        terminal.sees("place your 4")


@pytest.mark.parametrize("ending", ["q", "kill"])
def test_no_thinking_bot_outlives_the_program(tmp_path, ending):
    bot, sign = tmp_path / "spin.py", tmp_path / "thinking"
    bot.write_text(
        f"class Spin:\n  def choose(self, view, budget):\n    open({str(sign)!r}, 'w')\n"
        "    while True: pass\n"
    )
    seats = f"{bot}:Spin,{bot}:Spin"
    with Terminal(WHOMP, "play", "capitals", "--seats", seats, "--think", 600) as terminal:
        terminal.sees("is thinking")
        wait_for(sign.exists, terminal.read)
        workers = psutil.Process(terminal.process.pid).children(recursive=True)
        assert workers
        terminal.send("q") if ending == "q" else terminal.process.kill()
        terminal.ends()
    wait_for(lambda: all(map(has_ended, workers)))


def test_two_programs_on_one_save_keep_both_games(home):
    store_match(home, some_match())
    with Terminal(WHOMP, "resume") as first:
        first.sees("Ada:")
        with Terminal(WHOMP, "resume") as second:
            second.sees("playing on in a copy")
            for terminal in (first, second):
                terminal.send("q")
                assert terminal.ends() == 0
    assert len(list((home / "saves").glob("*.whomp"))) == 2


def test_shrinking_in_the_middle_of_a_dialog_asks_for_room_and_loses_nothing():
    with Terminal(*PLAY) as terminal:
        terminal.sees("place your 2")
        terminal.send(":place Jap")
        terminal.sees("› place Jap")
        terminal.resize((60, 20))
        terminal.sees("Whomp needs 80x24")
        terminal.resize((120, 40))
        terminal.sees("› place Jap")
        terminal.send("an\r")
        terminal.sees("place your 3")


@pytest.mark.parametrize(
    ("environ", "present", "absent"),
    [
        ({"COLORTERM": "truecolor"}, rb"48;2;", rb"\x1b\[4[0-7]m"),
        ({}, rb"48;5;", rb"48;2;"),
        ({"TERM": "xterm"}, rb"[\[;](4|10)[0-7]m", rb"[34]8;[25];"),
        ({"NO_COLOR": "1"}, rb"\x1b\[7[;m]", rb"[\[;]([349][0-7]|10[0-7]|[34]8;[0-9;]+)m"),
        ({"LANG": "C"}, rb"Ada", rb"[\x80-\xff]"),
        ({"LC_ALL": "POSIX"}, rb"Ada", rb"[\x80-\xff]"),
    ],
)
def test_the_output_keeps_to_what_the_terminal_can_show(environ, present, absent):
    with Terminal(*PLAY, env=environ) as terminal:
        terminal.sees("place your 2")
        terminal.send("?")
        terminal.sees("close")
        assert re.search(present, terminal.raw) and not re.search(absent, terminal.raw)


def test_a_broken_settings_file_gives_a_warning_and_the_menu(home):
    home.mkdir()
    (home / "settings.json").write_text('{"theme": 3')
    with Terminal(WHOMP) as terminal:
        terminal.sees("New game")
        terminal.sees("line 1 is broken")


def test_a_dialog_that_was_scrolled_leaves_nothing_behind():
    with Terminal(*PLAY) as terminal:
        terminal.sees("place your 2")
        terminal.send("?")
        terminal.sees("pgdn more")
        terminal.send("\x1b[6~")
        terminal.sees("quick-save")
        terminal.send("q")
        terminal.sees("place your 2")
        wait_for(lambda: "Help" not in terminal.text, terminal.read)
