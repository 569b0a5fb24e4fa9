"""A visitor's terminal at either door: a screen process on a PTY, from log-in to the farewell."""

import asyncio
import contextlib
import logging
import os
import socket
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import NamedTuple

from msgspec.structs import replace

from whomp.core.errors import WhompError
from whomp.tui.protocol import wire
from whomp.tui.protocol.updates import Destination
from whomp.tui.server.club.arrival import AccessLevel, Arrival
from whomp.tui.server.club.online import Visit
from whomp.tui.server.host.doors.code_prompt import CodePrompt
from whomp.tui.server.host.doors.doors import Doors
from whomp.tui.server.host.doors.identify import log_in
from whomp.tui.server.host.doors.relay import END_OF_INPUT, Channel, Mode, Relay
from whomp.tui.server.host.doors.screen_process import ScreenProcess, ScreenSpec
from whomp.tui.server.policy.limits import RateLimit
from whomp.tui.server.policy.players import Player
from whomp.tui.server.requests.dispatcher import Dispatcher
from whomp.tui.server.requests.socket_server import answer_requests

WAIT_FOR_EXIT = 3.0
_BURST_SECONDS = 4
_ASSUMED = {"LANG": "C.UTF-8", "PYTHONUTF8": "1"}
# Undoes what a screen sets up, for when its process could not.
_RESTORE = b"".join(b"\x1b[?%dl" % mode for mode in (1000, 1003, 1006, 1015, 2004, 1004))
_RESTORE += b"\x1b[<u\x1b[?25h\x1b[?7h\x1b[?1049l"
_log = logging.getLogger("whomp")


class Farewell(NamedTuple):
    text: str
    status: int = 1


class Terminal:
    def __init__(self, doors: Doors, arrival: Arrival, channel: Channel) -> None:
        self.mode: Mode = "keys"
        self.destination: Destination | None = None
        self.on_move: Callable[[str], object] = lambda table: None  # as `Visit` has it
        self.relay = Relay(channel, partial(self.end, ""))
        self._doors, self._server, self._limits = doors, doors.server, doors.limits
        self._arrival, self._channel = arrival, channel
        self._prompt = CodePrompt(self._write) if arrival.level is AccessLevel.NEEDS_CODE else None
        self._visit: Visit | None = None
        self._asked_size = 80, 24
        self._input = RateLimit(self._limits.input_rate, self._limits.input_rate * _BURST_SECONDS)
        self._idle_seconds = 0.0
        self._ended = asyncio.Event()
        self._farewell = ""

    def resize(self, width: int, height: int) -> None:
        self._asked_size = width or 80, height or 24
        self.relay.resize(self._size)

    @property
    def _size(self) -> tuple[int, int]:
        width, height = self._asked_size
        return int(min(width, self._limits.columns)), int(min(height, self._limits.rows))

    def count_input(self, size: int) -> bool:
        """Count `size` bytes of input. Return False, and end the visit, if they pass the limit."""
        if not (is_within := self._input.take(size)):
            self.end("That was more input than this host accepts at once.")
        return is_within

    def take_input(self, data: bytes) -> None:
        self._idle_seconds = 0.0
        if self._visit:
            self._visit.last_input = monotonic()
        if self.count_input(len(data)):
            (self._prompt.take if self._prompt else self.relay.send_input)(data)

    def end_input(self) -> None:
        """Handle the end of input. In line modes, lines that were sent ahead are still answered."""
        if self.mode == "keys" or self._prompt:
            self.end("")
        else:
            self.relay.send_input(END_OF_INPUT)

    def end(self, farewell: str) -> None:
        if not self._ended.is_set():
            self._farewell = farewell
            self._ended.set()
        if self._prompt:
            self._prompt.cancel()

    def refusal(self, error: WhompError) -> Farewell:
        _log.info("refused %s: %s", self._arrival, error)
        return Farewell(self._farewell or f"Sorry: {error}.")

    async def run(self, environ: dict[str, str]) -> Farewell:
        try:
            player = await log_in(self._server, self._arrival, self._prompt)
        except WhompError as error:
            return self.refusal(error)
        self._prompt = None
        _log.info("%s came", self._arrival)
        try:
            farewell = await self._show_screen(player, environ)
        except OSError as error:
            _log.error("no screen could be started for %s: %s", self._arrival, error)
            self.relay.close()
            farewell = Farewell("This host cannot take another player now. Please try again later.")
        self._arrival.name = self._visit.player.name if self._visit else player.name
        _log.info("%s left", self._arrival)
        return farewell

    async def _show_screen(self, player: Player, environ: dict[str, str]) -> Farewell:
        """Run the player's screen until the visit ends, and return the farewell.

        Raises `OSError` if the system has no process or descriptors for a screen.
        """
        ours, theirs = socket.socketpair()
        reader, writer = await asyncio.open_connection(sock=ours)
        push = partial(wire.send, writer)
        self._visit = Visit(player, push, self.end, self._arrival.address, self._note_move)
        dispatcher = Dispatcher(self._server, self._visit)
        serving = asyncio.create_task(_serve(dispatcher, reader, writer))
        try:
            with theirs:
                screen = await self._start_screen(theirs, player, environ)
            await self._wait_until_over(dispatcher)
        finally:
            writer.transport.abort()  # the screen takes this as its cue to restore the terminal
        unseen = self._channel.is_closing()  # nobody is left to see the screen tidy up
        failed = not await screen.stop(0 if unseen else WAIT_FOR_EXIT) and not unseen
        self.relay.close()
        if failed:
            _log.error("the screen of %s failed", self._arrival)
            self._farewell = self._farewell or "Something broke. Please connect again."
            self._write(_RESTORE if self.mode == "keys" else b"")
        await serving
        lines = [f"{self._farewell} {dispatcher.state_of_saving}".strip()] if self._farewell else []
        player = dispatcher.player
        if (code := player.rejoin_code) and not player.is_removed:
            lines.append(f"To return to your games, enter the rejoin code {code}")
        return Farewell("\r\n".join(lines), 1 if failed else 0)

    def _note_move(self, table: str) -> None:
        if not self._ended.is_set():  # whoever is cut off is to come back to their table
            self.on_move(table)

    async def _start_screen(
        self, host: socket.socket, player: Player, environ: dict[str, str]
    ) -> ScreenProcess:
        most = f"{self._limits.columns:.0f}x{self._limits.rows:.0f}"
        notices = [] if self._size == self._asked_size else [f"this host draws at most {most}"]
        greeting = self._server.access.greeting(player, *notices)
        spec = ScreenSpec(_ASSUMED | environ, replace(greeting, destination=self.destination))
        pty = self.relay.open(self._size, self.mode)
        try:
            return await self._doors.screens.start(pty, host, spec)
        finally:
            os.close(pty)

    async def _wait_until_over(self, dispatcher: Dispatcher) -> None:
        """Wait until the visit ends, and end it if the player is idle for too long.

        The idle clock starts again at each key, and stands while the player waits or watches.
        """
        tick = min(1.0, self._limits.idle_seconds / 4)
        while not self._ended.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._ended.wait(), tick)
            if not dispatcher.is_waiting:
                self._idle_seconds += tick
            if self._idle_seconds > self._limits.idle_seconds:
                self.end("You were idle for a while, so the host hung up.")

    def _write(self, data: bytes) -> None:
        with contextlib.suppress(OSError):
            self._channel.write(data)


async def _serve(
    dispatcher: Dispatcher, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    try:
        await answer_requests(dispatcher.answer, wire.FROM_PLAYER, reader, writer)
    finally:
        await dispatcher.disconnect()
