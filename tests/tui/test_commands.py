"""The commands that need no screen, and what a mistake is told."""

import json
import subprocess
import sys

import pytest

from tests.support.games import some_match, store_match
from tests.support.terminal import whomp
from whomp.tui.cli.program import run_command


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = run_command(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play chess", "chess|propaganda|capitals"),
        ("play capitals --seats human,wizard", "wizard|heuristic"),
        ("play capitals --seats human,nowhere.py:Bot", "nowhere.py"),
        ("play capitals --seats " + ",".join(["random"] * 7), "2 to 6|7"),
        ("play capitals --rule heavvy=on", "heavvy|heavy"),
        ("play capitals --rule heavy=maybe", "maybe|off"),
        ("play capitals --rule heavy", "KEY=VALUE"),
        ("play capitals --preset wild", "wild|balanced"),
        ("play capitals --map atlantis", "atlantis|world"),
        ("play capitals --map atlantis.map", "atlantis.map"),
        ("play capitals --think nan", "thinking time"),
        ("play capitals --pace warp", "warp|instant"),
        ("resume", "no unfinished game"),
        ("show nothing", "nothing|no saves"),
        ("odds 5/x/1 3", "5/x/1"),
        ("odds 0 3", "at least one unit"),
        ("arena propaganda --seats human,greedy", "human|greedy"),
        ("serve --host 0.0.0.0 --limit none=1", "--allow|--open"),
        ("serve --limit tabels=1", "tabels|tables"),
        ("dance", "dance|--help"),
    ],
)
def test_a_mistake_gets_a_line_or_two_with_the_cause_and_the_choices(run, command, words):
    status, out, err = run(*command.split())
    assert status == 2 and not out and 1 <= len(err.splitlines()) <= 2
    assert all(word in err for word in words.split("|")), err


def test_a_damaged_save_is_named_with_its_previous_copy(run, home):
    match = some_match()
    store_match(home, match)
    path = store_match(home, match)
    path.write_bytes(path.read_bytes()[:200])
    status, _, err = run("resume")
    assert status == 2 and path.name in err and "previous copy" in err


def test_saves_and_show_give_a_spectators_view(run, home):
    match = some_match("capitals", seed=987654321, until=lambda s: any(s.hands), preset="balanced")
    store_match(home, match, "named", "campaign")
    (listed,) = json.loads(run("saves", "--json")[1])
    assert (listed["name"], listed["kind"], listed["finished"]) == ("campaign", "named", False)
    text, data = run("show", "campaign")[1], run("show", listed["path"], "--json")[1]
    assert " takes " in text and "987654321" not in text + data
    shown = json.loads(data)
    assert shown["actions"] == len(match.table.history.steps)
    assert {card for hand in shown["position"]["hands"] for card in hand} == {-1}


def test_odds(run):
    odds = json.loads(run("odds", "1/0/0", "1/0/0", "--json")[1])
    assert odds["attacker_survives"] == pytest.approx(0.4)
    assert odds["both_destroyed"] == pytest.approx(0.2)
    assert "estimate" in run("odds", "5000", "5000")[1]


def test_an_added_map_is_known_by_name(run, tmp_path):
    file = tmp_path / "Ring.map"
    lands = "".join(
        f"L{n},{n * 9},{n % 3 * 9},All,L{(n + 1) % 9},L{(n - 1) % 9}\n" for n in range(9)
    )
    file.write_text(f"[Continents]\nAll=2\n[Territories]\n{lands}")
    checked = json.loads(run("maps", "check", file, "--json")[1])
    assert (checked["territories"], checked["borders"], checked["one_way"]) == (9, 9, 0)
    assert run("maps", "add", file)[0] == 0
    file.unlink()
    assert "ring" in run("maps")[1]
    report = run(
        "arena", "propaganda", "--map", "ring", "--seats", "greedy,greedy", "--games", 2, "--json"
    )
    assert json.loads(report[1])["games"] == 2


def test_without_a_terminal_it_says_so():
    for arguments in ((), ("play", "capitals")):
        done = whomp(*arguments)
        assert done.returncode == 1 and "needs a terminal" in done.stderr


def test_commands_without_a_screen_do_not_import_textual(home):
    path = store_match(home, some_match())
    script = f"""
import sys
from whomp.tui.cli.program import run_command
for command in (["saves"], ["show", {str(path)!r}], ["odds", "3", "2"], ["maps"]):
    assert run_command(command) == 0
assert "textual" not in sys.modules and "asyncssh" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
