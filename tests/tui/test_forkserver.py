"""The process that screens are forked from, when the server dies at an awkward moment."""

import contextlib
import os
import signal
import socket
import subprocess
import sys

import msgspec
import pytest

from tests.support.screens import server_at
from whomp.saves.settings import Settings
from whomp.tui.server.host.ssh.screen_process import ScreenSpec
from whomp.tui.server.policy.players import Player

SERVE = """import os, time
from whomp.tui.server.host.ssh.forkserver import serve_forks

def linger(host, greeting):
    os.write(1, b"ready")
    time.sleep(40)
    return "it lingered"

serve_forks(linger)"""


@pytest.fixture
async def spec(home):
    with contextlib.closing(server_at(home)) as server:
        greeting = server.access.greeting(Player("", home / "settings.json", Settings()))
    return msgspec.msgpack.encode(ScreenSpec({}, greeting))


@contextlib.contextmanager
def one_screen(spec, terminal, **options):
    """Fork a screen on `terminal`. On leaving, it must end, with nothing in the log."""
    (requests, their_requests), (status, their_status) = socket.socketpair(), socket.socketpair()
    with requests, their_requests, status, their_status:
        status.sendall(spec)
        status.shutdown(socket.SHUT_WR)
        socket.send_fds(requests, [b"x"], [terminal, their_status.fileno(), their_status.fileno()])
        os.close(terminal)
        requests.close()
        command = sys.executable, "-c", SERVE
        forks = subprocess.Popen(command, stdin=their_requests, stderr=subprocess.PIPE, **options)
        yield
        assert forks.communicate(timeout=90)[1] == b""


@pytest.mark.parametrize("spec_was_sent", [False, True])
async def test_a_screen_whose_server_died_as_it_started_ends_in_silence(spec, spec_was_sent):
    master, terminal = os.openpty()
    os.close(master)
    with one_screen(spec if spec_was_sent else b"", terminal):
        pass


async def test_a_screen_ends_with_its_terminal_even_under_nohup(spec):
    def nohup():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    master, terminal = os.openpty()
    with one_screen(spec, terminal, preexec_fn=nohup):
        assert os.read(master, 5) == b"ready"
        os.close(master)
