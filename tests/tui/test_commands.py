"""The commands that need no screen, and what a mistake is told."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.boards import CONQUEST, grid_map
from tests.support.games import some_match, store_match
from tests.support.terminal import WHOMP, Terminal, whomp
from whomp.core.registry import GAMES
from whomp.saves.maps import MapLibrary
from whomp.tui import __version__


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


def test_the_version_is_shown_beside_other_options(run):
    assert run("--plain", "--version") == (0, f"whomp {__version__}\n", "")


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


@pytest.mark.parametrize(
    "typed",
    [
        "arena Capitals --map World --preset Balanced --seats Easy,Normal,Hard --rule Heavy=On",
        "ARENA capitals --Preset BALANCED --seats easy_bot,NORMAL,Mcts, --RULE heavy=yes",
    ],
)
def test_what_is_typed_may_be_in_any_case_and_in_the_screens_words(run, tmp_path, typed):
    clean = "arena capitals --preset balanced --seats greedy,heuristic,mcts --rule heavy=on"
    fixed = "--games", 1, "--seed", 1, "--simulations", 0, "--round-cap", 1
    shown = []
    for folder, command in enumerate((typed, clean)):
        assert run(*command.split(), *fixed, "--save-to", tmp_path / str(folder))[0] == 0
        shown.append(run("show", *(tmp_path / str(folder)).glob("*.whomp"), "--json")[1])
    assert shown[0] == shown[1]


def test_play_takes_the_screens_words_and_a_bot_in_the_home_folder(tmp_path):
    (tmp_path / "bot.py").write_text(
        "class X:\n  def choose(self, view, _): return view.moves()[0]"
    )
    table = "--seats", "Human:Ada, Hard,~/bot.py:X", "--map", "Isles", "--pace", "Fast"
    with Terminal(WHOMP, "play", "Propaganda", *table, env={"HOME": str(tmp_path)}) as terminal:
        assert "failed" not in terminal.sees("Ada: place your 2")
        terminal.send("o")
        terminal.sees("fast")


@pytest.mark.parametrize(
    "command",
    [
        "play capitals --seats human,{}.py:Bot",
        "play capitals --seats human,~{}/bot.py:Bot",
        "play capitals --map {}.map",
        "arena capitals --seats {}.py:Bot,greedy",
        "maps check {}",
        "show {}",
    ],
)
def test_a_path_of_5000_characters_gets_a_plain_refusal(run, command):
    status, _, err = run(*command.format("x" * 5000).split())
    assert status == 2 and len(err) < 300 and "internal" not in err


RUSSIAN = "Москва Тверь Казань Омск Сочи Тула Пермь Самара".split()  # noqa: SIM905


def names_in(home, name):
    return list(MapLibrary(home / "maps").board(name).names)


def test_maps_check_names_the_encoding_and_an_added_map_keeps_the_choice(run, home, tmp_path):
    file = tmp_path / "rus.map"
    file.write_bytes(grid_map(4, 2, RUSSIAN.__getitem__).encode("cp1251"))
    checked = json.loads(run("maps", "check", file, "--json")[1])
    assert (checked["encoding"], checked["names"]) == ("cp1251", RUSSIAN)
    assert re.search(r"encoding +cp1251\nnames +Москва, Тверь", run("maps", "check", file)[1])
    assert (
        "read as cp1251"
        in run("arena", "capitals", "--map", file, "--games", 1, "--think", 0.01)[2]
    )
    chosen = [name.encode("cp1251").decode("koi8-r") for name in RUSSIAN]
    assert (
        json.loads(run("maps", "check", file, "--encoding", "KOI8-R", "--json")[1])["names"]
        == chosen
    )
    run("maps", "add", file)
    assert names_in(home, "rus") == RUSSIAN
    run("maps", "add", file, "--encoding", "koi8-r")
    assert names_in(home, "rus") == chosen and "rus-2" not in run("maps")[1]
    assert (home / "maps" / "rus.map").stat().st_mode & 0o777 == 0o644


def test_a_map_in_the_folder_is_found_in_any_case_and_never_written_over(run, home, tmp_path):
    (home / "maps").mkdir(parents=True)
    (home / "maps" / "EUROPE.MAP").write_text(grid_map(4, 2, RUSSIAN.__getitem__), "utf-8")
    assert "EUROPE" in run("maps")[1] and names_in(home, "Europe") == RUSSIAN
    (tmp_path / "europe.map").write_text(grid_map(3, 2))
    assert (
        json.loads(run("maps", "add", tmp_path / "europe.map", "--json")[1])["name"] == "europe-2"
    )


@pytest.mark.parametrize("name", GAMES)
def test_the_position_that_show_prints_starts_a_game_that_can_be_replayed(
    run, home, tmp_path, name
):
    path = store_match(tmp_path, some_match(name, 4))
    shown = json.loads(run("show", path, "--json")[1])
    with Terminal(WHOMP, "play", name, "--position", shown["position_text"]) as terminal:
        terminal.sees("Red: ")
        terminal.send("v")
        terminal.sees("From the given position")
        terminal.send("vR")
        terminal.sees("Replay")
        terminal.send("\x1b[C\x1b[Dqq")
        assert terminal.ends() == 0
    (save,) = (home / "saves").glob("*.whomp")
    assert json.loads(run("show", save, "--json")[1])["position"] == shown["position"]
    status, _, error = run("play", name, "--map", "isles", "--position", shown["position_text"])
    assert status == 2 and "there is no territory" in error


def test_a_users_own_map_keeps_a_name_that_a_built_in_one_has_too(run, tmp_path, monkeypatch):
    def territories(name):
        options = "--seats", "greedy,greedy", "--games", 1, "--round-cap", 1, "--save-to", name * 2
        run("arena", "capitals", "--map", name, *options)
        return len(json.loads(run("show", *Path(name * 2).iterdir(), "--json")[1])["territories"])

    monkeypatch.chdir(tmp_path)
    for file in ("europe.map", "japan"):
        Path(file).write_text(CONQUEST, "utf-8")
    assert run("maps", "add", "europe.map", "--json")[1].count('"name": "europe"') == 1
    assert [territories(name) for name in ("europe", "japan", "narrows")] == [6, 6, 16]
