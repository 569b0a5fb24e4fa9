"""Every command, option and JSON field that release 1.0 documented."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import msgpack
import pytest

from tests.release.outputs import narrowed, printed_json
from tests.release.transcripts import POSITION_FIELDS
from tests.support.hosting import Server, new_key
from tests.support.terminal import WHOMP, Terminal, whomp
from tests.support.waiting import wait_for

MARCHES = Path(__file__).with_name("marches.map")
PLUG_IN = """
from whomp.core import CHANCE, NOBODY

class Last:
    def choose(self, view, budget):
        assert view.state.actor == view.seat not in (CHANCE, NOBODY)
        assert budget.seconds >= 0 and budget.simulations in (None, 4)
        budget.notes["asked"] = budget.notes.get("asked", 0) + 1
        view.game.check(view.deal(budget.rng), view.moves()[-1])
        return view.game.format(view.moves()[-1])
"""
RULES = {
    "propaganda": {"push": "any", "target": "30", "round-limit": "2"},
    "capitals": {
        "victory": "world",
        "neutral": "off",
        "hold": "on",
        "stagger": "on",
        "continents": "on",
        "heavy": "on",
        "round-limit": "2",
    },
}
LIMITS = """connections=50 per-address=5 tables=3 saves=20 all-saves=900 login-seconds=60
idle-seconds=900 input-rate=8000 chat-rate=10 columns=200 rows=60 think=1 workers=1"""


@pytest.fixture
def plug_in(tmp_path):
    (tmp_path / "last.py").write_text(PLUG_IN)
    return f"{tmp_path / 'last.py'}:Last"


def rule_options(game):
    return [f"--rule={key}={value}" for key, value in RULES[game].items()]


def latest_save():
    return msgpack.unpackb(Path(printed_json("saves")[0]["path"]).read_bytes())


def test_version_help_and_completion(tmp_path):
    assert re.fullmatch(r"whomp \d+\.\d+\.\d+\n", whomp("--version").stdout)
    listed = whomp("--help").stdout.split()
    commands = "play", "resume", "saves", "show", "replay", "odds", "arena", "maps", "serve"
    assert [command for command in commands if command not in listed] == []
    script = ["bash", "-c", '"$0" --install-completion && true', WHOMP]
    subprocess.run(script, env=os.environ | {"HOME": str(tmp_path)}, check=True)
    assert "whomp" in (tmp_path / ".bashrc").read_text()


def test_the_fitting_command_is_there():
    done = subprocess.run([sys.executable, "-m", "whomp.ai.fit"], capture_output=True, text=True)
    assert "usage" in done.stderr.lower() and all(game in done.stderr for game in RULES)


def test_odds():
    expected = {
        "attacker_survives": 0.8283,
        "defender_survives": 0.1439,
        "both_destroyed": 0.0278,
        "expected_attackers_left": 3.3400,
        "expected_defenders_left": 0.3400,
        "exact": True,
    }
    odds = narrowed(printed_json("odds", "5/3/1", "7/0/1"), expected)
    assert odds == pytest.approx(expected, abs=0.005)
    heavy = printed_json("odds", "5/3/1", "7/0/1", "--rule", "heavy=on")
    assert heavy["attacker_survives"] > odds["attacker_survives"] + 0.01
    assert "82.83%" in whomp("odds", "5/3/1", "7/0/1").stdout


def test_maps():
    facts = {"title": "Les Marches", "territories": 12, "continents": 2}
    checked = facts | {"borders": 17, "one_way": 1, "warnings": []}
    checked["most_players"] = {"propaganda": 3, "capitals": 6}
    assert narrowed(printed_json("maps", "check", MARCHES), checked) == checked
    added = checked | {"name": "marches"}
    assert narrowed(printed_json("maps", "add", MARCHES), added) == added
    for listed in (printed_json("maps"), printed_json("maps", "list")):
        by_name = {row["name"]: row for row in listed}
        assert narrowed(by_name["marches"], facts) == facts
        assert (by_name["world"]["territories"], by_name["isles"]["territories"]) == (42, 24)
    for command in ((), ("list",), ("check", MARCHES)):
        assert "Les Marches" in whomp("maps", *command).stdout


@pytest.mark.parametrize(("game", "board"), [("propaganda", "isles"), ("capitals", MARCHES)])
def test_arena_and_show(tmp_path, plug_in, game, board):
    bots = ["random", "greedy", "heuristic", "mcts", plug_in]
    table = "--seats", ",".join(bots), "--map", board, "--preset", "balanced", *rule_options(game)
    limits = "--games", 2, "--jobs", 1, "--round-cap", 9, "--think", 0.5, "--simulations", 4
    report = printed_json("arena", game, *table, *limits, "--seed", 7, "--save-to", tmp_path)
    expected = {"games": 2, "unfinished": 0, "round_cap": 9, "seed": 7}
    expected |= {"median_rounds": 2, "longest_rounds": 2}
    expected["seats"] = [{"bot": bot, "errors": 0} for bot in bots]
    assert narrowed(report, expected) == expected
    assert sum(seat["wins"] for seat in report["seats"]) == pytest.approx(2)
    for seat in report["seats"]:
        assert seat["low"] <= seat["rate"] == seat["wins"] / 2 <= seat["high"]
        assert 0 <= seat["p99_turn_s"] <= seat["slowest_turn_s"]

    save = min(tmp_path.glob("*.whomp"))
    shown = printed_json("show", save)
    expected = {"game": game, "round": 2, "finished": True, "rules": RULES[game]}
    expected["seats"] = [{"bot": bot} for bot in bots]
    assert narrowed(shown, expected) == expected
    assert shown["format"] >= 1 and shown["actions"] > 20 and shown["seats"][0]["name"]
    assert shown["winners"] == shown["position"]["winners"] != []
    assert (shown["map"], len(shown["territories"])) in (("Isles", 24), ("Les Marches", 12))
    assert set(POSITION_FIELDS[game]) <= set(shown["position"])
    assert shown["territories"][0] in whomp("show", save).stdout


@pytest.mark.parametrize("pace", ["instant", "fast", "normal", "slow"])
def test_every_pace(pace):
    with Terminal(WHOMP, "play", "capitals", "--seats", "human:Ada,human", "--pace", pace) as game:
        game.sees("place")
        game.send("\x03")
        assert game.ends() == 0


def test_play_saves_resume_and_replay(plug_in):
    table = "--seats", f"human:Ada,{plug_in}", "--map", "isles", "--preset", "written"
    table += (*rule_options("propaganda"), "--seed", 1, "--think", 0.5, "--pace", "instant")
    with Terminal(WHOMP, "play", "propaganda", *table) as terminal:
        terminal.sees("place your 2")
        terminal.send(":place Seal Bay\r")
        terminal.sees("place your 3")
        terminal.send("q")
        assert terminal.ends() == 0
    (save,) = printed_json("saves")
    expected = {"kind": "auto", "game": "propaganda", "map": "Isles", "round": 0, "finished": False}
    expected |= {"players": ["Ada", "Blue"], "standing": [0, 0]}
    assert narrowed(save, expected) == expected and save["saved"] > 0
    assert save["name"] in whomp("saves").stdout
    shown = printed_json("show", save["name"])
    assert shown["territories"][shown["position"]["tokens"][3]] == "Seal Bay"
    assert (shown["rules"]["target"], latest_save()["think"]) == ("30", 0.5)

    with Terminal(WHOMP, "resume") as terminal:
        terminal.sees("place your 3")
    changes = "--seats", "greedy,heuristic", "--think", 0.25, "--pace", "instant"
    with Terminal(WHOMP, "resume", save["name"], *changes) as terminal:
        wait_for(lambda: printed_json("saves")[0]["finished"], terminal.read)
    stored = latest_save()
    assert [seat["bot"] for seat in stored["seats"]] == ["greedy", "heuristic"]
    assert stored["think"] == 0.25
    with Terminal(WHOMP, "replay", save["path"]) as terminal:
        terminal.sees("Replay")
        terminal.send("q")
        assert terminal.ends() == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other platforms have other folders")
def test_without_whomp_home_the_platforms_folders_are_used(tmp_path):
    environ = {"WHOMP_HOME": "", "HOME": str(tmp_path), "XDG_DATA_HOME": "", "XDG_CONFIG_HOME": ""}
    local = Path(__file__).with_name("folders") / "format-1" / "local"
    shutil.copytree(local / "saves", tmp_path / ".local/share/whomp/saves")
    (tmp_path / ".config/whomp").mkdir(parents=True)
    shutil.copy(local / "settings.json", tmp_path / ".config/whomp")
    with Terminal(WHOMP, env=environ) as terminal:
        terminal.sees("Continue")
        terminal.send("s")
        terminal.sees("Zoë")


@pytest.mark.parametrize("access", ["--open", "--allow"])
async def test_serve(tmp_path, access):
    key, keys = new_key(), tmp_path / "authorized_keys"
    keys.write_bytes(key.export_public_key())
    options = [access] if access == "--open" else [access, keys]
    limits = [f"--limit={limit}" for limit in LIMITS.split()]
    with Server(tmp_path, "--host", "127.0.0.1", *options, *limits) as server:
        await (await server.visit(key)).sees("Open a table")
    assert server.process.returncode == 0
