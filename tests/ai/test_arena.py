import json
import signal
import subprocess

import psutil
import pytest

from tests.support.terminal import WHOMP, whomp
from tests.support.waiting import has_ended, wait_for
from whomp.ai.standings import interval
from whomp.saves.files import read_save

UNRULY = """
import os, pathlib

class Unruly:
    calls = 0

    def choose(self, view, budget):
        print("chatter that must not reach the pipe")
        self.calls += 1
        marker = pathlib.Path(__file__).with_suffix(".hung")
        if self.calls == 3 and not marker.exists():
            marker.touch()
            while True:
                pass
        if self.calls == 1:
            raise KeyError("oops")
        return "declare" if self.calls == 2 else view.moves()[-1]
"""


def arena(*arguments):
    done = whomp("arena", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), done.stderr


def test_wilson_intervals():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_equal_bots_never_repeat_a_game_and_wins_are_told_by_place(tmp_path):
    table = "capitals", "--preset", "campaign", "--rule", "crowns=4", "--seats", "normal,normal"
    report, _ = arena(*table, "--games", 6, "--seed", 1, "--save-to", tmp_path)
    tables = [read_save(path)[0].table for path in tmp_path.glob("*.whomp")]
    assert len({table.history.steps[0].move for table in tables}) == 6
    first = sum(table.state.winners == table.state.order[:1] for table in tables)
    assert [(p["place"], p["wins"]) for p in report["places"]] == [(1, first), (2, 6 - first)]
    rounds = sorted(table.state.round for table in tables)
    assert list(report["round_percentiles"].values()) == [rounds[at] for at in (0, 1, 2, 4, 5)]


def test_seats_rotate_over_paired_seeds_and_games_are_kept(tmp_path):
    report, _ = arena(
        "capitals",
        "--seats",
        "heuristic,random",
        "--games",
        4,
        "--seed",
        1,
        "--save-to",
        tmp_path / "games",
    )
    matches = [read_save(path)[0] for path in sorted((tmp_path / "games").glob("*.whomp"))]
    deals = [match.table.history.steps[0].move for match in matches]
    assert deals[0] == deals[1] != deals[2] == deals[3]
    assert [match.seats[0].bot for match in matches] == ["heuristic", "random"] * 2
    wins = sum(match.seats[match.table.state.winners[0]].bot == "heuristic" for match in matches)
    assert (report["games"], report["seats"][0]["wins"]) == (4, wins)
    assert {"bot", "wins", "rate", "low", "high", "errors", "slowest_turn_s"} <= set(
        report["seats"][0]
    )


def test_a_capped_game_is_nobodys_win():
    report, _ = arena("propaganda", "--seats", "random,random", "--games", 2, "--round-cap", 3)
    assert (report["unfinished"], report["median_rounds"], report["seats"][0]["wins"]) == (2, 3, 0)


def test_a_bot_that_raises_hangs_or_cheats_is_counted_and_the_game_goes_on(tmp_path):
    (tmp_path / "bot.py").write_text(UNRULY)
    seats = f"{tmp_path}/bot.py:Unruly,greedy"
    report, warnings = arena(
        "propaganda", "--seats", seats, "--games", 1, "--think", 0.05, "--rule", "round-limit=2"
    )
    # The hang costs it its process, so it raises and cheats a second time.
    assert (report["unfinished"], report["seats"][0]["errors"]) == (0, 5)
    assert "KeyError: 'oops' (bot.py, line 16)" in warnings


def test_a_bot_that_cannot_be_loaded_stops_the_arena_plainly(tmp_path):
    (tmp_path / "bot.py").write_text("class Other: pass")
    done = whomp("arena", "propaganda", "--seats", f"{tmp_path}/bot.py:Mine,greedy")
    assert (
        done.returncode == 2
        and "has no class Mine" in done.stderr
        and "Traceback" not in done.stderr
    )


def test_ctrl_c_gives_partial_results(tmp_path):
    command = [
        WHOMP,
        "arena",
        "capitals",
        "--seats",
        "greedy,greedy",
        "--games",
        "100000",
        "--json",
    ]
    with subprocess.Popen(
        [*command, "--save-to", tmp_path],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        wait_for(lambda: list(tmp_path.glob("*.whomp")))
        process.send_signal(signal.SIGINT)
        assert 0 < json.loads(process.communicate(timeout=30)[0])["games"] < 100_000
    assert process.returncode == 130


def test_no_worker_outlives_a_killed_program():
    with subprocess.Popen(
        [WHOMP, "arena", "propaganda", "--think", "500", "--jobs", "1"]
    ) as process:
        workers = wait_for(psutil.Process(process.pid).children)
        wait_for(lambda: workers[0].cpu_times().user > 1)
        process.kill()
    wait_for(lambda: has_ended(workers[0]))


def test_notes_that_are_not_plain_data_are_a_bots_error(tmp_path):
    (tmp_path / "bot.py").write_text(
        "class Bot:\n"
        "    def choose(self, view, budget):\n"
        "        budget.notes[1] = 2\n"
        "        return view.moves()[0]\n"
    )
    seats = f"{tmp_path}/bot.py:Bot,greedy"
    report, warnings = arena(
        "propaganda", "--seats", seats, "--games", 1, "--rule", "round-limit=1"
    )
    assert report["unfinished"] == 0 and "its notes" in warnings
