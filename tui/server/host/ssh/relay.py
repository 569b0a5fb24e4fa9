"""Bytes between a visitor and a PTY. None is lost, and the slower side holds up the other."""

import asyncio
import fcntl
import os
import struct
import termios
import tty
from collections.abc import Callable
from typing import Literal, Protocol

_MOST_WAITING = 1 << 16  # bytes of input, beyond which the client is made to wait
# "keys": each key as it comes. "lines": edited and echoed here. "piped": lines from a program.
Mode = Literal["keys", "lines", "piped"]
END_OF_INPUT = b"\x04\x04"  # Ctrl+D twice, since the first may only end a line
_IUTF8 = getattr(termios, "IUTF8", 0o40000)  # named from Python 3.13


class Channel(Protocol):
    def write(self, data: bytes, /) -> None: ...
    def pause_reading(self) -> None: ...
    def resume_reading(self) -> None: ...
    def is_closing(self) -> bool: ...


def _set_mode(pty: int, mode: Mode) -> None:
    if mode == "keys":
        tty.setraw(pty)
        return
    settings = termios.tcgetattr(pty)
    settings[tty.IFLAG] |= _IUTF8
    for key in (termios.VQUIT, termios.VSUSP):  # a visitor may neither dump core nor stop it
        settings[tty.CC][key] = os.fpathconf(pty, "PC_VDISABLE")
    if mode == "piped":
        settings[tty.LFLAG] &= ~termios.ECHO
        settings[tty.OFLAG] &= ~termios.OPOST
        settings[tty.IFLAG] |= termios.IGNCR
    termios.tcsetattr(pty, termios.TCSANOW, settings)


class Relay:
    def __init__(self, channel: Channel, on_hang_up: Callable[[], None]) -> None:
        self._channel, self._on_hang_up = channel, on_hang_up
        self._loop = asyncio.get_running_loop()
        self._waiting = bytearray()  # typed, but not yet taken by the PTY
        self._master: int | None = None

    def open(self, size: tuple[int, int], mode: Mode) -> int:
        """Make the PTY, and return the screen's end of it for the caller to close."""
        self._master, slave = os.openpty()
        _set_mode(slave, mode)
        os.set_blocking(self._master, False)
        self.resize(size)
        self.resume_output()
        self._write_input()
        return slave

    def resize(self, size: tuple[int, int]) -> None:
        if self._master is not None:
            columns, rows = size
            fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send_input(self, data: bytes) -> None:
        self._waiting += data
        if len(self._waiting) > _MOST_WAITING:
            self._channel.pause_reading()
        self._write_input()

    def _write_input(self) -> None:
        if self._master is None or not self._waiting:
            return
        try:
            del self._waiting[: os.write(self._master, self._waiting)]
        except BlockingIOError:
            pass
        except OSError:  # the screen has gone
            self._waiting.clear()
        if self._waiting:
            self._loop.add_writer(self._master, self._write_input)
        else:
            self._loop.remove_writer(self._master)
            self._loop.call_soon(self._channel.resume_reading)

    def pause_output(self) -> None:
        if self._master is not None:
            self._loop.remove_reader(self._master)

    def resume_output(self) -> None:
        if self._master is not None:
            self._loop.add_reader(self._master, self._pass_output)

    def _pass_output(self) -> bool:
        assert self._master is not None
        try:
            data = os.read(self._master, 65536)
            self._channel.write(data)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if not data:
            self.pause_output()
            self._on_hang_up()
        return bool(data)

    def close(self) -> None:
        """Pass on the screen's last output, and close the PTY."""
        if self._master is not None:
            while self._pass_output():
                pass
            self._loop.remove_reader(self._master)
            self._loop.remove_writer(self._master)
            os.close(self._master)
            self._master = None
