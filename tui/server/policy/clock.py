"""The server's sense of time. Tests give it one that they can put forward."""

import asyncio
import time


class Clock:
    """Tells Unix time and running time, in which deadlines are kept.

    Running time stands still while the server is down or asleep.
    """

    def __init__(self) -> None:
        self.go_on_from(self.unix())

    def unix(self) -> float:
        return time.time()

    def steady(self) -> float:
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def go_on_from(self, moment: float) -> None:
        """Take up the running time where the last server left it."""
        self._offset = moment - self.steady()

    def now(self) -> float:
        return self.steady() + self._offset

    def as_unix(self, moment: float | None) -> int | None:
        """When a moment of running time will come, if the server stays up."""
        return None if moment is None else round(self.unix() + moment - self.now())
