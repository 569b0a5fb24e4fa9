"""The server's end of a link over a socket."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

import msgspec

from whomp.core.errors import WhompError
from whomp.tui.protocol import wire
from whomp.tui.protocol.requests import Request

_MAX_PENDING = 32
_log = logging.getLogger("whomp")


async def answer_requests(
    answer_one: Callable[[Request[object]], Awaitable[object]],
    allowed: wire.Requests,
    reader: asyncio.StreamReader,
    writer: asyncio.StreamWriter,
) -> None:
    """Answer requests until the other end goes away, or sends one that is not `allowed`."""
    pending: set[asyncio.Task[None]] = set()

    async def answer(number: int, request: Request[object]) -> None:
        reply: wire.Answer | wire.Failure
        try:
            reply = wire.Answer(number, msgspec.msgpack.encode(await answer_one(request)))
        except WhompError as error:
            reply = wire.Failure(number, type(error).__name__, str(error))
        except Exception:
            _log.exception("a request failed: %s", type(request).__name__)
            reply = wire.Failure(number, "Refused", "something went wrong at the host")
        wire.send(writer, reply)

    try:
        with contextlib.suppress(*wire.BROKEN):
            while True:
                number, request = await wire.receive_request(reader, allowed)
                pending.add(task := asyncio.create_task(answer(number, request)))
                task.add_done_callback(pending.discard)
                if len(pending) >= _MAX_PENDING:
                    await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
    finally:
        writer.close()
