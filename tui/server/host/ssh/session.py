"""An SSH session: a terminal, or the command `turns`."""

import asyncio
import contextlib
import logging
import re
from collections.abc import Mapping

import asyncssh

from whomp.core.errors import WhompError
from whomp.tui.server.club.arrival import Arrival
from whomp.tui.server.host.doors.client_program import ClientProgram
from whomp.tui.server.host.doors.doors import Doors
from whomp.tui.server.host.doors.identify import known_player
from whomp.tui.server.host.doors.visit_runner import WAIT_FOR_EXIT, Farewell
from whomp.tui.server.host.ssh.terminal import Terminal
from whomp.tui.server.host.ssh.turns_command import report, wants_json
from whomp.tui.server.requests.listings import waiting_turns

_log = logging.getLogger("whomp")
_SIMPLE_TERMS = ("linux", "ansi", "vt100", "vt102", "vt220", "cons25")


class ShellSession(asyncssh.SSHServerSession[bytes]):
    def __init__(self, doors: Doors, fork_server: ClientProgram, arrival: Arrival) -> None:
        self._fork_server = fork_server
        self._doors, self._server, self._arrival = doors, doors.server, arrival
        self._wants_json: bool | None = None  # None unless the command `turns` was asked for
        self._term: str | None = None
        self.started = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._ssh_connection = chan, chan.get_connection()
        self.terminal = Terminal(self._doors, self._fork_server, self._arrival, chan)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._term = term_type
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.terminal.resize(width, height)

    def shell_requested(self) -> bool:
        if self._term == "dumb" or self._has_chosen_plain_text():
            self.terminal.mode = "piped" if self._term is None else "lines"
        return True

    def _has_chosen_plain_text(self) -> bool:
        with contextlib.suppress(WhompError):  # logging in will say why
            player = known_player(self._server, self._arrival)
            return player is not None and player.settings.plain
        return False

    def exec_requested(self, command: str) -> bool:
        self._wants_json = wants_json(command)
        if self._wants_json is None:
            _log.info("refused %s: the only command is turns", self._arrival)
        return self._wants_json is not None

    def session_started(self) -> None:
        self.started = True
        self._doors.start_visit(self._run(), self.terminal.end)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.terminal.take_input(data)

    def eof_received(self) -> bool:
        self.terminal.end_input()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.terminal.end("")

    def pause_writing(self) -> None:
        """Stop reading the screen, so that a stalled client cannot fill the host's memory."""
        self.terminal.relay.pause_output()

    def resume_writing(self) -> None:
        self.terminal.relay.resume_output()

    def _environ(self) -> dict[str, str]:
        """Return the screen's environment: 256 colours, unless the client says otherwise."""
        given = self._channel.get_environment()
        wanted = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
        safe = {n: re.sub(r"[^\w.@-]", "", given[n][:40], flags=re.A) for n in wanted if n in given}
        term = self._term if self._term in _SIMPLE_TERMS else "xterm-256color"
        term = term if self.terminal.mode == "keys" else "dumb"
        return {**safe, "TERM": term}

    async def _run(self) -> None:
        if self._wants_json is not None:
            self._close(await self._report_turns(self._wants_json))
        elif self._term is None and self.terminal.mode == "keys":
            self._close(Farewell("Whomp needs a terminal: connect with ssh -t."))
        else:
            self.terminal.environ = self._environ()
            self._close(await self.terminal.run())

    async def _report_turns(self, as_json: bool) -> Farewell:
        try:
            player = known_player(self._server, self._arrival)
            turns = await waiting_turns(self._server, player) if player else []
        except WhompError as error:
            return self.terminal.refusal(error)
        text = report(turns, as_json, self._server.club.clock.unix())
        self._write(text.replace("\n", "\r\n" if self._term else "\n").encode())
        return Farewell("" if player else "This host knows no account by your key.", 0)

    def _write(self, data: bytes, datatype: asyncssh.DataType = None) -> None:
        with contextlib.suppress(OSError):
            self._channel.write(data, datatype)

    def _close(self, farewell: Farewell) -> None:
        is_error = self._wants_json is not None  # a script reads only the report
        text = f"{farewell.text}\r\n".encode() if farewell.text else b""
        self._write(text, asyncssh.EXTENDED_DATA_STDERR if is_error else None)
        with contextlib.suppress(OSError):
            self._channel.exit(farewell.status)
        # A client that keeps the connection open after its game would hold a place for nothing.
        asyncio.get_running_loop().call_later(WAIT_FOR_EXIT, self._ssh_connection.abort)
