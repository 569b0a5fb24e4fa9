"""One player's terminal: bytes between the SSH channel and the PTY of their screen process."""

import asyncio
import codecs
import contextlib
import fcntl
import logging
import os
import re
import socket
import struct
import termios
import tty
from collections.abc import Mapping
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING

import asyncssh
import msgspec

from whomp.tui.host.desk import Desk, hosted_settings_file
from whomp.tui.host.identity import guest_identity, new_rejoin_code
from whomp.tui.host.limits import Allowance
from whomp.tui.host.wire import push_to, serve_desk
from whomp.tui.ssh.terminal import run_screen

if TYPE_CHECKING:
    from whomp.tui.ssh.doorman import Doorman
    from whomp.tui.ssh.gateway import Gateway

_log = logging.getLogger("whomp")
_WAIT_FOR_EXIT = 3.0
_BURST_SECONDS = 4
# Told that the terminal reports its size in band, Textual would stop following the PTY's.
_IN_BAND_RESIZE = re.compile(r"\x1b\[48;[0-9;:]*t|\x1b\[\?2048;\d\$y")
# Undoes what a screen sets up, for when its process could not.
_RESTORE = b"".join(b"\x1b[?%dl" % mode for mode in (1000, 1003, 1006, 1015, 2004, 1004))
_RESTORE += b"\x1b[<u\x1b[?25h\x1b[?7h\x1b[?1049l"
_PLAIN_TERMS = ("linux", "ansi", "vt100", "vt102", "vt220", "dumb", "cons25")


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, gateway: "Gateway", doorman: "Doorman") -> None:
        self._gateway, self._doorman, self._limits = gateway, doorman, gateway.limits
        self._master: int | None = None
        self._asked_size = 80, 24
        self._term: str | None = None
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._input = Allowance(self._limits.input_rate, self._limits.input_rate * _BURST_SECONDS)
        self._loop = asyncio.get_running_loop()
        self._last_input = self._loop.time()
        self._ended = asyncio.Event()
        self._farewell = ""
        self.started = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._term = term_type
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._asked_size = width or 80, height or 24
        self._size_pty()

    @property
    def _size(self) -> tuple[int, int]:
        width, height = self._asked_size
        return int(min(width, self._limits.columns)), int(min(height, self._limits.rows))

    def _size_pty(self) -> None:
        if self._master is not None:
            fcntl.ioctl(
                self._master, termios.TIOCSWINSZ, struct.pack("4H", *self._size[::-1], 0, 0)
            )

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self.started = True
        if self._term is None:
            self._close("Whomp needs a terminal: connect with ssh -t.", 1)
        else:
            self._gateway.watch(self, asyncio.create_task(self._run()))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._last_input = self._loop.time()
        if not self._input.take(len(data)):
            self.end("That was more input than this host accepts at once. Your game is saved.")
        elif self._master is not None:
            text = _IN_BAND_RESIZE.sub("", self._decoder.decode(data))
            with contextlib.suppress(OSError):  # a screen too busy to read loses the keys
                os.write(self._master, text.encode())

    def eof_received(self) -> bool:
        self.end("")
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("")

    def pause_writing(self) -> None:
        """A stalled client holds up its own screen process, not the host's memory."""
        if self._master is not None:
            self._loop.remove_reader(self._master)

    def resume_writing(self) -> None:
        if self._master is not None:
            self._loop.add_reader(self._master, self._relay)

    def end(self, farewell: str) -> None:
        if not self._ended.is_set():
            self._farewell = farewell
            self._ended.set()

    def _relay(self) -> bool:
        assert self._master is not None
        try:
            data = os.read(self._master, 65536)
            self._channel.write(data)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if not data:
            self._loop.remove_reader(self._master)
            self.end("")
        return bool(data)

    def _environ(self) -> dict[str, str]:
        """Assume 256 colours and UTF-8, unless the client says otherwise."""
        given, term = self._channel.get_environment(), self._term or ""
        wanted = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
        environ = {
            name: re.sub(r"[^\w.@-]", "", given[name][:40], flags=re.ASCII)
            for name in wanted
            if name in given
        }
        return {
            "LANG": "C.UTF-8",
            "PYTHONUTF8": "1",
            **environ,
            "TERM": term if term in _PLAIN_TERMS else "xterm-256color",
        }

    async def _run(self) -> None:
        hall, doorman = self._gateway.hall, self._doorman
        code = "" if doorman.identity else new_rejoin_code()
        identity = doorman.identity or guest_identity(code) or ""
        _log.info("%s came from %s", identity[:14], doorman.address)
        ours, theirs = socket.socketpair()
        reader, writer = await asyncio.open_connection(sock=ours)
        login = self._channel.get_extra_info("username")
        desk = Desk(
            hall, identity, hosted_settings_file(hall, identity), partial(push_to, writer), login
        )
        serving = asyncio.create_task(serve_desk(desk, reader, writer))
        process: BaseProcess | None = None
        try:
            with theirs:
                process = await self._start_screen(
                    theirs, msgspec.msgpack.encode(desk.settings), code
                )
            await self._wait_until_over()
        except OSError:
            _log.exception("a screen could not be started")
            self._farewell = "This host cannot take another player just now."
        finally:
            writer.transport.abort()  # the screen takes this as its cue to restore the terminal
            status = await self._reap(process)
            if status:
                _log.error("the screen of %s ended with status %s", identity[:14], status)
                self._farewell = (
                    self._farewell or "Something went wrong. Your game is saved: connect again."
                )
            note = (
                f"To return to your games, choose Rejoin and enter {desk.rejoined_with or code}"
                * bool(code)
            )
            self._close("\r\n".join(filter(None, (self._farewell, note))), 1 if status else 0)
            await serving
            _log.info("%s left", identity[:14])

    async def _start_screen(self, host: socket.socket, settings: bytes, code: str) -> BaseProcess:
        self._master, slave = os.openpty()
        tty.setraw(slave)
        os.set_blocking(self._master, False)
        self._size_pty()
        most = f"{self._limits.columns:.0f}x{self._limits.rows:.0f}"
        notice = f"this host draws at most {most}" * (self._size != self._asked_size)
        with Connection(slave) as pty:  # only so that multiprocessing hands the descriptor over
            arguments = pty, host, self._environ(), settings, code, notice
            process = self._gateway.forker.Process(target=run_screen, args=arguments, daemon=True)
            await asyncio.to_thread(process.start)
        self.resume_writing()
        return process

    async def _wait_until_over(self) -> None:
        while not self._ended.is_set():
            left = self._last_input + self._limits.idle_seconds - self._loop.time()
            if left <= 0:
                self.end("You were idle for a while, so the host hung up. Your game is saved.")
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._ended.wait(), max(left, 0))

    async def _reap(self, process: BaseProcess | None) -> int:
        status = 0
        if process:
            deadline = self._loop.time() + _WAIT_FOR_EXIT
            while process.is_alive():
                if self._channel.is_closing() or self._loop.time() > deadline:
                    process.kill()  # nobody is left to see it tidy up, or it will not
                await asyncio.sleep(0.02)
            status = 0 if self._channel.is_closing() else process.exitcode or 0
            process.close()
        if self._master is not None:
            while self._relay():
                pass
            self._loop.remove_reader(self._master)
            os.close(self._master)
            self._master = None
        if status:
            with contextlib.suppress(OSError):
                self._channel.write(_RESTORE)
        return status

    def _close(self, text: str, status: int) -> None:
        with contextlib.suppress(OSError):
            self._channel.write(f"{text}\r\n".encode() if text else b"")
            self._channel.exit(status)
        # A client that keeps the connection open after its game would hold a place for nothing.
        self._loop.call_later(_WAIT_FOR_EXIT, self._doorman.connection.abort)
