"""A built-in bot's move does not depend on how its process fares."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.support.games import advance, as_match, bot_move
from tests.support.screens import running
from tests.support.shapes import shaped_board
from tests.support.terminal import WHOMP
from tests.support.waiting import has_ended, wait_for
from whomp.ai.arena import Arena
from whomp.ai.runtime.clock import TurnClock
from whomp.ai.runtime.jobs import perform
from whomp.ai.runtime.worker import Worker
from whomp.core import Table, new_game
from whomp.core.registry import GAMES

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it looks at Linux's scheduling")


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.stop()


def job(bot="mcts", think=1, simulations=20):
    table = advance(Table(new_game("propaganda", 2), 1), until=lambda state: state.round == 2)
    return TurnClock(think, simulations).job(table, bot)


def own_process():
    def living():
        children = psutil.Process().children()
        return [p for p in children if not has_ended(p) and "worker" in " ".join(p.cmdline())]

    return max(wait_for(living), key=psutil.Process.create_time)


@pytest.mark.parametrize("hiccup", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "stopped"])
def test_a_built_in_bot_is_asked_again(worker, hiccup):
    expected = perform(job()).move
    assert worker.run(job(), 20).move == expected
    own_process().send_signal(hiccup)
    outcome = worker.run(job(), 3)
    assert (outcome.move, outcome.error) == (expected, "")


def test_also_when_killed_in_mid_thought(worker):
    worker.run(job(), 20)
    process = own_process()
    before = process.cpu_times().user
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(worker.run, job(simulations=3000), 60)
        wait_for(lambda: process.cpu_times().user > before + 0.05)
        process.kill()
        assert answer.result().error == ""


def test_a_worker_that_was_stopped_for_good_starts_no_other_process(worker):
    worker.stop()
    assert worker.run(job(), 20).error == "it was stopped"


def test_time_that_the_whole_program_is_suspended_is_not_held_against_a_bot(tmp_path):
    """The bot suspends the program, and wakes it only after the time allowed has passed."""
    (tmp_path / "bot.py").write_text(
        "import os, signal, time\n"
        "class Bot:\n"
        "    first = True\n"
        "    def choose(self, view, budget):\n"
        "        if self.first:\n"
        "            self.first = False\n"
        "            os.kill(os.getppid(), signal.SIGSTOP)\n"
        "            time.sleep(5)\n"
        "            os.kill(os.getppid(), signal.SIGCONT)\n"
        "            time.sleep(0.1)\n"
        "        return view.moves()[-1]\n"
    )
    table = "--seats", f"{tmp_path}/bot.py:Bot,greedy", "--rule", "round-limit=1"
    command = [WHOMP, "arena", "propaganda", *table, "--games", "1", "--think", "0.5"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stderr.split() == []


def normal_game(name):
    table = Table(new_game(name, 2, rules={"round-limit": "2"}), 1)
    while not table.state.over:
        if not table.play_automatic({}):
            view = table.view(table.state.actor)
            table.play(view.seat, bot_move("heuristic", view, table.bot_seed()))
    return table


@pytest.mark.parametrize("name", GAMES)
async def test_with_no_process_to_be_had_the_normal_bot_moves(home, monkeypatch, name):
    expected = normal_game(name)
    match = as_match(Table(expected.game, 1), ["mcts"])
    match.seats[0].bot = "mcts"
    monkeypatch.setattr(sys, "executable", str(home / "no-python"))
    async with running(home, match, (120, 40)) as player:
        await player.decision()
        assert "the Normal bot moves for it" in player.scene.notes[0].text
    assert match.table.history.steps == expected.history.steps


def test_so_it_does_in_the_arena(home, monkeypatch):
    expected = normal_game("capitals")
    monkeypatch.setattr(sys, "executable", str(home / "no-python"))
    (result,) = Arena(expected.game, ["mcts", "mcts"], think=1, seed=1).play(1)
    assert result.table.history.steps == expected.history.steps and all(result.errors)


@on_linux
def test_a_bot_is_nice_within_the_screens_own_session(worker):
    worker.run(job(), 20)
    process = own_process()
    assert os.getsid(process.pid) == os.getsid(0) and os.getpgid(process.pid) != os.getpgid(0)
    assert process.nice() == min(19, psutil.Process().nice() + 10)


@on_linux
def test_the_arena_plays_a_game_for_each_usable_core():
    cores = os.sched_getaffinity(0)
    before, arena = (
        set(psutil.Process().children()),
        Arena(new_game("capitals", 2), ["greedy"] * 2, think=1, seed=1),
    )
    os.sched_setaffinity(0, {min(cores)})
    try:
        workers = [set(psutil.Process().children()) - before for _ in arena.play(4)]
    finally:
        os.sched_setaffinity(0, cores)
    assert len(set().union(*workers)) == 1


@pytest.mark.parametrize("name", GAMES)
def test_normal_sets_up_on_a_huge_map_without_measuring_it_from_every_territory(name):
    board = shaped_board(1000)
    table = Table(new_game(name, 2, board=board), 1)
    while not table.state.round:
        table.play(table.state.actor, bot_move("heuristic", table.view(table.state.actor)))
    assert len(board.distances) + len(board.distances_to) < 100


def test_only_the_hard_bot_imports_numba():
    program = """
import sys
import whomp.tui.cli, whomp.tui.client.terminal.views.board, whomp.tui.client.model.practice
import whomp.ai.runtime.worker
from whomp.ai import Budget, make_bot
from whomp.core import Table, new_game
for name in ("propaganda", "capitals"):
    table = Table(new_game(name, 2), 1)
    make_bot("heuristic", name).choose(table.view(table.state.actor), Budget())
sys.exit("numba" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
