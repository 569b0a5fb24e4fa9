"""The program that runs the clients of all a host's browsers."""

import asyncio
import gc
import logging
import os
import socket

from whomp.tui.client.web.session import run_session

_SOCKETS = 2  # of a request: the link to the host, and the channel to the browser


async def _serve(requests: socket.socket) -> None:
    """Start a session for each request, until the host has gone."""
    loop, sessions = asyncio.get_running_loop(), set[asyncio.Task[None]]()
    is_readable = asyncio.Event()
    loop.add_reader(requests, is_readable.set)
    requests.setblocking(False)
    while await is_readable.wait():
        try:
            request, descriptors, _, _ = socket.recv_fds(requests, 1, _SOCKETS)
        except BlockingIOError:
            is_readable.clear()
            continue
        if not request:
            return
        sockets = [socket.socket(fileno=each) for each in descriptors]
        if len(sockets) == _SOCKETS:  # unless this process has run out of descriptors
            sessions.add(session := asyncio.create_task(run_session(*sockets)))
            session.add_done_callback(sessions.discard)


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    gc.freeze()
    gc.set_threshold(20_000, 10, 100)  # a full collection stops every page, so make them rare
    asyncio.run(_serve(socket.socket(fileno=os.dup(0))))
