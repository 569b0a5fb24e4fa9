"""One player's visit: a screen process on a PTY, from the shell request to the farewell."""

import asyncio
import contextlib
import logging
import os
import re
import socket
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import asyncssh

from whomp.tui.protocol import wire
from whomp.tui.server.connection import Connection
from whomp.tui.server.limits import RateLimit
from whomp.tui.server.players import Player, guest_id, hosted_player, new_rejoin_code
from whomp.tui.server.server import Server
from whomp.tui.server.socket_server import serve_socket
from whomp.tui.server.ssh.relay import Relay
from whomp.tui.server.ssh.screen_process import ScreenProcess, ScreenSpec, ScreenStarter

_log = logging.getLogger("whomp")
_WAIT_FOR_EXIT = 3.0
_BURST_SECONDS = 4
# Undoes what a screen sets up, for when its process could not.
_RESTORE = b"".join(b"\x1b[?%dl" % mode for mode in (1000, 1003, 1006, 1015, 2004, 1004))
_RESTORE += b"\x1b[<u\x1b[?25h\x1b[?7h\x1b[?1049l"
_PLAIN_TERMS = ("linux", "ansi", "vt100", "vt102", "vt220", "dumb", "cons25")


class ShellSession(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        server: Server,
        players: Path,  # the folder of their settings
        screens: ScreenStarter,
        key_id: str | None,  # None for a guest
        visits: dict["ShellSession", asyncio.Task[None]],  # all that run; this one adds its own
    ) -> None:
        self._server, self._players, self._screens = server, players, screens
        self._key_id, self._visits, self._limits = key_id, visits, server.access.limits
        self._asked_size = 80, 24
        self._term: str | None = None
        self._input = RateLimit(self._limits.input_rate, self._limits.input_rate * _BURST_SECONDS)
        self._loop = asyncio.get_running_loop()
        self._idle_seconds = 0.0
        self._ended = asyncio.Event()
        self._farewell = ""
        self.started = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._ssh_connection = chan, chan.get_connection()
        self._relay = Relay(chan, partial(self.end, ""))

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._term = term_type
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._asked_size = width or 80, height or 24
        self._relay.resize(self._size)

    @property
    def _size(self) -> tuple[int, int]:
        width, height = self._asked_size
        return int(min(width, self._limits.columns)), int(min(height, self._limits.rows))

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self.started = True
        if self._term is None:
            self._close("Whomp needs a terminal: connect with ssh -t.", 1)
        else:
            self._visits[self] = asyncio.create_task(self._run())
            self._visits[self].add_done_callback(lambda _: self._visits.pop(self))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._idle_seconds = 0.0
        if self._input.take(len(data)):
            self._relay.send_input(data)
        else:
            self.end("That was more input than this host accepts at once. Your game is saved.")

    def eof_received(self) -> bool:
        self.end("")
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end("")

    def pause_writing(self) -> None:
        """A stalled client holds up its own screen process, not the host's memory."""
        self._relay.pause_output()

    def resume_writing(self) -> None:
        self._relay.resume_output()

    def end(self, farewell: str) -> None:
        if not self._ended.is_set():
            self._farewell = farewell
            self._ended.set()

    def _environ(self) -> dict[str, str]:
        """Assume 256 colours and UTF-8, unless the client says otherwise."""
        given, term = self._channel.get_environment(), self._term or ""
        wanted = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
        safe = {n: re.sub(r"[^\w.@-]", "", given[n][:40], flags=re.A) for n in wanted if n in given}
        term = term if term in _PLAIN_TERMS else "xterm-256color"
        return {"LANG": "C.UTF-8", "PYTHONUTF8": "1", **safe, "TERM": term}

    async def _run(self) -> None:
        code = "" if self._key_id else new_rejoin_code()
        login, (address, *_) = map(self._channel.get_extra_info, ("username", "peername"))
        player = hosted_player(self._players, self._key_id or guest_id(code), login, code)
        _log.info("%s came from %s", player.id[:14], address)
        try:
            await self._visit(player)
        except OSError as error:
            _log.error("no screen could be started for %s: %s", player.id[:14], error)
            self._relay.close()
            self._close("This host cannot take another player just now. Please try again later.", 1)
        _log.info("%s left", player.id[:14])

    async def _visit(self, player: Player) -> None:
        """Raises `OSError` if the system has no process or descriptors for a screen."""
        ours, theirs = socket.socketpair()
        reader, writer = await asyncio.open_connection(sock=ours)
        connection = Connection(self._server, player, partial(wire.send, writer))
        serving = asyncio.create_task(serve_socket(connection, reader, writer))
        try:
            with theirs:
                screen = await self._start_screen(theirs, player)
            await self._wait_until_over(connection)
        finally:
            writer.transport.abort()  # the screen takes this as its cue to restore the terminal
        unseen = self._channel.is_closing()  # nobody is left to see the screen tidy up
        failed = not await screen.stop(0 if unseen else _WAIT_FOR_EXIT) and not unseen
        self._relay.close()
        if failed:
            _log.error("the screen of %s failed", player.id[:14])
            self._farewell = self._farewell or "Something broke. Your game is saved: connect again."
            with contextlib.suppress(OSError):
                self._channel.write(_RESTORE)
        lines = [self._farewell] if self._farewell else []
        if code := connection.player.rejoin_code:
            lines.append(f"To return to your games, choose Rejoin and enter {code}")
        self._close("\r\n".join(lines), 1 if failed else 0)
        await serving

    async def _start_screen(self, host: socket.socket, player: Player) -> ScreenProcess:
        most = f"{self._limits.columns:.0f}x{self._limits.rows:.0f}"
        notices = [] if self._size == self._asked_size else [f"this host draws at most {most}"]
        spec = ScreenSpec(self._environ(), self._server.access.greeting(player, *notices))
        pty = self._relay.open(self._size)
        try:
            return await self._screens.start(pty, host, spec)
        finally:
            os.close(pty)

    async def _wait_until_over(self, connection: Connection) -> None:
        """The idle clock starts again at each key, and stands while the player waits or watches."""
        tick = min(1.0, self._limits.idle_seconds / 4)
        while not self._ended.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._ended.wait(), tick)
            if not connection.is_waiting:
                self._idle_seconds += tick
            if self._idle_seconds > self._limits.idle_seconds:
                self.end("You were idle for a while, so the host hung up. Your game is saved.")

    def _close(self, text: str, status: int) -> None:
        with contextlib.suppress(OSError):
            self._channel.write(f"{text}\r\n".encode() if text else b"")
            self._channel.exit(status)
        # A client that keeps the connection open after its game would hold a place for nothing.
        self._loop.call_later(_WAIT_FOR_EXIT, self._ssh_connection.abort)
