"""The process that screens are forked from, so that they start at once and share its memory."""

import contextlib
import os
import signal
import socket
from typing import NoReturn

import msgspec

from whomp.tui.ssh.screen_process import ENDED_WELL, PID_BYTES, ScreenSpec
from whomp.tui.ssh.terminal import preload, run_screen

_DESCRIPTORS = 3  # of a request: the terminal, the link to the host, and the status socket


def serve() -> None:
    """Fork for each request on standard input, until the gateway has gone."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that no screen is left a zombie
    preload()
    requests = socket.socket(fileno=os.dup(0))
    while True:
        _, descriptors, _, _ = socket.recv_fds(requests, 1, _DESCRIPTORS)
        if len(descriptors) < _DESCRIPTORS:
            return
        pty, host, status = descriptors
        try:
            if os.fork() == 0:
                requests.close()
                _be_screen(pty, socket.socket(fileno=host), socket.socket(fileno=status))
        except OSError:
            with contextlib.suppress(OSError):
                os.read(status, 1 << 16)  # to close it unread would reset it, and lose the answer
                os.write(status, bytes(PID_BYTES))
        for descriptor in descriptors:
            os.close(descriptor)


def _be_screen(pty: int, host: socket.socket, status: socket.socket) -> NoReturn:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        spec = msgspec.msgpack.decode(status.makefile("rb").read(), type=ScreenSpec)
        status.sendall(os.getpid().to_bytes(PID_BYTES))
        if run_screen(pty, host, spec):
            status.sendall(ENDED_WELL)
    finally:
        os._exit(0)  # never back into the server's loop


if __name__ == "__main__":
    serve()
