"""Seeded runs of 2,000 random inputs each: five of them, or as many as are asked for."""

import asyncio
import sys
from collections import Counter

from tests.benchmarks.common import fresh_home
from tests.support.monkey import run_monkey

if __name__ == "__main__":
    visits = Counter()
    for seed in range(100, 100 + int(sys.argv[1] if sys.argv[1:] else 5)):
        with fresh_home() as home:
            print(f"seed {seed}", flush=True)
            visits += asyncio.run(run_monkey(home, seed, 2000))
    for page, count in visits.most_common():
        print(f"{count:6} {page}")
