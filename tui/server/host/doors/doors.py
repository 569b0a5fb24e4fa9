"""What a host's doors have in common, from their opening to their closing."""

import asyncio
import contextlib
import logging
import resource
from collections.abc import Callable, Coroutine, Sequence
from errno import EADDRINUSE
from typing import Protocol

from whomp.core.errors import SetupError
from whomp.saves.envelope import SaveError
from whomp.tui.server.host.doors.admission import Admission
from whomp.tui.server.host.doors.allow_list import AllowList
from whomp.tui.server.host.doors.client_program import ClientProgram
from whomp.tui.server.host.doors.occupancy import Occupancy
from whomp.tui.server.server import Server

_log = logging.getLogger("whomp")
RECHECK_SECONDS = 3
_DESCRIPTORS_SPARE = 256


class Door(Protocol):
    program: ClientProgram  # which runs the clients of those who come in
    descriptors: float  # that it needs when the host is full

    async def listen(self) -> None:
        """Take the port. Raises `SetupError`."""

    def announce(self) -> None:
        """Log how to come in."""

    def close(self) -> None:
        """Let nobody else in."""


def cannot_listen(host: str, port: int, error: OSError, option: str) -> SetupError:
    taken = error.errno == EADDRINUSE
    cause = f"it is in use; choose another with {option}" if taken else error.strerror or error
    return SetupError(f"cannot listen on {host} port {port}: {cause}")


def _raise_descriptor_limit(for_visitors: float) -> None:
    wanted = int(for_visitors) + _DESCRIPTORS_SPARE
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return
    with contextlib.suppress(OSError, ValueError):
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
        soft = most
    if soft < wanted:
        _log.warning("only %d files may be open; the limit on connections needs %d", soft, wanted)


class Doors:
    def __init__(self, server: Server, allow: AllowList | None) -> None:
        self.server, self.limits = server, server.access.limits
        self.admission, self.occupancy = Admission(server.club, allow), Occupancy(self.limits)
        self.is_stopping = False
        self._listening: list[Door] = []
        self._visits: dict[asyncio.Task[None], Callable[[str], None]] = {}
        self._watching: asyncio.Task[None] | None = None

    async def listen(self, doors: Sequence[Door]) -> None:
        """Have each door take its port. Raises `SetupError`."""
        _raise_descriptor_limit(sum(door.descriptors for door in doors))
        for door in doors:
            await door.listen()
            self._listening.append(door)

    def open(self) -> None:
        if allow := self.admission.allow:
            self._watching = asyncio.create_task(self._watch_keys(allow))
        for door in self._listening:
            door.program.start()
            door.announce()

    def start_visit(
        self, visit: Coroutine[None, None, None], end: Callable[[str], None]
    ) -> asyncio.Task[None]:
        """Run `visit` as a task. If the host stops meanwhile, `end` is called with a farewell."""
        task = asyncio.create_task(visit)
        self._visits[task] = end
        task.add_done_callback(self._visits.pop)
        return task

    async def _watch_keys(self, allow: AllowList) -> None:
        while True:
            await asyncio.sleep(RECHECK_SECONDS)
            allow.reload()
            with contextlib.suppress(SaveError):
                self.server.club.gate.end_unwelcome_visits(forgiving=True)

    async def say_farewell(self) -> None:
        self.is_stopping = True
        for door in self._listening:
            door.close()
        for end in self._visits.values():
            end("The host is stopping. Please connect again later.")
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._visits), 10)
        await asyncio.sleep(0.1)  # for the farewells to leave

    def close(self) -> None:
        for door in self._listening:
            door.close()
            door.program.close()
        if self._watching:
            self._watching.cancel()
