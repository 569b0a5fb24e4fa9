"""A connection's own process. It is forked from one that has already imported all of this."""

import contextlib
import fcntl
import importlib
import os
import pkgutil
import socket
import sys
import termios
import traceback

from textual import events
from textual.geometry import Size

from whomp.tui import screens
from whomp.tui.app import WhompApp
from whomp.tui.collector import calm_collector
from whomp.tui.host.wire import SocketLink
from whomp.tui.ssh.screen_process import ScreenSpec


def preload() -> None:
    """Import whatever a screen may need, so that every fork shares it."""
    names = [
        module.name for module in pkgutil.iter_modules(screens.__path__, f"{screens.__name__}.")
    ]
    for name in (
        *names,
        "whomp.core.capitals.luck",
        "whomp.tui.atlas.placement",
        "whomp.tui.atlas.spacing",
        "textual.drivers.linux_driver",
        "textual.widgets._toast",
    ):
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    calm_collector()


def _pty_size() -> Size | None:
    try:
        return Size(*os.get_terminal_size(0))
    except OSError:  # the host has gone
        return None


class _HostedApp(WhompApp):
    async def on_event(self, event: events.Event) -> None:
        """The size is the PTY's, which the host limits; a client can claim any size in band."""
        if not isinstance(event, events.Resize) or event.size == _pty_size():
            await super().on_event(event)


def run_screen(pty: int, host: socket.socket, spec: ScreenSpec) -> bool:
    """Make `pty` this process's terminal and run the app on it. Returns whether all went well."""
    log = os.fdopen(os.dup(2), "w")
    os.setsid()
    fcntl.ioctl(pty, termios.TIOCSCTTY, 0)
    for number in (0, 1, 2):
        os.dup2(pty, number)
    sys.stdin = sys.__stdin__ = open(0, closefd=False)  # type: ignore[misc]  # noqa: SIM115
    sys.stderr = sys.__stderr__ = open(2, "w", encoding="utf-8", errors="replace", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    os.environ.clear()  # nothing of the host's own terminal or account applies here
    os.environ.update(spec.environ)
    try:
        link = SocketLink(host)
        app = _HostedApp(link, spec.settings, notice=spec.notice, rejoin_code=spec.rejoin_code)
        app.run()
        failure = app.failure
    except Exception as error:
        failure = error
    if failure:
        traceback.print_exception(failure, file=log)  # the host's log, never the player's screen
        log.flush()
    return failure is None
