"""The command that hosts games."""

import asyncio
import contextlib
import logging
import shutil
import sys
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from whomp.core.errors import SetupError
from whomp.core.folders import HOSTED, data_folder
from whomp.core.options import split_rules
from whomp.saves.store import Store
from whomp.tui.cli.failure import require_unix
from whomp.tui.cli.options import full_path, library
from whomp.tui.server.club.club import Club
from whomp.tui.server.club.notifier import Notifier
from whomp.tui.server.policy.access import HostedAccess
from whomp.tui.server.policy.addresses import is_loopback
from whomp.tui.server.policy.clock import Clock
from whomp.tui.server.policy.limits import Limits
from whomp.tui.server.server import Server

if TYPE_CHECKING:
    from whomp.tui.server.host.web.site import Site

_LOOPBACK = "127.0.0.1"
_WEB_EXTRA = "aiohttp", "htpy", "segno", "yarl"


def _program(name: str) -> str:
    if found := shutil.which(str(full_path(name).absolute()) if "/" in name else name):
        return str(Path(found).absolute())
    advice = "name one executable file, with no arguments"
    raise SetupError(f"--notify: {name[:200]!r} is not a program; {advice}")


def _site(port: int | None, host: str | None, url: str | None, proxies: list[str]) -> "Site | None":
    if port is None:
        if host or url or proxies:
            raise SetupError("--web-host, --web-url and --web-proxy need --web PORT")
        return None
    if not all(map(find_spec, _WEB_EXTRA)):
        how = "in Whomp's folder, run pip install '.[web]' or pipx install --force '.[web]'"
        raise SetupError(f"--web needs the extra web: {how}")
    from whomp.tui.server.host.web.site import Site, read_proxies, read_url

    return Site(host or _LOOPBACK, port, read_url(url) if url else "", read_proxies(proxies))


def _command(module: str) -> list[str]:
    # -P: a file named like a module, where the host was started, must not be imported.
    return [sys.executable, "-P", "-m", f"whomp.tui.cli.{module}"]


def _exposure(host: str, site: "Site | None") -> str:
    """Describe how other machines can reach the server, or return "" if they cannot."""
    for address in (host, site.host if site else _LOOPBACK):
        if not is_loopback(address):
            return f"listening on {address!r}"
    return "serving through a proxy" if site and (site.url or site.proxies) else ""


def serve(
    host: Annotated[str, Option(help="The address to listen on.")] = _LOOPBACK,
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
    web: Annotated[
        int | None, Option(metavar="PORT", min=0, max=65535, help="Serve browsers too.")
    ] = None,
    web_host: Annotated[
        str | None, Option(metavar="ADDRESS", help=f"For browsers; by default {_LOOPBACK}.")
    ] = None,
    web_url: Annotated[
        str | None, Option(metavar="URL", help="The page's address, as friends open it.")
    ] = None,
    web_proxy: Annotated[
        list[str] | None,
        Option(metavar="ADDRESS", help="Believe this proxy about its clients; repeatable."),
    ] = None,
) -> None:
    """Host games over SSH, and for browsers."""
    require_unix()
    if allow and open_to_all:
        raise SetupError("choose --allow or --open, not both")
    site = _site(web, web_host, web_url, web_proxy or [])
    if (exposure := _exposure(host, site)) and not (allow or open_to_all):
        raise SetupError(f"{exposure} needs --allow AUTHORIZED_KEYS, or --open for anyone")
    limits = Limits.read(split_rules(limit or ()))
    program = None if notify is None else _program(notify)
    # asyncssh names old ciphers as it loads; a host can do nothing about the warnings.
    warnings.filterwarnings("ignore", module=r"asyncssh\.crypto")
    from whomp.tui.server.host.doors.allow_list import AllowList
    from whomp.tui.server.host.doors.doors import Door, Doors
    from whomp.tui.server.host.hosting import host_until_stopped
    from whomp.tui.server.host.ssh.gateway import Address, SshGateway

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("whomp").setLevel(logging.INFO)
    keys, folder = AllowList(full_path(allow)) if allow else None, data_folder() / HOSTED
    with contextlib.suppress(OSError):  # for the host to put maps in
        (data_folder() / "maps").mkdir(parents=True, exist_ok=True)
    club = Club(folder, Clock(), Notifier(program))
    server = Server(Store(folder / "saves"), library(), HostedAccess(limits), club)
    doors = Doors(server, keys)
    gateways: list[Door] = [SshGateway(doors, Address(host, port), _command("hosted_screen"))]
    if site:
        from whomp.tui.client.web import STATIC_FILES
        from whomp.tui.server.host.web.gateway import WebGateway

        gateways.insert(0, WebGateway(doors, site, _command("hosted_pages"), STATIC_FILES))
    asyncio.run(host_until_stopped(server, doors, gateways))
