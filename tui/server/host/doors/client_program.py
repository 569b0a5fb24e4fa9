"""A program beside the host that runs visitors' clients, and is handed their sockets."""

import socket
import subprocess
from collections.abc import Sequence


class ClientProgram:
    """A request is a byte with descriptors, on its standard input. It ends when that closes."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def start(self) -> socket.socket:
        """Start the program unless it is running, and return the socket for its requests."""
        if self._running and self._running[0].poll() is not None:
            self.close()
        if self._running is None:
            ours, theirs = socket.socketpair()
            with theirs:
                process = subprocess.Popen(self._command, stdin=theirs.fileno(), process_group=0)
            self._running = process, ours
            ours.setblocking(False)
        return self._running[1]

    def close(self) -> None:
        """Stop the program. Any processes that it started run on."""
        if self._running:
            (process, requests), self._running = self._running, None
            requests.close()
            process.kill()
            process.wait()
