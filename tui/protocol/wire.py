"""The protocol over a socket: framed msgpack, and the client's end of it."""

import asyncio
import contextlib
import socket
from collections.abc import Iterable
from functools import reduce
from itertools import count
from operator import or_

import msgspec
from msgspec import Struct

from whomp.core.framing import framed, receive_frame
from whomp.saves.envelope import DamagedSave, RecoverableSave, SaveError
from whomp.tui.protocol.club import ClubRequest, LeagueRequest
from whomp.tui.protocol.errors import Disconnected, Refused, Stale, Unconfirmed
from whomp.tui.protocol.host import HostRequest
from whomp.tui.protocol.link import Link, Pushed
from whomp.tui.protocol.requests import R, Request, answer_type
from whomp.tui.protocol.solo import SoloRequest

MAX_REQUEST, MAX_ANSWER = 64_000, 64_000_000
Requests = msgspec.msgpack.Decoder[tuple[int, Request[object]]]
BROKEN = (EOFError, ConnectionError, msgspec.DecodeError, OverflowError)
_ERROR_KINDS = Stale, Unconfirmed, Disconnected, SaveError, DamagedSave, RecoverableSave
_ERRORS = {kind.__name__: kind for kind in _ERROR_KINDS}


class Answer(Struct, tag=True):
    number: int
    value: bytes


class Failure(Struct, tag=True):
    number: int
    kind: str  # the name of the error's class
    message: str


def _decoder(kinds: Iterable[type]) -> Requests:
    return msgspec.msgpack.Decoder(tuple[int, reduce(or_, kinds)])  # type: ignore[misc]


_FAMILIES = {Request, ClubRequest, LeagueRequest, SoloRequest}
_KINDS = {kind for each in _FAMILIES for kind in each.__subclasses__()}
_PLAYERS = _KINDS - _FAMILIES - {HostRequest}
FROM_PLAYER, FROM_HOST = _decoder(_PLAYERS), _decoder(HostRequest.__subclasses__())
_FROM_SERVER = msgspec.msgpack.Decoder(Answer | Failure | Pushed)


def send(writer: asyncio.StreamWriter, message: object) -> None:
    if writer.transport.get_write_buffer_size() > MAX_ANSWER // 16:
        writer.transport.abort()  # the other end has long stopped reading
    if not writer.is_closing():
        writer.write(framed(msgspec.msgpack.encode(message)))


async def receive_request(
    reader: asyncio.StreamReader, allowed: Requests
) -> tuple[int, Request[object]]:
    """Read the next request, and return it with its number. Raises one of `BROKEN`."""
    return allowed.decode(await receive_frame(reader, MAX_REQUEST))


class SocketLink(Link):
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        super().__init__()
        self._writer, self._numbers = writer, count()
        self._waiting: dict[int, asyncio.Future[Answer | Failure]] = {}
        self._receiving = asyncio.create_task(self._receive(reader))

    @classmethod
    async def open(cls, connection: socket.socket) -> "SocketLink":
        return cls(*await asyncio.open_connection(sock=connection))

    def close(self) -> None:
        self._writer.close()

    async def _receive(self, reader: asyncio.StreamReader) -> None:
        with contextlib.suppress(*BROKEN):
            while True:
                message = _FROM_SERVER.decode(await receive_frame(reader, MAX_ANSWER))
                if isinstance(message, Pushed):
                    self.deliver(message)
                elif future := self._waiting.pop(message.number, None):
                    future.set_result(message)
        self._on_lost()

    async def call(self, request: Request[R]) -> R:
        number = next(self._numbers)
        future = self._waiting[number] = asyncio.get_running_loop().create_future()
        send(self._writer, (number, request))
        await asyncio.wait([future, self._receiving], return_when=asyncio.FIRST_COMPLETED)
        if not future.done():
            raise Disconnected("the host has gone")
        if isinstance(answer := future.result(), Failure):
            raise _ERRORS.get(answer.kind, Refused)(answer.message)
        return msgspec.msgpack.decode(answer.value, type=answer_type(request))
