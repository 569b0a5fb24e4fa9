"""The installed command on a real PTY at 120x40. A map file may be given, to be timed too."""

import sys
import time
from random import Random
from statistics import median

import psutil

from tests.benchmarks.common import fresh_home, long_match, percentile, typical
from tests.support.games import store_match
from tests.support.terminal import WHOMP, Terminal, whomp

SIZE = 120, 40
ARROWS = "\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A"
TOUR = Random(1).choices(ARROWS, k=160)
MINIMAL = """
from textual.app import App
from textual.widgets import Static
class Minimal(App):
    def compose(self):
        yield Static("New game")
Minimal().run()
"""


def until_shown(terminal, text):
    while text.encode() not in terminal.raw:
        terminal.read()


def settle(terminal, quiet=0.5):
    while terminal.read(quiet):
        pass


def opening(text, *command):
    started = time.perf_counter()
    with Terminal(*command, size=SIZE) as terminal:
        until_shown(terminal, text)
        return (time.perf_counter() - started) * 1000


def frame(terminal, key, quiet):
    """Milliseconds to the last byte that a key causes, and how many bytes. None if none."""
    started = time.perf_counter()
    terminal.send(key)
    size, ended = len(terminal.read(1)), time.perf_counter()
    while data := terminal.read(quiet):
        size, ended = size + len(data), time.perf_counter()
    return ((ended - started) * 1000, size) if size else None


def keys(label, terminal, presses=TOUR, quiet=0.04):
    settle(terminal)
    times, sizes = zip(*filter(None, (frame(terminal, key, quiet) for key in presses)), strict=True)
    memory = psutil.Process(terminal.process.pid).memory_info().rss / 1e6
    print(
        f"{label}: key to frame p95 {percentile(times, 0.95):.0f} ms, most {max(times):.0f}; "
        f"median {median(sizes) / 1000:.1f} kB, most {max(sizes) / 1000:.2f}; {memory:.0f} MB"
    )


def moving_keys(terminal):
    """The tour, less the keys that meet the map's edge: they would wait for a bot's frame."""
    terminal.send("p/Ala\r")
    settle(terminal, 2)
    moving = [key for key in TOUR if frame(terminal, key, 0.04)]
    terminal.send("/Ala\rp")
    return moving


def idle(terminal, seconds=20):
    settle(terminal)
    process = psutil.Process(terminal.process.pid)
    family = [process, *process.children(recursive=True)]
    before = sum(sum(member.cpu_times()[:2]) for member in family)
    time.sleep(seconds)
    used = sum(sum(member.cpu_times()[:2]) for member in family) - before
    print(f"idle: {used / seconds:.2%} of a core")


def main(home, maps):
    pairs = [
        (opening("New game", WHOMP), opening("New game", sys.executable, "-c", MINIMAL))
        for _ in range(15)
    ]
    ours, minimal = map(median, zip(*pairs, strict=True))
    print(f"menu {ours:.0f} ms, minimal Textual app {minimal:.0f} ms: x{ours / minimal:.2f}")
    print(f"--version: {typical(lambda: whomp('--version')):.0f} ms")
    for name in ("propaganda", "capitals"):
        for rounds in (3, 300):
            path = store_match(home, long_match(name, rounds))
            with Terminal(WHOMP, "resume", path, size=SIZE) as terminal:
                terminal.sees("Ada:")
                terminal.send("\x1b")
                keys(f"{name}, round {rounds}", terminal)
                terminal.send("v\x1b[H")
                keys(f"{name}, the top of the full log", terminal, [ARROWS[1], ARROWS[3]] * 20)
                terminal.send("v")
                if rounds == 3:
                    for dialog, key in (("luck", "k"), ("the menu", "m"), ("help", "?")):
                        keys(
                            f"{name}, opening and closing {dialog}",
                            terminal,
                            f"{key}\x7f" * 20,
                            0.2,
                        )
                    idle(terminal, 10)
        thinking = "--seats", "mcts,mcts", "--think", 600
        with Terminal(WHOMP, "play", name, *thinking, size=SIZE) as terminal:
            terminal.sees("is thinking")
            keys(f"{name}, a bot thinking", terminal, moving_keys(terminal))
        path = store_match(home, long_match(name, 100))
        with Terminal(WHOMP, "replay", path, size=SIZE) as terminal:
            terminal.sees("Replay")
            keys(f"{name}, replay jumps", terminal, ["\x1b[F", *"[" * 10, "\x1b[H", *"]" * 10] * 3)
        for file in maps:
            command = WHOMP, "play", name, "--map", file, "--seats", "human,greedy"
            print(f"{name}, {file}: opens in {opening('help', *command):.0f} ms")
            with Terminal(*command, size=SIZE) as terminal:
                terminal.sees("Red:")
                keys(f"{name}, {file}", terminal, [key for key in ARROWS * 3 for _ in range(10)])


if __name__ == "__main__":
    with fresh_home() as folder:
        main(folder, sys.argv[1:])
