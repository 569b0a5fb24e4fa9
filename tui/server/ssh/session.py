"""One player's visit: a screen process on a PTY, from the shell request to the farewell."""

import asyncio
import contextlib
import logging
import os
import re
import socket
from collections.abc import Mapping
from functools import partial
from time import monotonic

import asyncssh

from whomp.core.errors import WhompError
from whomp.tui.protocol import wire
from whomp.tui.server.club.online import Visit
from whomp.tui.server.connection import Connection
from whomp.tui.server.limits import RateLimit
from whomp.tui.server.listings import turns_of
from whomp.tui.server.players import Player
from whomp.tui.server.server import Server
from whomp.tui.server.socket_server import answer_requests
from whomp.tui.server.ssh.admission import Caller, Standing
from whomp.tui.server.ssh.code_prompt import CodePrompt
from whomp.tui.server.ssh.identify import known_player, log_in
from whomp.tui.server.ssh.relay import Relay
from whomp.tui.server.ssh.screen_process import ScreenProcess, ScreenSpec, ScreenStarter
from whomp.tui.server.ssh.turns_command import report, wants_json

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
        screens: ScreenStarter,
        caller: Caller,
        sessions: dict["ShellSession", asyncio.Task[None]],  # all that run; this one adds its own
    ) -> None:
        self._server, self._screens, self._caller = server, screens, caller
        self._sessions, self._limits = sessions, server.access.limits
        self._wants_json: bool | None = None  # unless it is `turns` that was asked for
        self._prompt: CodePrompt | None = None
        self._visit: Visit | None = None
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
        if self._caller.standing is Standing.NEEDS_CODE:
            self._prompt = CodePrompt(self._write)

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

    def exec_requested(self, command: str) -> bool:
        self._wants_json = wants_json(command)
        if self._wants_json is None:
            _log.info("refused %s: the only command is turns", self._caller)
        return self._wants_json is not None

    def session_started(self) -> None:
        self.started = True
        self._sessions[self] = asyncio.create_task(self._run())
        self._sessions[self].add_done_callback(lambda _: self._sessions.pop(self))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._idle_seconds = 0.0
        if self._visit:
            self._visit.last_input = monotonic()
        if not self._input.take(len(data)):
            self.end("That was more input than this host accepts at once. Your game is saved.")
        elif self._prompt:
            self._prompt.take(data)
        else:
            self._relay.send_input(data)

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
        if self._prompt:
            self._prompt.cancel()

    def _environ(self) -> dict[str, str]:
        """Assume 256 colours and UTF-8, unless the client says otherwise."""
        given, term = self._channel.get_environment(), self._term or ""
        wanted = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
        safe = {n: re.sub(r"[^\w.@-]", "", given[n][:40], flags=re.A) for n in wanted if n in given}
        term = term if term in _PLAIN_TERMS else "xterm-256color"
        return {"LANG": "C.UTF-8", "PYTHONUTF8": "1", **safe, "TERM": term}

    async def _run(self) -> None:
        try:
            if self._wants_json is not None:
                await self._report_turns(self._wants_json)
            elif self._term is None:
                self._close("Whomp needs a terminal: connect with ssh -t.", 1)
            else:
                await self._play(await log_in(self._server, self._caller, self._prompt))
        except WhompError as error:
            _log.info("refused %s: %s", self._caller, error)
            self._close(self._farewell or f"Sorry: {error}.", 1)

    async def _report_turns(self, as_json: bool) -> None:
        player = known_player(self._server, self._caller)
        turns = await turns_of(self._server, player) if player else []
        if player is None:
            self._write(b"This host knows no account by your key.\n", asyncssh.EXTENDED_DATA_STDERR)
        text = report(turns, as_json, self._server.club.clock.unix())
        self._write(text.replace("\n", "\r\n" if self._term else "\n").encode())
        self._close("", 0)

    async def _play(self, player: Player) -> None:
        self._prompt = None
        _log.info("%s came", self._caller)
        try:
            await self._show_screen(player)
        except OSError as error:
            _log.error("no screen could be started for %s: %s", self._caller, error)
            self._relay.close()
            self._close("This host cannot take another player just now. Please try again later.", 1)
        self._caller.name = self._visit.player.name if self._visit else player.name
        _log.info("%s left", self._caller)

    async def _show_screen(self, player: Player) -> None:
        """Raises `OSError` if the system has no process or descriptors for a screen."""
        ours, theirs = socket.socketpair()
        reader, writer = await asyncio.open_connection(sock=ours)
        self._visit = Visit(player, partial(wire.send, writer), self.end, self._caller.address)
        connection = Connection(self._server, self._visit)
        serving = asyncio.create_task(_serve(connection, reader, writer))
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
            _log.error("the screen of %s failed", self._caller)
            self._farewell = self._farewell or "Something broke. Your game is saved: connect again."
            self._write(_RESTORE)
        lines = [self._farewell] if self._farewell else []
        if code := connection.player.rejoin_code:
            lines.append(f"To return to your games, enter the rejoin code {code}")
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

    def _write(self, data: bytes, datatype: asyncssh.DataType = None) -> None:
        with contextlib.suppress(OSError):
            self._channel.write(data, datatype)

    def _close(self, text: str, status: int) -> None:
        is_error = self._wants_json is not None  # a script reads only the report
        self._write(
            f"{text}\r\n".encode() if text else b"",
            asyncssh.EXTENDED_DATA_STDERR if is_error else None,
        )
        with contextlib.suppress(OSError):
            self._channel.exit(status)
        # A client that keeps the connection open after its game would hold a place for nothing.
        self._loop.call_later(_WAIT_FOR_EXIT, self._ssh_connection.abort)


async def _serve(
    connection: Connection, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    try:
        await answer_requests(connection.answer, wire.FROM_PLAYER, reader, writer)
    finally:
        await connection.disconnect()
