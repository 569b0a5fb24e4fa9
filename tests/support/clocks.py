"""Clocks that a test can put forward. As a program, this is `whomp` on one that a file sets."""

import asyncio
import sys
from pathlib import Path

from whomp.tui.server.policy.clock import Clock

HOUR, DAY = 3600, 86_400


class ForwardClock(Clock):
    ahead = 0.0

    def unix(self):
        return super().unix() + self.ahead

    def steady(self):
        return super().steady() + self.ahead

    async def sleep(self, seconds):
        until = self.steady() + seconds
        while self.steady() < until:
            await asyncio.sleep(0.02)


def serve_on_the_clock_of(file, arguments):
    from whomp.tui.cli import main, serve

    class FileClock(ForwardClock):
        ahead = property(lambda _: float(file.read_text()))

    serve.Clock, sys.argv = FileClock, ["whomp", *arguments]
    return main()


if __name__ == "__main__":
    sys.exit(serve_on_the_clock_of(Path(sys.argv[1]), sys.argv[2:]))
