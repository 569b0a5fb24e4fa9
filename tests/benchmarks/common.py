"""What several benchmarks need."""

import contextlib
import os
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from tests.support.games import as_match
from whomp.core import Table, new_game
from whomp.core.capitals.actions import END, Attack
from whomp.core.propaganda.actions import DECLARE, PASS


@contextlib.contextmanager
def fresh_home():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(WHOMP_HOME=folder, TERM="xterm-256color", LANG="C.UTF-8")
        os.environ.update(COLORTERM="truecolor")
        yield Path(folder)


def milliseconds(work):
    started = perf_counter()
    work()
    return (perf_counter() - started) * 1000


def typical(work, times=7):
    return median(milliseconds(work) for _ in range(times))


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]


def _endless_move(game, state, rng):
    """A random move, but never a call or an attack on a side's last territories."""
    move = PASS if state.phase == "declare" else game.random_move(state, rng)
    fatal = isinstance(move, Attack) and state.owners.count(state.owners[move.target]) <= 2
    if move == DECLARE:
        return game.parse("end", state)
    return END if fatal else move


def long_match(name, rounds, players=6):
    """Random play in which nobody wins, up to the first seat's turn in round `rounds`."""
    game = new_game(name, players, rules={"victory": "world"} if name == "capitals" else {})
    table, rng = Table(game, 0), Random(0)
    while not ((state := table.state).round == rounds and state.actor == state.turn == 0):
        table.play(state.actor, _endless_move(game, state, rng))
    return as_match(table)
