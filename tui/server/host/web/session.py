"""One WebSocket, in the messages of textual-serve's terminal."""

import asyncio
import contextlib
import logging
from typing import Annotated

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Meta, Struct

from whomp.tui.protocol.updates import Destination
from whomp.tui.server.club.arrival import Arrival
from whomp.tui.server.host.doors.doors import Doors
from whomp.tui.server.host.doors.terminal import WAIT_FOR_EXIT, Terminal

_ENVIRON = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
_MOST_UNSENT = 4  # messages, beyond which the screen is made to wait
_log = logging.getLogger("whomp")


class Size(Struct):
    width: Annotated[int, Meta(ge=0)]
    height: Annotated[int, Meta(ge=0)]


class _Input(Struct, array_like=True, tag="stdin"):
    text: str


class _Resize(Struct, array_like=True, tag="resize"):
    size: Size


_MESSAGES = msgspec.json.Decoder(_Input | _Resize)


class BrowserSession:
    """One browser's visit over a WebSocket. It is also the `Channel` of its terminal."""

    def __init__(self, doors: Doors, arrival: Arrival, socket: web.WebSocketResponse) -> None:
        self.address = arrival.address
        self._doors, self._arrival, self._socket = doors, arrival, socket
        self._unsent = asyncio.Queue[bytes | str]()
        self._may_read, self._has_gone = asyncio.Event(), False
        self._may_read.set()
        self.terminal = Terminal(doors, arrival, self)
        self.terminal.on_move = lambda table: self._tell_page("at", table)

    def write(self, data: bytes) -> None:
        self._unsent.put_nowait(data)
        if self._unsent.qsize() > _MOST_UNSENT:
            self.terminal.relay.pause_output()

    def pause_reading(self) -> None:
        self._may_read.clear()

    def resume_reading(self) -> None:
        self._may_read.set()

    def is_closing(self) -> bool:
        return self._has_gone

    def _tell_page(self, kind: str, text: str) -> None:
        self._unsent.put_nowait(msgspec.json.encode([kind, text]).decode())

    async def run(self, size: Size, destination: Destination | None) -> None:
        tasks = [asyncio.create_task(self._send()), asyncio.create_task(self._receive())]
        self.terminal.resize(size.width, size.height)
        self.terminal.destination = destination
        try:
            self._tell_page("farewell", await self._play())
            code = WSCloseCode.SERVICE_RESTART if self._doors.is_stopping else WSCloseCode.OK
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(WAIT_FOR_EXIT):
                    await self._unsent.join()
                    await self._socket.close(code=code)
        finally:
            for task in tasks:
                task.cancel()

    async def _play(self) -> str:
        """Run the terminal if the host has room, and return the farewell or the refusal."""
        occupancy = self._doors.occupancy
        if objection := occupancy.objection(self.address):
            _log.info("refused %s: %s", self._arrival, objection)
            return objection
        occupancy.addresses.append(self.address)
        try:
            return (await self.terminal.run(_ENVIRON)).text
        finally:
            occupancy.addresses.remove(self.address)

    async def _send(self) -> None:
        while True:
            message = await self._unsent.get()
            with contextlib.suppress(ConnectionError):  # `_receive` learns of that too
                if isinstance(message, str):
                    await self._socket.send_str(message)
                else:
                    await self._socket.send_bytes(message)
            self._unsent.task_done()
            if self._unsent.empty():
                self.terminal.relay.resume_output()

    async def _receive(self) -> None:
        async for message in self._socket:
            if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                self._take(message.data)
            await self._may_read.wait()
        self._has_gone = True
        self.terminal.end("")

    def _take(self, data: str | bytes) -> None:
        try:
            message = _MESSAGES.decode(data)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            message = None  # such as its pings, and news of its focus
        if isinstance(message, _Input):
            self.terminal.take_input(message.text.encode())
        elif self.terminal.count_input(len(data)) and message:
            self.terminal.resize(message.size.width, message.size.height)
