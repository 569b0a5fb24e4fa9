"""Running the host's `--notify` program, so that however it behaves no game waits for it."""

import asyncio
import contextlib
import logging
import os
import signal
import subprocess
from typing import Literal

import msgspec
from msgspec import Struct

Occasion = Literal["turn", "deadline", "missed", "invitation", "result", "league"]
_log = logging.getLogger("whomp")
_AT_ONCE, _MOST_WAITING = 4, 1000
_SECONDS_EACH, _SECONDS_TO_STOP = 30, 3


class Notification(Struct, frozen=True):
    event: Occasion
    player: str
    account: str
    table: str  # empty for news of a league
    game: str
    round: int
    deadline: int | None  # Unix time
    players: tuple[str, ...]
    at_table: bool
    text: str
    url: str | None  # of the table, if the host serves browsers


class Notifier:
    def __init__(self, program: str | None = None) -> None:
        self._program = program
        self._slots = asyncio.Semaphore(_AT_ONCE)
        self._tasks: set[asyncio.Task[None]] = set()

    def send(self, notification: Notification) -> None:
        if self._program is None:
            return None
        if len(self._tasks) >= _MOST_WAITING:
            return self._report(notification, "too many are waiting")
        self._tasks.add(task := asyncio.create_task(self._run(self._program, notification)))
        return task.add_done_callback(self._tasks.discard)

    async def _run(self, program: str, notification: Notification) -> None:
        async with self._slots:
            try:
                status = await _feed(program, msgspec.json.encode(notification) + b"\n")
            except TimeoutError:
                self._report(notification, f"it took more than {_SECONDS_EACH} s")
            except OSError as error:
                self._report(notification, str(error.strerror))
            else:
                if status:
                    self._report(notification, f"its exit status was {status}")

    def _report(self, notification: Notification, cause: str) -> None:
        _log.warning(
            "--notify failed for %r (%s): %s", notification.player, notification.event, cause
        )

    async def finish(self) -> None:
        """Wait a few seconds for the notifications that are still being sent."""
        with contextlib.suppress(TimeoutError):
            waiting = asyncio.gather(*self._tasks, return_exceptions=True)
            await asyncio.wait_for(waiting, _SECONDS_TO_STOP)


async def _feed(program: str, data: bytes) -> int:
    """Feed `data` to `program`, and return its exit status. Its stderr goes to the host's log."""
    process = await asyncio.create_subprocess_exec(
        program, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, start_new_session=True
    )
    try:
        await asyncio.wait_for(process.communicate(data), _SECONDS_EACH)
    finally:
        if process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        status = await process.wait()
    return status
