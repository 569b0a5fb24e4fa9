"""`whomp serve` on loopback, with real SSH clients."""

import asyncio
import contextlib
import re
import shutil
import socket
import stat

import asyncssh
import psutil
import pytest

from tests.support.hosting import Server, new_key
from tests.support.terminal import Terminal, whomp

MENU = "Play alone"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running
    assert "Traceback" not in running.log


async def start_alone(server, key):
    visitor = await server.visit(key)
    await visitor.sees(MENU)
    await visitor.does("n", "Start")
    await visitor.does("\r", "place your 3")
    await visitor.does("\r", "place your 4")
    return visitor


def screens_of(server):
    return [p for p in psutil.Process(server.process.pid).children(True) if p.terminal()]


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
def test_the_openssh_client_plays_as_a_guest_and_rejoins_by_code(server, home):
    ssh = ["ssh", "-F", "/dev/null", "-p", server.port, "-o", "PubkeyAuthentication=no"]
    ssh += ["-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null", "127.0.0.1"]
    with Terminal(*ssh) as terminal:
        code = re.search(r"code: (\S+)", terminal.sees("Note it down"))[1]
        terminal.send("n\r")
        terminal.sees("place your 3")
        terminal.send("\r")
        terminal.sees("place your 4")
        terminal.send("\x03")
        assert terminal.ends() == 0 and code.encode() in terminal.raw[-300:]
    with Terminal(*ssh) as terminal:
        terminal.sees("Rejoin")
        terminal.send(f"r{code.lower()}\r")
        terminal.sees("Continue")
        terminal.send("c")
        terminal.sees("place your 4")
    assert stat.S_IMODE((home / "hosted" / "host_key").stat().st_mode) == 0o600
    assert "(no key) from 127.0.0.1 came" in server.log and code not in server.log
    assert "Warning" not in server.log


async def test_a_key_keeps_its_game_through_a_drop_and_shows_it_to_nobody_else(server):
    key = new_key()
    (await start_alone(server, key)).drop()
    again, stranger = await server.visit(key), await server.visit(new_key())
    await again.sees("Continue")
    await again.does("c", "place your 4")
    await stranger.sees(MENU)
    await stranger.does("l", "No saved games")


async def test_showing_someones_public_key_does_not_make_a_guest_them(server):
    key = new_key()
    await start_alone(server, key)
    forged = asyncssh.load_keypairs([new_key()])[0]
    forged.public_data = key.public_data
    guest = await server.visit(forged, password="")
    await guest.sees("Your rejoin code")
    await guest.does("l", "No saved games")


async def test_a_connection_gets_the_game_and_nothing_else(server):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        for attempt in (
            lambda c: c.create_process("id"),
            lambda c: c.start_sftp_client(),
            lambda c: c.open_connection(*ours.getsockname()),
            lambda c: c.forward_remote_port("127.0.0.1", 0, *ours.getsockname()),
        ):
            async with server.connect(new_key()) as connection:
                with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                    await attempt(connection)
    async with server.connect(new_key()) as connection:
        assert "ssh -t" in (await connection.run()).stdout


async def test_odd_terminals_and_bytes_do_no_harm(server, tmp_path):
    visitor = await server.visit(new_key(), size=(0, 0), term="teletype-33")
    await visitor.sees(MENU)
    await visitor.does(b"\xff\x10s", "Palette")  # ctrl+p would open Textual's command palette
    visitor.send(b"\x1b[48;10;10;0;0t\x1b[48;10;")  # sizes claimed in band, one in two packets
    await visitor.does(b"10;0;0t\r", "How long bots linger")
    assert b"48;5;" in visitor.raw and b"48;2;" not in visitor.raw
    assert b"Screenshot" not in visitor.raw and b"Whomp needs" not in visitor.raw


async def test_a_crashed_or_stalled_screen_harms_no_other(server):
    crashing = await start_alone(server, new_key())
    (screen,) = screens_of(server)
    stalled = await server.visit(new_key(), size=(300, 100), window=4096)
    await stalled.sees(MENU)
    stalled.reading.cancel()
    stalled.send("n\r" + "?\x1b\x1b" * 100)
    screen.kill()
    farewell = await crashing.farewell()
    assert "Your game is saved" in farewell and "Traceback" not in farewell
    await start_alone(server, new_key())


async def test_only_allowed_keys_get_in(tmp_path):
    key, allowed = new_key(), tmp_path / "allowed"
    allowed.write_bytes(key.export_public_key())
    with Server(tmp_path, "--allow", allowed) as server:
        await (await server.visit(key)).sees(MENU)
        for other in (new_key(), None):
            with pytest.raises(asyncssh.PermissionDenied):
                await server.connect(other)


async def test_limits_refuse_politely(tmp_path):
    limits = ["per-address=2", "input-rate=100", "columns=100"]
    with Server(tmp_path, *(f"--limit={limit}" for limit in limits)) as server:
        wide = await server.visit(new_key(), size=(500, 24))
        assert (await wide.sees(MENU)).split(MENU)[0].rpartition("\n")[2].count(" ") < 50
        await wide.sees("draws at most 100x100")
        await (await server.visit(new_key())).sees(MENU)
        with pytest.raises(asyncssh.DisconnectError, match="too many connections"):
            await server.connect(new_key())
        wide.send("x" * 1000)
        assert "more input than this host accepts" in await wide.farewell()


async def test_a_connection_that_starts_no_game_is_hung_up_on(tmp_path):
    with Server(tmp_path, "--limit", "login-seconds=1") as server:
        # On a slow machine the limit may already end the login itself.
        with contextlib.suppress(asyncssh.ConnectionLost):
            silent = await server.connect(new_key())
            await asyncio.wait_for(silent.wait_closed(), 30)
        assert server.process.poll() is None


async def test_an_idle_player_is_told_why_the_host_hangs_up(tmp_path):
    with Server(tmp_path, "--limit", "idle-seconds=1") as server:
        assert "idle" in await (await server.visit(new_key())).farewell()


def test_a_port_in_use_is_named(server):
    done = whomp("serve", "--port", server.port)
    assert done.returncode == 2 and f"port {server.port}: it is in use" in done.stderr


async def test_chat_is_kept_apart_from_the_log_and_marked_until_it_is_read(server):
    ann, bob = await server.visit(new_key(), username="ann[/b]"), await server.visit(new_key())
    await ann.sees(MENU)
    await ann.does("o\r", "waiting for players")
    await bob.sees(MENU)
    await bob.does("j", "open seats")
    await bob.does("\r", "The opener starts")
    await ann.does("chello\r", "ann[/b]: hello")
    assert "1 new" not in await ann.does("cagain\r", "ann[/b]: again")
    await bob.sees("chat: 2 new")
    assert "hello" not in await bob.does("v", "Armies and log")
    assert "again" in await bob.does("vc", "ann[/b]: hello")
    assert "2 new" not in await bob.does("\x1b[6~\r", "m menu")


async def test_a_spectator_can_watch_a_paused_table_and_the_form_offers_what_is_allowed(server):
    ada, eve = await server.visit(new_key()), await server.visit(new_key())
    await ada.sees(MENU)
    await ada.does(
        "o\x1b[F\r" + "\x1b[B" * 5 + "\x1b[C" * 2, "0.25 s"
    )  # past 2 s, the host's limit
    await ada.does("\x1b[H\r\rp", "Paused")
    await eve.sees(MENU)
    await eve.does("jw", "Paused")
