"""The link over a socket: length-prefixed, size-limited msgpack."""

import asyncio
import contextlib
import logging
import socket
from functools import reduce
from itertools import count
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct

from whomp.core.errors import WhompError
from whomp.saves.envelope import DamagedSave, SaveError
from whomp.tui.host.desk import Desk
from whomp.tui.host.link import Link
from whomp.tui.host.messages import R, Request, Update, reply_type
from whomp.tui.host.room import Refused, Stale

MAX_REQUEST, MAX_ANSWER = 64_000, 64_000_000
_MAX_PENDING = 32
_ERRORS = {kind.__name__: kind for kind in (Stale, SaveError, DamagedSave)}
_ANY_REQUEST: Any = reduce(or_, Request.__subclasses__())
_log = logging.getLogger("whomp")


class _Answer(Struct, tag=True):
    number: int
    value: Any = None
    error: tuple[str, str] | None = None  # its class, and its message


class _Push(Struct, tag=True):
    update: Update


_REQUESTS = msgspec.msgpack.Decoder(tuple[int, _ANY_REQUEST])
_FROM_HOST = msgspec.msgpack.Decoder(_Answer | _Push)
_BROKEN = (asyncio.IncompleteReadError, ConnectionError, msgspec.DecodeError, OverflowError)


def _send(writer: asyncio.StreamWriter, message: object) -> None:
    if writer.transport.get_write_buffer_size() > MAX_ANSWER // 16:
        writer.transport.abort()  # the other end has long stopped reading
    if not writer.is_closing():
        data = msgspec.msgpack.encode(message)
        writer.write(len(data).to_bytes(4) + data)


async def _receive(reader: asyncio.StreamReader, limit: int) -> bytes:
    size = int.from_bytes(await reader.readexactly(4))
    if size > limit:
        raise OverflowError("a message is too large")
    return await reader.readexactly(size)


def push_to(writer: asyncio.StreamWriter, update: Update) -> None:
    _send(writer, _Push(update))


async def serve_desk(
    desk: Desk, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    """Answer requests until the screen goes away, then leave its table."""
    pending: set[asyncio.Task[None]] = set()

    async def answer(number: int, request: Request[Any]) -> None:
        try:
            reply = _Answer(number, await desk.answer(request))
        except WhompError as error:
            reply = _Answer(number, error=(type(error).__name__, str(error)))
        except Exception:
            _log.exception("a request failed: %s", type(request).__name__)
            reply = _Answer(number, error=("", "something went wrong at the host"))
        _send(writer, reply)

    try:
        with contextlib.suppress(*_BROKEN):
            while True:
                number, request = _REQUESTS.decode(await _receive(reader, MAX_REQUEST))
                pending.add(task := asyncio.create_task(answer(number, request)))
                task.add_done_callback(pending.discard)
                if len(pending) >= _MAX_PENDING:
                    await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
    finally:
        writer.close()
        await desk.disconnect()


class SocketLink(Link):
    hosted = True

    def __init__(self, connection: socket.socket) -> None:
        super().__init__()
        self._connection = connection
        self._opening: asyncio.Task[asyncio.StreamWriter] | None = None
        self._numbers = count()
        self._waiting: dict[int, asyncio.Future[_Answer]] = {}

    async def _open(self) -> asyncio.StreamWriter:
        reader, writer = await asyncio.open_connection(sock=self._connection)
        self._listener = asyncio.create_task(self._listen(reader))
        return writer

    async def _listen(self, reader: asyncio.StreamReader) -> None:
        with contextlib.suppress(*_BROKEN):
            while True:
                message = _FROM_HOST.decode(await _receive(reader, MAX_ANSWER))
                if isinstance(message, _Push):
                    self.on_update(message.update)
                elif (future := self._waiting.pop(message.number, None)) and not future.done():
                    future.set_result(message)
        for future in self._waiting.values():
            if not future.done():
                future.set_exception(Refused("the host has gone"))
        self.on_lost()

    async def call(self, request: Request[R]) -> R:
        self._opening = self._opening or asyncio.create_task(self._open())
        writer = await asyncio.shield(self._opening)
        if self._listener.done():
            raise Refused("the host has gone")
        number = next(self._numbers)
        future = self._waiting[number] = asyncio.get_running_loop().create_future()
        _send(writer, (number, request))
        answer = await future
        if answer.error:
            raise _ERRORS.get(answer.error[0], Refused)(answer.error[1])
        value: R = msgspec.convert(answer.value, reply_type(request))
        return value
