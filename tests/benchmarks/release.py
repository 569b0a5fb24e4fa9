"""Opponents for the arena: the bots of release df6fa25, taken from this clone's history."""

import re
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from zipfile import ZipFile

import msgspec

RELEASE = "df6fa25"
PACKAGE = "released_whomp"
_folder = TemporaryDirectory()


@cache
def released(module):
    """A module of the release, under another package's name, so that both can be imported."""
    root = Path(_folder.name, PACKAGE)
    if not root.exists():
        archive = root.with_suffix(".zip")
        command = "git", "archive", f"--output={archive}", RELEASE, "core", "ai"
        subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
        ZipFile(archive).extractall(root)
        for file in root.rglob("*.py"):
            file.write_text(re.sub(r"\bwhomp\.", f"{PACKAGE}.", file.read_text()))
        sys.path.append(_folder.name)
    return import_module(f"{PACKAGE}.{module}")


@cache
def released_table(game, level):
    """On the world. It fails on a house rule that the release did not have."""
    usual = type(game)(game.board, game.players, {}).rules
    rules = {rule: value for rule, value in game.rules.items() if value != usual[rule]}
    theirs = released("core").new_game(game.name, game.players, rules=rules)
    return theirs, released("ai.jobs")._bot(level, theirs)


class Hard:
    level, slower = "mcts", 1

    def __init__(self):
        released("ai.jobs")

    def choose(self, view, budget):
        game, bot = released_table(view.game, self.level)
        state = msgspec.convert(msgspec.to_builtins(view.state), game.state_type)
        notes, started = budget.notes, perf_counter()
        seconds = max(0.0, notes.setdefault("seconds", budget.seconds * self.slower))
        theirs = released("ai").Budget(seconds, budget.rng, budget.simulations)
        theirs.notes = notes.setdefault("notes", {})
        move = bot.choose(released("core").View(game, state, view.seat), theirs)
        notes["seconds"] -= perf_counter() - started
        return game.format(move)


class HardWithTenTimesTheTime(Hard):
    slower = 10


class Normal(Hard):
    level = "heuristic"
