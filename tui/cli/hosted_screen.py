"""The program that the SSH door forks each connection's client from."""

import asyncio
import importlib
import pkgutil
import socket

from whomp.tui import client
from whomp.tui.client.app import WhompApp
from whomp.tui.client.gc_tuning import shorten_collections
from whomp.tui.protocol.updates import Greeting
from whomp.tui.protocol.wire import SocketLink
from whomp.tui.server.ssh.forkserver import serve_forks


def _run_screen(host: socket.socket, greeting: Greeting) -> str:
    async def run() -> str:
        app = WhompApp(await SocketLink.open(host), greeting)
        await app.run_async(mouse=greeting.settings.mouse)
        return app.failure

    return asyncio.run(run())


if __name__ == "__main__":
    # Whatever is imported now, every fork shares.
    for module in pkgutil.walk_packages(client.__path__, f"{client.__name__}."):
        importlib.import_module(module.name)
    shorten_collections("fork server")
    serve_forks(_run_screen)
