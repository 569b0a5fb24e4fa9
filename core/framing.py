"""Messages on a byte stream: each is its length in four bytes, then itself."""

from typing import IO, Protocol

_LENGTH_BYTES = 4


class _AsyncStream(Protocol):
    async def readexactly(self, n: int) -> bytes: ...


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(_LENGTH_BYTES) + message


def read_frame(pipe: IO[bytes]) -> bytes:
    """The next message, or nothing once the other end has gone."""
    return pipe.read(int.from_bytes(pipe.read(_LENGTH_BYTES)))


async def receive_frame(stream: _AsyncStream, limit: int) -> bytes:
    """The next message. Raises `EOFError` at the stream's end, and `OverflowError` past `limit`."""
    length = int.from_bytes(await stream.readexactly(_LENGTH_BYTES))
    if length > limit:
        raise OverflowError("a message is too large")
    return await stream.readexactly(length)
