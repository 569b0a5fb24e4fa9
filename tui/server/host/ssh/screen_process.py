"""Starting and watching screens' processes, through the fork server.

The standard library's fork server will not do: it listens in the temporary folder, which gets
cleaned, and has no public way to be started again. This one is reached through a socket pair.
"""

import asyncio
import contextlib
import os
import signal
import socket

import msgspec
from msgspec import Struct

from whomp.tui.protocol.updates import Greeting
from whomp.tui.server.host.doors.client_program import ClientProgram

# On its status socket a screen reads a `ScreenSpec`, and answers with its process id, or 0 if it
# could not be forked. It writes ENDED_WELL as its last act, unless it fails.
PID_BYTES = 4
ENDED_WELL = b"ok"
_START_SECONDS = 30


class ScreenSpec(Struct, frozen=True):
    environ: dict[str, str]
    greeting: Greeting


class _ForkServerGone(OSError):
    pass


class ScreenProcess:
    def __init__(
        self, pid: int, status: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self._pid = pid
        self._last_words = asyncio.create_task(status.read())
        self._last_words.add_done_callback(lambda _: writer.close())

    async def stop(self, patience: float) -> bool:
        """Kill it unless it ends within `patience` seconds. Returns whether it ended well."""
        await asyncio.wait([self._last_words], timeout=patience)
        if not self._last_words.done():
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)
        return await self._last_words == ENDED_WELL


async def start_screen(
    fork_server: ClientProgram, pty: int, host: socket.socket, spec: ScreenSpec
) -> ScreenProcess:
    """Start a screen on the terminal `pty`, linked to its `host`. Raises `OSError`.

    A fork server that fails is replaced.
    """
    requests = fork_server.start()
    try:
        return await _fork(requests, pty, host, spec)
    except _ForkServerGone:
        if fork_server.start() is requests:  # unless it has been replaced already
            fork_server.close()
    return await _fork(fork_server.start(), pty, host, spec)


async def _fork(
    requests: socket.socket, pty: int, host: socket.socket, spec: ScreenSpec
) -> ScreenProcess:
    ours, theirs = socket.socketpair()
    with contextlib.ExitStack() as on_failure:
        status, writer = await asyncio.open_connection(sock=ours)
        on_failure.callback(writer.close)
        writer.write(msgspec.msgpack.encode(spec))
        writer.write_eof()
        try:
            with theirs:
                socket.send_fds(requests, [b"."], [pty, host.fileno(), theirs.fileno()])
            async with asyncio.timeout(_START_SECONDS):
                pid = int.from_bytes(await status.readexactly(PID_BYTES))
        except (OSError, asyncio.IncompleteReadError) as error:
            raise _ForkServerGone("the fork server does not answer") from error
        if not pid:
            raise OSError("the system has no process to spare")
        on_failure.pop_all()
    return ScreenProcess(pid, status, writer)
