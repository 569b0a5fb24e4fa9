"""The program that a host forks each connection's client from."""

import asyncio
import importlib
import os
import pkgutil
import signal
import socket
import termios
import tty

from whomp.tui import client
from whomp.tui.client.model.client import Client
from whomp.tui.client.plain.console import Console
from whomp.tui.client.plain.conversation import Conversation
from whomp.tui.client.terminal.app import WhompApp
from whomp.tui.client.terminal.gc_tuning import shorten_collections
from whomp.tui.protocol.updates import Greeting
from whomp.tui.protocol.wire import SocketLink
from whomp.tui.server.host.ssh.forkserver import serve_forks


def _run_screen(host: socket.socket, greeting: Greeting) -> str:
    async def run() -> str:
        app = WhompApp(Client(await SocketLink.open(host), greeting, "terminal"))
        await app.run_async(mouse=greeting.settings.mouse)
        return app.failure

    async def converse() -> str:
        console = Console(echoes=bool(termios.tcgetattr(0)[tty.LFLAG] & termios.ECHO))
        conversation = Conversation(Client(await SocketLink.open(host), greeting, "plain"), console)
        asyncio.get_running_loop().add_signal_handler(signal.SIGINT, conversation.stop)
        await conversation.run()
        return ""

    return asyncio.run(converse() if os.environ["TERM"] == "dumb" else run())


if __name__ == "__main__":
    # Whatever is imported now, every fork shares.
    for module in pkgutil.walk_packages(client.__path__, f"{client.__name__}."):
        if not module.name.startswith(f"{client.__name__}.web."):
            importlib.import_module(module.name)
    shorten_collections("fork server")
    serve_forks(_run_screen)
