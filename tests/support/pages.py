"""The page's session on a server in this process, with no HTTP between."""

import asyncio
import contextlib
import json
import socket
from functools import partial

import msgspec

from tests.support.browser import Socket
from whomp.core.framing import framed, receive_frame
from whomp.tui.client.model.client import Client
from whomp.tui.client.web.session import Session
from whomp.tui.protocol import wire
from whomp.tui.server.club.arrival import Arrival
from whomp.tui.server.club.online import Visit
from whomp.tui.server.requests.dispatcher import Dispatcher
from whomp.tui.server.requests.socket_server import answer_requests


class Page(Socket):
    def __init__(self, reader, writer, running):
        super().__init__(None)
        self._reader, self._writer, self._running = reader, writer, running

    async def read(self):
        reading = asyncio.create_task(receive_frame(self._reader, wire.MAX_ANSWER))
        await asyncio.wait([reading, self._running], timeout=40, return_when="FIRST_COMPLETED")
        if not reading.done():
            reading.cancel()
            return self._running.done() and self._running.result()
        self.raw += reading.result().decode()
        self.take(json.loads(reading.result()))
        return True

    async def post(self, kind, **fields):
        self.sent += 1
        self.post_bytes(msgspec.json.encode({"type": kind, "number": self.sent, **fields}))

    def post_bytes(self, data):
        self._writer.write(framed(data))

    async def has_answered(self):
        """Wait for the answer to the last input. False if the session has ended instead."""
        while self.screen["answered"] < self.sent:
            if not await self.read():
                assert self._running.done(), f"no answer at\n{self.text}"
                return False
        self.sent = self.screen["answered"]
        return True


async def _streams():
    return [await asyncio.open_connection(sock=each) for each in socket.socketpair()]


@contextlib.asynccontextmanager
async def browsing(server, name, address=""):
    """As the player whose key has that name, like the other faces' helpers."""
    player = server.membership.log_in(Arrival(name, "", f"key-{name}"))
    (host, link), (channel, ours) = await _streams(), await _streams()
    dispatcher = Dispatcher(server, Visit(player, partial(wire.send, host[1])), "instant")
    serving = asyncio.create_task(answer_requests(dispatcher.answer, wire.FROM_PLAYER, *host))
    client = Client(wire.SocketLink(*link), server.access.greeting(player), "web")
    running = asyncio.create_task(Session(client, *channel).run(address))
    page = Page(*ours, running)
    try:
        await page.until(lambda: page.screen)
        yield page
    finally:
        for _, writer in (ours, link):
            writer.close()
        with contextlib.suppress(ConnectionError):  # it may have been sending a screen
            await running
        await serving
        channel[1].close()
        await dispatcher.disconnect()
