"""The manual's examples run, and its lists are whole."""

import email.policy
import json
import re
import shlex
import socket
import subprocess
import sys
from math import inf
from pathlib import Path

import msgpack
import pytest
from msgspec.structs import asdict

import whomp.ai
import whomp.core
import whomp.saves
from tests.support.games import some_match, store_match
from tests.support.scenarios import play_out
from tests.support.terminal import WHOMP, Terminal
from tests.support.terminal import whomp as run_whomp
from whomp.ai import make_bot
from whomp.core.practice.scenario_files import read_scenario
from whomp.core.registry import GAMES
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.server.policy.limits import Limits

NAMES = whomp.core.__all__ + whomp.ai.__all__ + whomp.saves.__all__
ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def example(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def commands(name, folder):
    for command in example(name, "sh").splitlines():
        done = run_whomp(*shlex.split(command)[1:], "--json", cwd=folder)
        assert done.returncode == 0, done.stderr
        yield json.loads(done.stdout)


def python(name, *arguments):
    command = [sys.executable, "-c", example(name, "python"), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_example_bot_plays_both_games(tmp_path):
    (tmp_path / "mybot.py").write_text(example("bots", "python"))
    results = [(r["games"], r["seats"][0]["errors"]) for r in commands("bots", tmp_path)]
    assert results == [(2, 0), (2, 0)]


def test_the_example_map(tmp_path):
    (tmp_path / "ring.json").write_text(example("maps", "json"))
    (report,) = commands("maps", tmp_path)
    assert (report["territories"], report["borders"], report["warnings"]) == (4, 4, [])


def test_the_example_scenario():
    start = read_scenario(example("scenarios", "scenario").encode(), "ferry.scenario")
    assert 0 < play_out(start, make_bot("normal", "capitals"), 0, aims=True)[0] <= 3


def test_the_odds_example():
    command, output = example("playing", "console").split("\n", 1)
    assert run_whomp(*command.split()[2:]).stdout == output


def test_the_api_example_and_the_public_names():
    assert re.search(r"\n\([01],\) ", python("api"))
    assert all(f"`{name}" in page("api") for name in NAMES)


@pytest.mark.parametrize("name", GAMES)
def test_the_save_format_is_documented_field_by_field(home, name):
    path = store_match(home, some_match(name))
    save = msgpack.unpackb(path.read_bytes())
    assert python("saves", path).split()[:2] == [str(save["format"]), name]
    parts = save, save["summary"], save["setup"], save["terms"], save["position"], save["seats"][0]
    assert [key for part in parts for key in part if f"`{key}`" not in page("saves")] == []
    for event in GAMES[name].event_types:
        assert f"`{event.__struct_config__.tag}({', '.join(event.__struct_fields__)})`" in page(
            "saves"
        )


def test_every_limit_and_house_rule_is_listed():
    for name, value in asdict(Limits()).items():
        assert f"| `{name.replace('_', '-')}` | {'none' if value == inf else value} |" in page(
            "hosting"
        )
    for name, game in GAMES.items():
        rules = PRESENTERS[name].rules_file.read_text("utf-8")
        assert all(f"| `{rule.key}=" in rules for rule in game.house_rules)


def test_the_position_example():
    with Terminal(WHOMP, *shlex.split(example("playing", "sh"))[1:]) as terminal:
        terminal.sees("move, 9 left")


def test_the_architecture_names_only_files_that_exist():
    for path in re.findall(r"`([\w/]+/\w+\.py)`", page("architecture")):
        assert (ROOT / path).exists() or (ROOT / "tui" / path).exists(), path


def test_links_lead_somewhere():
    for file in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\(([^)#]+)", file.read_text("utf-8")):
            assert (file.parent / target).exists(), f"{file.name}: {target}"


def take_one_mail(listener):
    """Answer as a mail server, and return the recipients and the message."""
    connection, recipients = listener.accept()[0], []
    with connection, connection.makefile("rwb", 0) as stream:
        stream.write(b"220 ready\r\n")
        while not (command := stream.readline().lower()).startswith(b"data"):
            recipients += re.findall(rb"rcpt to:<(.*)>", command)
            stream.write(b"250 ok\r\n")
        stream.write(b"354 go on\r\n")
        message = b"".join(iter(stream.readline, b".\r\n"))
        stream.write(b"250 ok\r\n221 bye\r\n")
        stream.readline()
    return recipients, email.message_from_bytes(message, policy=email.policy.default)


def test_the_example_notifier_sends_mail_with_no_players_text_in_a_header(tmp_path):
    text = "Your turn in Capitals with =?l1?q?=0ACc:?= and Zoë."
    news = {"event": "turn", "account": "key-1", "at_table": False, "text": text}
    (tmp_path / "addresses.json").write_text('{"key-1": "ada@example.org"}')
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(30)
        code, address = example("hosting", "python"), listener.getsockname()
        assert '("localhost", 25,' in code
        (script := tmp_path / "mail").write_text(
            code.replace('"localhost", 25', repr(address)[1:-1])
        )
        with subprocess.Popen([sys.executable, script], stdin=subprocess.PIPE) as notifier:
            notifier.stdin.write(json.dumps(news).encode())
            notifier.stdin.close()
            recipients, mail = take_one_mail(listener)
    assert recipients == [b"ada@example.org"] and mail.get_content().strip() == text
    assert (mail["Subject"], mail["Cc"], notifier.returncode) == ("Whomp: turn", None, 0)
