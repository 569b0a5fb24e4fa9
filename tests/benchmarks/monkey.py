"""50,000 random inputs, in 25 seeded runs."""

import asyncio
from collections import Counter

from tests.benchmarks.common import fresh_home
from tests.support.monkey import run_monkey

if __name__ == "__main__":
    visits = Counter()
    for seed in range(100, 125):
        with fresh_home() as home:
            print(f"seed {seed}", flush=True)
            visits += asyncio.run(run_monkey(home, seed, 2000))
    for page, count in visits.most_common():
        print(f"{count:6} {page}")
