"""Saves: their speed, 10,000 mutants, and a running game killed 200 times."""

import sys
import time
from random import Random
from statistics import median

from tests.benchmarks.common import fresh_home, long_match, milliseconds, typical
from tests.benchmarks.screen import MINIMAL
from tests.support.games import some_match, store_match
from tests.support.mutants import FIXTURES, mutate, try_mutant
from tests.support.terminal import WHOMP, Terminal
from whomp.core.registry import GAMES
from whomp.saves.codec import Encoder
from whomp.saves.entry import file_name
from whomp.saves.files import previous_copy, read_save
from whomp.saves.match import new_id
from whomp.saves.store import Store


def speed(home, name, rounds):
    match = long_match(name, rounds)
    path, encoder = store_match(home, match), Encoder(match)
    print(
        f"{name}, six seats, {rounds} rounds, {path.stat().st_size / 1000:,.0f} kB: "
        f"save {typical(lambda: store_match(home, match)):.0f} ms, "
        f"load {typical(lambda: read_save(path)):.0f} ms, "
        f"an autosave holds the screen for {typical(lambda: encoder.encode('auto')):.1f} ms"
    )


def until_shown(text, *command):
    """Milliseconds from starting `command`."""
    started = time.perf_counter()
    with Terminal(*command) as terminal:
        while text.encode() not in terminal.raw:
            terminal.read()
        return (time.perf_counter() - started) * 1000


def listing(home, count=20_000):
    match = some_match()
    (home / "saves").mkdir(parents=True)
    for _ in range(count):
        match.id = new_id()
        data, path = Encoder(match).encode("auto"), home / "saves" / file_name(match.id, "auto")
        path.write_bytes(data)
        previous_copy(path).write_bytes(data)
    print(f"{count:,} saves and no index: Continue after {until_shown('Continue', WHOMP):.0f} ms")
    minimal = sys.executable, "-c", MINIMAL
    runs = [
        (
            until_shown("New game", WHOMP),
            until_shown("Continue", WHOMP),
            until_shown("New", *minimal),
        )
        for _ in range(9)
    ]
    menu, whole, least = map(median, zip(*runs, strict=True))
    print(f"with it: the menu {menu:.0f} ms, Continue {whole:.0f}, a minimal app {least:.0f}")
    with Terminal(WHOMP) as terminal:
        terminal.sees("Continue")
        terminal.send("l")
        print(f"the load screen: {milliseconds(lambda: terminal.sees('Saved games')):.0f} ms")


def mutants(count=10_000):
    rng, originals, opened, times = Random(1), [p.read_bytes() for p in FIXTURES], [], []
    for _ in range(count):
        mutant = mutate(rng.choice(originals), rng)
        times.append(milliseconds(lambda mutant=mutant: opened.append(try_mutant(mutant))))
    print(f"{count} mutants: {sum(opened)} played, the rest refused; slowest {max(times):.0f} ms")


def kills(home, count=200):
    """Each run resumes what the last one left. Bots keep the game changing all the time."""
    rng, lost, last = Random(1), [], None
    new = WHOMP, "play", "capitals", "--seats", ",".join(["random"] * 6), "--rule", "victory=world"
    for _ in range(count):
        command = (WHOMP, "resume") if last else new
        with Terminal(*command, "--pace", "instant") as terminal:
            terminal.sees("pause")
            deadline = time.monotonic() + rng.uniform(0.5, 2)
            while time.monotonic() < deadline:
                terminal.read(0.01)
            killed = time.time()
        (entry,) = Store(home / "saves").entries()
        match, summary = read_save(home / "saves" / entry.file)
        steps = match.table.history.steps
        assert last is None or steps[: len(last)] == last, "play was lost"
        last = steps
        if summary.finished or summary.round > 100:
            Store(home / "saves").delete(entry.file)
            last = None
        if not summary.finished:
            lost.append(killed - summary.saved)
    print(f"{count} kills, all resumed whole; the save was at most {max(lost):.2f} s old")


def main():
    with fresh_home() as home:
        for name in GAMES:
            speed(home, name, 100)
            speed(home, name, 1000)
    with fresh_home() as home:
        listing(home)
    mutants()
    with fresh_home() as home:
        kills(home)


if __name__ == "__main__":
    main()
