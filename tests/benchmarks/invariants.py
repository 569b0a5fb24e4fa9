"""The stateful test at length: `python -m tests.benchmarks.invariants [STEPS]`."""

import logging
import sys
from time import perf_counter

from tests.benchmarks.common import fresh_home
from tests.invariants.machine import tally
from tests.invariants.test_invariants import run_club

if __name__ == "__main__":
    wanted, started = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000, perf_counter()
    logging.disable()
    with fresh_home():
        while tally["steps"] < wanted:
            run_club(runs=50, steps=100, deadline=None, database=None)
            print(f"{tally['steps']} steps in {perf_counter() - started:.0f} s", flush=True)
    print(", ".join(f"{name} {count}" for name, count in tally.most_common()))
