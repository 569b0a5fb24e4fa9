"""A host from start to stop: its doors, its upkeep, and the socket of `whomp host`."""

import asyncio
import contextlib
import logging
import signal
from collections.abc import AsyncIterator, Sequence
from functools import partial
from pathlib import Path

from whomp.core.errors import SetupError
from whomp.saves.envelope import SaveError
from whomp.saves.locks import hosting_lock
from whomp.tui.protocol import wire
from whomp.tui.protocol.host import CONTROL_FOLDER, SOCKET_NAME, control_socket
from whomp.tui.server.host.doors.doors import Door, Doors
from whomp.tui.server.host.host_requests import HostRequests
from whomp.tui.server.host.upkeep import Upkeep
from whomp.tui.server.requests.socket_server import answer_requests
from whomp.tui.server.server import Server

_log = logging.getLogger("whomp")


async def host_until_stopped(server: Server, doors: Doors, gateways: Sequence[Door]) -> None:
    """Serve until a signal says to stop, then save every game. Raises `WhompError`."""
    folder, upkeep, stop = server.club.folder, Upkeep(server), asyncio.Event()
    async with contextlib.AsyncExitStack() as stack:
        stack.callback(doors.close)
        await doors.listen(gateways)  # first, since a port in use is the likeliest mistake
        stack.enter_context(hosting_lock(folder))
        stack.push_async_callback(_close, server)
        upkeep.prepare()
        stack.callback(server.club.note_running_time)
        await stack.enter_async_context(_controlled(server, folder))
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        running = asyncio.create_task(upkeep.run())
        running.add_done_callback(lambda _: stop.set())
        doors.open()
        server.pool.compiler.compile_ahead()
        await stop.wait()
        running.cancel()
        await doors.say_farewell()
        with contextlib.suppress(asyncio.CancelledError):
            await running
    _log.info("stopped")


async def _close(server: Server) -> None:
    losses = server.close()
    await server.club.notifier.finish()
    if losses:
        raise SaveError(f"the host has stopped, and lost the latest play of {'; '.join(losses)}")


@contextlib.asynccontextmanager
async def _controlled(server: Server, hosted: Path) -> AsyncIterator[None]:
    folder = hosted / CONTROL_FOLDER
    try:
        folder.mkdir(0o700, exist_ok=True)
        folder.chmod(0o700)
        (folder / SOCKET_NAME).unlink(missing_ok=True)  # of a server that was killed
        with control_socket(hosted) as control:
            control.bind(SOCKET_NAME)
        (folder / SOCKET_NAME).chmod(0o600)
    except OSError as error:
        raise SetupError(f"cannot make the socket of whomp host in {folder}: {error}") from None
    answer = partial(answer_requests, HostRequests(server).answer, wire.FROM_HOST)
    listener = await asyncio.start_unix_server(answer, sock=control)
    try:
        yield
    finally:
        listener.close()
        with contextlib.suppress(OSError):
            (folder / SOCKET_NAME).unlink()
