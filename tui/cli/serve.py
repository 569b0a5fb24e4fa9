"""The command that hosts games over SSH."""

import ipaddress
import logging
import sys
import warnings
from pathlib import Path
from typing import Annotated

from typer import Option

from whomp.core.errors import SetupError
from whomp.core.options import split_rules
from whomp.tui.cli.options import full_path
from whomp.tui.home import data_folder
from whomp.tui.host.limits import Limits


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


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
) -> None:
    """Host games over SSH."""
    if sys.platform == "win32":
        raise SetupError("hosting needs Linux, macOS or another Unix")
    if allow and open_to_all:
        raise SetupError("choose --allow or --open, not both")
    if not (_is_loopback(host) or allow or open_to_all):
        raise SetupError(
            f"listening on {host!r} needs --allow AUTHORIZED_KEYS, or --open to admit anyone"
        )
    limits = Limits.read(split_rules(limit or ()))
    # asyncssh names old ciphers as it loads; a host can do nothing about the warnings.
    warnings.filterwarnings("ignore", module=r"asyncssh\.crypto")
    from whomp.tui.ssh.gateway import run_gateway

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("whomp").setLevel(logging.INFO)
    run_gateway(data_folder(), host, port, allow and full_path(allow), open_to_all, limits)
