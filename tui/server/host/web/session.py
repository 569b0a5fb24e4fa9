"""One browser's visit: its WebSocket, relayed to the program that makes the pages."""

import asyncio
import contextlib
import logging
import socket

from aiohttp import WSMsgType, web

from whomp.core.framing import framed, receive_frame
from whomp.tui.protocol import wire
from whomp.tui.protocol.pages import PageSpec
from whomp.tui.server.club.arrival import Arrival
from whomp.tui.server.host.doors.client_program import ClientProgram
from whomp.tui.server.host.doors.doors import Doors
from whomp.tui.server.host.doors.visit_runner import WAIT_FOR_EXIT, VisitRunner
from whomp.tui.server.policy.players import Player

_LEAST_INPUT = 100  # bytes that a message counts as, since each has a page made
_log = logging.getLogger("whomp")


async def _tell(link: web.WebSocketResponse, **message: str) -> None:
    with contextlib.suppress(ConnectionError):
        await link.send_json(message)


class _CodeForm:
    """Asks a stranger for a code, in the form that the page comes with."""

    def __init__(self, link: web.WebSocketResponse) -> None:
        self._link, self._said = link, ""
        self.answers = asyncio.Queue[str | None]()

    def say(self, text: str) -> None:
        self._said = " ".join(text.split())

    async def ask(self) -> str | None:
        await _tell(self._link, ask=self._said)
        return await self.answers.get()

    def cancel(self) -> None:
        self.answers.put_nowait(None)


class BrowserSession(VisitRunner):
    def __init__(
        self,
        doors: Doors,
        pages: ClientProgram,
        arrival: Arrival,
        link: web.WebSocketResponse,
        address: str,
    ) -> None:
        self._form = _CodeForm(link)
        super().__init__(doors, arrival, self._form)
        self._pages, self._link, self._address = pages, link, address
        self._channel: asyncio.StreamWriter | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._is_to_come_back = self._has_failed = False

    async def serve(self) -> None:
        self._tasks.append(asyncio.create_task(self._receive()))
        try:
            farewell = await self._run_if_there_is_room()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(WAIT_FOR_EXIT):
                    await _tell(self._link, farewell=farewell, comes_back=self._comes_back())
                    await self._link.close()
        finally:
            for task in self._tasks:
                task.cancel()

    def _comes_back(self) -> str:
        """When the page is to connect again by itself."""
        if self._doors.is_stopping or self._is_to_come_back:
            return "soon"
        return "when used" if self._is_idle else "never"

    async def _run_if_there_is_room(self) -> str:
        occupancy, address = self._doors.occupancy, self._arrival.address
        if objection := occupancy.objection(address, is_terminal=False):
            _log.info("refused %s: %s", self._arrival, objection)
            return objection
        occupancy.add(address, is_terminal=False)
        try:
            return (await self.run()).text
        finally:
            occupancy.remove(address, is_terminal=False)

    async def _start_client(self, host: socket.socket, player: Player) -> None:
        self._is_to_come_back = True  # if this fails: many may be coming at once, after a restart
        ours, theirs = socket.socketpair()
        with theirs, contextlib.ExitStack() as on_failure:
            on_failure.enter_context(ours)
            socket.send_fds(self._pages.start(), [b"."], [host.fileno(), theirs.fileno()])
            on_failure.pop_all()
        reader, self._channel = await asyncio.open_connection(sock=ours)
        wire.send(self._channel, PageSpec(self._server.access.greeting(player), self._address))
        self._tasks.append(asyncio.create_task(self._send(reader)))
        self._is_to_come_back = False

    async def _stop_client(self) -> bool:
        assert self._channel
        self._channel.transport.abort()
        return self._has_failed

    async def _send(self, channel: asyncio.StreamReader) -> None:
        with contextlib.suppress(*wire.BROKEN):
            while True:
                message = await receive_frame(channel, wire.MAX_ANSWER)
                with contextlib.suppress(ConnectionError):  # `_receive` learns of that too
                    await self._link.send_frame(message, WSMsgType.TEXT)
        if not self._ended.is_set():
            self._is_to_come_back = self._has_failed = True
            self.end("")

    async def _receive(self) -> None:
        async for message in self._link:
            data = message.data.encode() if message.type is WSMsgType.TEXT else b""
            if not self._accept_input(max(len(data), _LEAST_INPUT)):
                return
            if self._prompt:
                self._form.answers.put_nowait(data.decode())
            elif self._channel and not self._channel.is_closing():
                self._channel.write(framed(data))
        self.end("")
