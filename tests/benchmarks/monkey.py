"""Seeded runs of 2,000 random inputs each, on each face in turn: `[RUNS]`."""

import asyncio
import sys
from collections import Counter

from tests.benchmarks.common import fresh_home
from tests.support.monkey import run_hosted_monkeys, run_monkey
from tests.support.page_monkey import run_page_monkeys

if __name__ == "__main__":
    visits = Counter()
    for seed in range(100, 100 + int(sys.argv[1] if sys.argv[1:] else 6)):
        with fresh_home() as home:
            print(f"seed {seed}", flush=True)
            run = (run_monkey, run_hosted_monkeys, run_page_monkeys)[seed % 3]
            visits += asyncio.run(run(home, seed, 2000))
    for page, count in visits.most_common():
        print(f"{count:6} {page}")
