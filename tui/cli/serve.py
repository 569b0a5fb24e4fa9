"""The command that hosts games over SSH."""

import asyncio
import contextlib
import ipaddress
import logging
import shutil
import sys
import warnings
from pathlib import Path
from typing import Annotated

from typer import Option

from whomp.core.errors import SetupError
from whomp.core.options import split_rules
from whomp.saves.folders import HOSTED, data_folder
from whomp.saves.store import Store
from whomp.tui.cli.options import full_path, library
from whomp.tui.server.access import HostedAccess
from whomp.tui.server.clock import Clock
from whomp.tui.server.club.club import Club
from whomp.tui.server.club.notifier import Notifier
from whomp.tui.server.limits import Limits
from whomp.tui.server.server import Server


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _program(name: str) -> str:
    if found := shutil.which(str(full_path(Path(name))) if "/" in name else name):
        return str(Path(found).absolute())
    advice = "name one executable file, with no arguments"
    raise SetupError(f"--notify: {name[:200]!r} is not a program; {advice}")


def serve(
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 2222,
    allow: Annotated[
        Path | None, Option(metavar="AUTHORIZED_KEYS", help="Admit only these keys.")
    ] = None,
    open_to_all: Annotated[bool, Option("--open", help="Admit anyone, on any address.")] = False,
    limit: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="Change a limit; repeatable.")
    ] = None,
    notify: Annotated[
        str | None,
        Option(metavar="PROGRAM", help="Run it, with JSON on its input, when a player has news."),
    ] = None,
) -> None:
    """Host games over SSH."""
    if sys.platform == "win32":
        raise SetupError("hosting needs Linux, macOS or another Unix")
    if allow and open_to_all:
        raise SetupError("choose --allow or --open, not both")
    if not (_is_loopback(host) or allow or open_to_all):
        raise SetupError(
            f"listening on {host!r} needs --allow AUTHORIZED_KEYS, or --open for anyone"
        )
    limits = Limits.read(split_rules(limit or ()))
    program = None if notify is None else _program(notify)
    # asyncssh names old ciphers as it loads; a host can do nothing about the warnings.
    warnings.filterwarnings("ignore", module=r"asyncssh\.crypto")
    from whomp.tui.server.hosting import host_until_stopped
    from whomp.tui.server.ssh.allow_list import AllowList
    from whomp.tui.server.ssh.gateway import Address, Gateway

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("whomp").setLevel(logging.INFO)
    keys, folder = AllowList(full_path(allow)) if allow else None, data_folder() / HOSTED
    with contextlib.suppress(OSError):  # for the host to put maps in
        (data_folder() / "maps").mkdir(parents=True, exist_ok=True)
    club = Club(folder, Clock(), Notifier(program))
    server = Server(Store(folder / "saves"), library(), HostedAccess(limits), club)
    # -P: a file named like a module, where the host was started, must not be imported.
    screens = [sys.executable, "-P", "-m", "whomp.tui.cli.hosted_screen"]
    gateway = Gateway(server, Address(host, port, open_to_all), keys, screens)
    asyncio.run(host_until_stopped(server, gateway))
