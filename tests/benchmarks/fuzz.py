"""Mangled moves, positions, maps and scenarios, and damaged databases. A crash stops it."""

import asyncio
from random import Random

from tests.benchmarks.common import fresh_home
from tests.support.damaged_club import try_damaged_club
from tests.support.mangled import PARSERS

TEXTS, DATABASES = 30_000, 3000


async def count_usable_databases():
    usable = 0
    for seed in range(DATABASES):
        with fresh_home() as home:
            usable += await try_damaged_club(home / "hosted", Random(seed))
    return usable


if __name__ == "__main__":
    for attempt in PARSERS:
        accepted = sum(map(attempt, range(TEXTS)))
        print(f"{attempt.__name__}: {accepted} of {TEXTS} played, the rest refused", flush=True)
    usable = asyncio.run(count_usable_databases())
    print(f"{usable} of {DATABASES} databases used, the rest refused")
