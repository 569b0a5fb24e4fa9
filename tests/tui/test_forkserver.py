"""The process that screens are forked from, when the server dies at an awkward moment."""

import os
import socket
import subprocess
import sys

import msgspec
import pytest

from tests.support.screens import server_at
from whomp.saves.settings import Settings
from whomp.tui.server.doors.screen_process import ScreenSpec
from whomp.tui.server.players import Player

SERVE = "from whomp.tui.server.doors.forkserver import serve_forks; serve_forks(lambda *_: 'ran')"


@pytest.mark.parametrize("spec_was_sent", [False, True])
async def test_a_screen_whose_server_died_as_it_started_ends_in_silence(home, spec_was_sent):
    server = server_at(home)
    greeting = server.access.greeting(Player("", home / "settings.json", Settings()))
    server.close()
    (requests, their_requests), (status, their_status) = socket.socketpair(), socket.socketpair()
    master, terminal = os.openpty()
    os.close(master)
    with requests, their_requests, status, their_status:
        if spec_was_sent:
            status.sendall(msgspec.msgpack.encode(ScreenSpec(greeting=greeting, environ={})))
        status.shutdown(socket.SHUT_WR)
        socket.send_fds(requests, [b"x"], [terminal, their_status.fileno(), their_status.fileno()])
        os.close(terminal)
        requests.close()
        command = sys.executable, "-c", SERVE
        done = subprocess.run(command, stdin=their_requests, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
