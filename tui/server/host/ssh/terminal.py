"""A visitor's terminal: a screen process on a PTY."""

import contextlib
import os
import socket
from functools import partial

from whomp.tui.server.club.arrival import Arrival
from whomp.tui.server.host.doors.client_program import ClientProgram
from whomp.tui.server.host.doors.doors import Doors
from whomp.tui.server.host.doors.visit_runner import WAIT_FOR_EXIT, VisitRunner
from whomp.tui.server.host.ssh.code_prompt import CodePrompt
from whomp.tui.server.host.ssh.relay import END_OF_INPUT, Channel, Mode, Relay
from whomp.tui.server.host.ssh.screen_process import ScreenSpec, start_screen
from whomp.tui.server.policy.players import Player

_ASSUMED = {"LANG": "C.UTF-8", "PYTHONUTF8": "1"}
# Undoes what a screen sets up, for when its process could not.
_RESTORE = b"".join(b"\x1b[?%dl" % mode for mode in (1000, 1003, 1006, 1015, 2004, 1004))
_RESTORE += b"\x1b[<u\x1b[?25h\x1b[?7h\x1b[?1049l"


class Terminal(VisitRunner):
    def __init__(
        self, doors: Doors, fork_server: ClientProgram, arrival: Arrival, channel: Channel
    ) -> None:
        self._code_prompt = CodePrompt(self._write)
        super().__init__(doors, arrival, self._code_prompt)
        self.mode: Mode = "keys"
        self.environ: dict[str, str] = {}
        self.relay = Relay(channel, partial(self.end, ""))
        self._fork_server, self._channel = fork_server, channel
        self._asked_size = 80, 24

    def resize(self, width: int, height: int) -> None:
        self._asked_size = width or 80, height or 24
        self.relay.resize(self._size)

    @property
    def _size(self) -> tuple[int, int]:
        width, height = self._asked_size
        return int(min(width, self._limits.columns)), int(min(height, self._limits.rows))

    def take_input(self, data: bytes) -> None:
        if self._accept_input(len(data)):
            (self._code_prompt.take if self._prompt else self.relay.send_input)(data)

    def end_input(self) -> None:
        """Handle the end of input. In line modes, lines that were sent ahead are still answered."""
        if self.mode == "keys" or self._prompt:
            self.end("")
        else:
            self.relay.send_input(END_OF_INPUT)

    async def _start_client(self, host: socket.socket, player: Player) -> None:
        most = f"{self._limits.columns:.0f}x{self._limits.rows:.0f}"
        notices = [] if self._size == self._asked_size else [f"this host draws at most {most}"]
        spec = ScreenSpec(_ASSUMED | self.environ, self._server.access.greeting(player, *notices))
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self.relay.close)
            pty = self.relay.open(self._size, self.mode)
            try:
                self._screen = await start_screen(self._fork_server, pty, host, spec)
            finally:
                os.close(pty)
            on_failure.pop_all()

    async def _stop_client(self) -> bool:
        unseen = self._channel.is_closing()  # nobody is left to see the screen tidy up
        failed = not await self._screen.stop(0 if unseen else WAIT_FOR_EXIT) and not unseen
        self.relay.close()
        if failed and self.mode == "keys":
            self._write(_RESTORE)
        return failed

    def _write(self, data: bytes) -> None:
        with contextlib.suppress(OSError):
            self._channel.write(data)
