"""What both doors do with an arrival: log them in, answer their client, and say farewell."""

import asyncio
import contextlib
import logging
import socket
from abc import ABC, abstractmethod
from functools import partial
from time import monotonic
from typing import NamedTuple

from whomp.core.errors import WhompError
from whomp.tui.protocol import wire
from whomp.tui.server.club.arrival import AccessLevel, Arrival
from whomp.tui.server.club.online import Visit
from whomp.tui.server.host.doors.doors import Doors
from whomp.tui.server.host.doors.identify import Prompt, log_in
from whomp.tui.server.policy.limits import RateLimit
from whomp.tui.server.policy.players import Player
from whomp.tui.server.requests.dispatcher import Dispatcher
from whomp.tui.server.requests.socket_server import answer_requests

WAIT_FOR_EXIT = 3.0
_BURST_SECONDS = 4
_log = logging.getLogger("whomp")


class Farewell(NamedTuple):
    text: str
    status: int = 1


class VisitRunner(ABC):
    def __init__(self, doors: Doors, arrival: Arrival, prompt: Prompt) -> None:
        self._doors, self._server, self._limits = doors, doors.server, doors.limits
        self._arrival = arrival
        self._prompt = prompt if arrival.level is AccessLevel.NEEDS_CODE else None
        self._visit: Visit | None = None
        self._input = RateLimit(self._limits.input_rate, self._limits.input_rate * _BURST_SECONDS)
        self._idle_seconds = 0.0
        self._ended = asyncio.Event()
        self._farewell = ""

    @abstractmethod
    async def _start_client(self, host: socket.socket, player: Player) -> None:
        """Start the player's client in another process, linked by `host`. Raises `OSError`."""

    @abstractmethod
    async def _stop_client(self) -> bool:
        """Tidy up after the client, whose link has been cut. Return whether it had failed."""

    def _accept_input(self, size: int) -> bool:
        """Count `size` bytes of input. Return False, and end the visit, if they pass the limit."""
        self._idle_seconds = 0.0
        if self._visit:
            self._visit.last_input = monotonic()
        if not (is_within := self._input.take(size)):
            self.end("That was more input than this host accepts at once.")
        return is_within

    @property
    def _is_idle(self) -> bool:
        return self._idle_seconds > self._limits.idle_seconds

    def end(self, farewell: str) -> None:
        if not self._ended.is_set():
            self._farewell = farewell
            self._ended.set()
        if self._prompt:
            self._prompt.cancel()

    def refusal(self, error: WhompError) -> Farewell:
        _log.info("refused %s: %s", self._arrival, error)
        return Farewell(self._farewell or f"Sorry: {error}.")

    async def run(self) -> Farewell:
        try:
            player = await log_in(self._server, self._arrival, self._prompt)
        except WhompError as error:
            return self.refusal(error)
        self._prompt = None
        _log.info("%s came", self._arrival)
        try:
            farewell = await self._run_client(player)
        except OSError as error:
            _log.error("no screen could be started for %s: %s", self._arrival, error)
            farewell = Farewell("This host cannot take another player now. Please try again later.")
        self._arrival.name = self._visit.player.name if self._visit else player.name
        _log.info("%s left", self._arrival)
        return farewell

    async def _run_client(self, player: Player) -> Farewell:
        """Answer the player's client until the visit ends, and return the farewell.

        Raises `OSError` if the system has no process or descriptors for a client.
        """
        ours, theirs = socket.socketpair()
        reader, writer = await asyncio.open_connection(sock=ours)
        self._visit = Visit(player, partial(wire.send, writer), self.end, self._arrival.address)
        dispatcher = Dispatcher(self._server, self._visit)
        serving = asyncio.create_task(_serve(dispatcher, reader, writer))
        try:
            with theirs:
                await self._start_client(theirs, player)
            await self._wait_until_over(dispatcher)
        finally:
            writer.transport.abort()  # a client takes this as its cue to end
        if failed := await self._stop_client():
            _log.error("the screen of %s failed", self._arrival)
            self._farewell = self._farewell or "Something broke. Please connect again."
        await serving
        lines = [f"{self._farewell} {dispatcher.state_of_saving}".strip()] if self._farewell else []
        player = dispatcher.player
        if (code := player.rejoin_code) and not (player.is_removed or player.is_in_browser):
            lines.append(f"To return to your games, enter the rejoin code {code}")
        return Farewell("\r\n".join(lines), 1 if failed else 0)

    async def _wait_until_over(self, dispatcher: Dispatcher) -> None:
        """Wait until the visit ends, and end it if the player is idle for too long.

        The idle clock starts again at each key, and stands while the player waits or watches.
        """
        tick = min(5.0, self._limits.idle_seconds / 4)
        while not self._ended.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._ended.wait(), tick)
            if not dispatcher.is_waiting:
                self._idle_seconds += tick
            if self._is_idle:
                self.end("You were idle for a while, so the host hung up.")


async def _serve(
    dispatcher: Dispatcher, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    try:
        await answer_requests(dispatcher.answer, wire.FROM_PLAYER, reader, writer)
    finally:
        await dispatcher.disconnect()
