"""The installed command on a real PTY, seen through a terminal emulator."""

import contextlib
import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

WHOMP = str(Path(sys.executable).with_name("whomp"))
# pyte misreads the private sequences of the kitty keyboard protocol.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=][0-9;]*u|\x1b\[\?[0-9]+\$p")


def whomp(*arguments, **options):
    command = [WHOMP, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=120, **options
    )


class Emulator:
    def __init__(self, size):
        self.raw = b""
        self._fed = 0
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)

    @property
    def text(self):
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", self.raw[self._fed :]))
        self._fed = len(self.raw)
        return "\n".join(self._screen.display)

    def cells(self):
        rows = self.text.split("\n")
        return [self._screen.buffer[y][x] for y, row in enumerate(rows) for x in range(len(row))]


class Terminal(Emulator):
    def __init__(self, *command, size=(80, 24), env=None):
        super().__init__(size)
        self.fd, slave = os.openpty()
        self.resize(size)
        self.modes = termios.tcgetattr(self.fd)
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
            | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
        self.fd = None

    def resize(self, size):
        self._screen.resize(size[1], size[0])
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))

    def send(self, keys):
        os.write(self.fd, keys.encode())

    def read(self, seconds=0.05):
        data = b""
        if select.select([self.fd], [], [], seconds)[0]:
            with contextlib.suppress(OSError):
                data = os.read(self.fd, 1 << 16)
        self.raw += data
        return data

    def sees(self, wanted, seconds=40):
        """The rest of the frame may be still to come: wait for each text that must be there."""
        deadline = time.monotonic() + seconds
        while wanted not in self.text:
            assert time.monotonic() < deadline, f"no {wanted!r} in\n{self.text}"
            self.read()
        return self.text

    def ends(self, seconds=30):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
            time.sleep(0.02) if self.fd is None or not self.read() else None
        while self.fd is not None and self.read(0):
            pass
        return self.process.returncode
