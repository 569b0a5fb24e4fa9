"""The server's end of a link over a socket."""

import asyncio
import contextlib
import logging

import msgspec

from whomp.core.errors import WhompError
from whomp.tui.protocol import wire
from whomp.tui.protocol.requests import Request
from whomp.tui.server.connection import Connection

_MAX_PENDING = 32
_log = logging.getLogger("whomp")


async def serve_socket(
    connection: Connection, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    """Answer requests until the client goes away, then leave its table."""
    pending: set[asyncio.Task[None]] = set()

    async def answer(number: int, request: Request[object]) -> None:
        reply: wire.Answer | wire.Failure
        try:
            reply = wire.Answer(number, msgspec.msgpack.encode(await connection.answer(request)))
        except WhompError as error:
            reply = wire.Failure(number, type(error).__name__, str(error))
        except Exception:
            _log.exception("a request failed: %s", type(request).__name__)
            reply = wire.Failure(number, "Refused", "something went wrong at the host")
        wire.send(writer, reply)

    try:
        with contextlib.suppress(*wire.BROKEN):
            while True:
                number, request = await wire.receive_request(reader)
                pending.add(task := asyncio.create_task(answer(number, request)))
                task.add_done_callback(pending.discard)
                if len(pending) >= _MAX_PENDING:
                    await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
    finally:
        writer.close()
        await connection.disconnect()
