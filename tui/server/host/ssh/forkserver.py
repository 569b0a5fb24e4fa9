"""The process that screens are forked from, so that they start at once and share its memory."""

import contextlib
import errno
import os
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from typing import NoReturn

import msgspec

from whomp.tui.protocol.updates import Greeting
from whomp.tui.server.host.ssh.screen_process import ENDED_WELL, PID_BYTES, ScreenSpec

_DESCRIPTORS = 3  # of a request: the terminal, the link to the host, and the status socket
_NICENESS = 4  # every key and frame passes through the gateway, so it comes before any one screen


# Runs a client on this process's terminal, linked by the socket. Returns a failure's report, or "".
RunScreen = Callable[[socket.socket, Greeting], str]


def serve_forks(run_screen: RunScreen) -> None:
    """Fork for each request on standard input, until the gateway has gone."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that no screen is left a zombie
    os.nice(_NICENESS)
    requests = socket.socket(fileno=os.dup(0))
    while True:
        _, descriptors, _, _ = socket.recv_fds(requests, 1, _DESCRIPTORS)
        if len(descriptors) < _DESCRIPTORS:
            return
        pty, host, status = descriptors
        try:
            if os.fork() == 0:
                requests.close()
                link, report = socket.socket(fileno=host), socket.socket(fileno=status)
                _be_screen(run_screen, pty, link, report)
        except OSError:
            with contextlib.suppress(OSError):
                os.read(status, 1 << 16)  # to close it unread would reset it, and lose the answer
                os.write(status, bytes(PID_BYTES))
        for descriptor in descriptors:
            os.close(descriptor)


def _be_screen(run: RunScreen, pty: int, host: socket.socket, status: socket.socket) -> NoReturn:
    log = os.fdopen(os.dup(2), "w", buffering=1)  # the host's, never the player's screen
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup it would outlive its terminal
        if not (request := status.makefile("rb").read()):
            raise ConnectionError
        spec = msgspec.msgpack.decode(request, type=ScreenSpec)
        status.sendall(os.getpid().to_bytes(PID_BYTES))
        _adopt_terminal(pty, spec.environ)
        if failure := run(host, spec.greeting):
            print(failure, file=log)
        else:
            status.sendall(ENDED_WELL)
    except ConnectionError:  # the gateway has gone
        pass
    except Exception:
        traceback.print_exc(file=log)
    finally:
        os._exit(0)  # never back into the server's loop


def _adopt_terminal(pty: int, environ: dict[str, str]) -> None:
    try:
        os.login_tty(pty)
    except OSError as error:
        if error.errno == errno.EIO:  # the other end is closed already
            raise ConnectionError from error
        raise
    sys.stdin = sys.__stdin__ = open(0, closefd=False)  # type: ignore[misc]  # noqa: SIM115
    sys.stdout = sys.__stdout__ = open(1, "w", encoding="utf-8", errors="replace", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    sys.stderr = sys.__stderr__ = open(2, "w", encoding="utf-8", errors="replace", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    os.environ.clear()  # nothing of the host's own terminal or account applies here
    os.environ.update(environ)
