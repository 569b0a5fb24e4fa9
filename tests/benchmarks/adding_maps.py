"""The time and memory of `whomp maps add`: of the files given, or else of ever more points."""

import os
import subprocess
import sys
from pathlib import Path
from time import perf_counter

from tests.benchmarks.common import fresh_home
from tests.support.terminal import WHOMP

_MAKE = "from tests.support.places import *; print(geojson(wavy_squares({}, {})))"


def add(file, label):
    started = perf_counter()
    child = subprocess.Popen([WHOMP, "maps", "add", file], stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    seconds, processor = perf_counter() - started, used.ru_utime + used.ru_stime
    outcome = "refused" if status else "added"
    times = f"{seconds:.2f} s ({processor:.2f} s of processor)"
    print(f"{label}: {outcome} in {times}, {used.ru_maxrss // 1024} MB")


if __name__ == "__main__":
    with fresh_home() as home:
        for file in sys.argv[1:]:
            add(file, Path(file).name)
        sizes = (10, 9_000), (10, 90_000), (10, 900_000), (31, 900_000), (10, 1_300_000)
        for side, points in () if sys.argv[1:] else sizes:
            # Made apart, or each child would start with this process's memory.
            with (file := home / "town.geojson").open("w") as stream:
                subprocess.run(
                    [sys.executable, "-c", _MAKE.format(side, points)], stdout=stream, check=True
                )
            add(file, f"{side**2} areas, {points:,} points, {file.stat().st_size / 1e6:.1f} MB")
