"""Seeded runs of 2,000 random inputs each: six, or as many as are asked for; half on a host."""

import asyncio
import sys
from collections import Counter

from tests.benchmarks.common import fresh_home
from tests.support.monkey import run_hosted_monkeys, run_monkey

if __name__ == "__main__":
    visits = Counter()
    for seed in range(100, 100 + int(sys.argv[1] if sys.argv[1:] else 6)):
        with fresh_home() as home:
            print(f"seed {seed}", flush=True)
            run = run_hosted_monkeys if seed % 2 else run_monkey
            visits += asyncio.run(run(home, seed, 2000))
    for page, count in visits.most_common():
        print(f"{count:6} {page}")
