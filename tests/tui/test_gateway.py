"""`whomp serve` when its surroundings are unkind."""

import asyncio
import os
import resource
import shutil
import signal
import subprocess

import asyncssh
import psutil
import pytest

from tests.support.hosting import Address, Server, new_key
from tests.support.terminal import WHOMP, Terminal
from tests.support.waiting import eventually, has_ended

MENU = "Play alone"


def fork_server_of(server):
    (process,) = [p for p in psutil.Process(server.process.pid).children() if not has_ended(p)]
    return process


async def test_a_long_paste_reaches_a_screen_that_is_slow_to_read(tmp_path):
    busy = tmp_path / "busy"
    (tmp_path / "sitecustomize.py").write_text(
        "import os, time\n"
        "def read(descriptor, size, real=os.read):\n"
        f"    while descriptor == 0 and os.path.exists({str(busy)!r}):\n"
        "        time.sleep(0.01)\n"
        "    return real(descriptor, size)\n"
        "os.read = read\n"
    )
    environ = os.environ | {"PYTHONPATH": str(tmp_path)}
    with Server(tmp_path, "--limit", "input-rate=100000", env=environ) as server:
        visitor = await server.visit(new_key())
        await visitor.sees(MENU)
        await visitor.does("s", "Palette")
        busy.touch()
        visitor.send("\x1b[200~" + "x" * 150_000 + "\x1b[201~\x15Arrived")
        with pytest.raises(asyncssh.ChannelOpenError):  # its answer shows that all has been read
            await visitor.connection.create_process()
        busy.unlink()
        await visitor.sees("Arrived")


async def test_keys_typed_before_the_first_frame_are_kept(tmp_path):
    with Server(tmp_path) as server:
        visitor = await server.visit(new_key())
        await visitor.does("sEarly bird", "Early bird")


async def test_under_nohup_it_outlives_its_terminal(tmp_path):
    """The log stays on the terminal, so that writing to it fails as well."""
    script = 'trap "" HUP; exec "$0" serve --port 0'
    with Terminal("sh", "-c", script, WHOMP, size=(200, 24)) as terminal:
        port = terminal.sees("players connect").split("ssh -p ")[1].split()[0]
        terminal.hang_up()
        terminal.process.send_signal(signal.SIGHUP)
        server = Address(int(port))
        for _ in range(2):
            await (await server.visit(new_key())).sees(MENU)
        assert terminal.process.poll() is None


def test_otherwise_a_hang_up_stops_it(tmp_path):
    with Server(
        tmp_path, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    ) as server:
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(30) == 0 and "stopped" in server.log


async def test_it_needs_neither_its_working_folder_nor_the_temporary_one(tmp_path):
    work, temporary = tmp_path / "work", tmp_path / "tmp"
    for folder in (work, temporary):
        folder.mkdir()
    for module in ("random", "socket", "whomp"):
        (work / f"{module}.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with Server(tmp_path, cwd=work, env=os.environ | {"TMPDIR": str(temporary)}) as server:
        await (await server.visit(new_key())).sees(MENU)
        for folder in (work, temporary):
            shutil.rmtree(folder)
        await (await server.visit(new_key())).sees(MENU)
    assert not (tmp_path / "ran").exists()


async def test_a_fork_server_that_dies_is_started_again_and_its_screens_play_on(tmp_path):
    with Server(tmp_path) as server:
        first = await server.visit(new_key())
        await first.sees(MENU)
        fork_server_of(server).kill()
        for visitor in await asyncio.gather(*(server.visit(new_key()) for _ in range(3))):
            await visitor.sees(MENU)
        await first.does("s", "Palette")
        first.send("\x03")
        assert "wrong" not in await first.farewell()
        assert (await first.process.wait()).exit_status == 0


async def test_nothing_outlives_a_killed_server(tmp_path):
    with Server(tmp_path) as server:
        await (await server.visit(new_key())).sees(MENU)
        family = psutil.Process(server.process.pid).children(recursive=True)
        server.process.kill()
        await eventually(lambda: all(map(has_ended, family)))
    assert len(family) == 2


async def test_a_player_for_whom_no_process_can_be_had_is_told_so(tmp_path):
    full = tmp_path / "full"
    (tmp_path / "sitecustomize.py").write_text(
        "import os\n"
        "def fork(real=os.fork):\n"
        f"    if os.path.exists({str(full)!r}):\n"
        "        raise BlockingIOError(11, 'Resource temporarily unavailable')\n"
        "    return real()\n"
        "os.fork = fork\n"
    )
    full.touch()
    with Server(tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)}) as server:
        refused = await server.visit(new_key())
        assert "cannot take another player" in await refused.farewell()
        assert "no process to spare" in server.log
        full.unlink()
        await (await server.visit(new_key())).sees(MENU)


async def test_a_low_limit_on_descriptors_is_raised_and_visits_leak_none(tmp_path):
    def lower():
        resource.setrlimit(resource.RLIMIT_NOFILE, (24, 2000))

    with Server(tmp_path, preexec_fn=lower) as server:
        gateway = psutil.Process(server.process.pid)
        before = gateway.num_fds()
        visitors = [await server.visit(new_key()) for _ in range(6)]
        for visitor in visitors:
            await visitor.sees(MENU)
        for visitor in visitors:
            visitor.drop()
        await eventually(lambda: gateway.num_fds() <= before)  # starting had some open


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
def test_compression_is_offered_even_to_strangers(tmp_path):
    with Server(tmp_path, "--open") as server:
        ssh = ["ssh", "-vC", "-F", "/dev/null", "-p", str(server.port)]
        ssh += ["-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null"]
        ssh += ["-o", "PubkeyAuthentication=no", "127.0.0.1"]
        done = subprocess.run(ssh, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert "compression: zlib@openssh.com" in done.stderr and "ssh -t" in done.stdout


async def test_waiting_for_a_rival_and_watching_are_not_idling(tmp_path):
    with Server(tmp_path, "--limit", "idle-seconds=4") as server:
        people = [await server.visit(new_key(), username=name) for name in ("ada", "bea", "cy")]

        async def stay_awake(visitor):
            while True:
                visitor.send("\x1b[I")  # the terminal has the focus: input, but no key
                await asyncio.sleep(0.2)

        awake = {visitor: asyncio.create_task(stay_awake(visitor)) for visitor in people}
        ada, bea, cy = people
        await ada.does("o\r", "waiting for players")
        await bea.does("j", "open seat")
        await bea.does("\r", "waiting for players")
        await cy.does("j", "open seat")
        await cy.does("w", "waiting for players")
        ada.send("\r")
        slow = await eventually(lambda: next((v for v in people if "place your" in v.text), None))
        waiting = bea if slow is ada else ada
        for visitor in (waiting, cy):
            awake[visitor].cancel()
        # Twice the limit passes, as measured by two who idle at the menu one after the other.
        for _ in range(2):
            assert "idle" in await (await server.visit(new_key())).farewell()
        assert not waiting.reading.done() and not cy.reading.done()
        awake[slow].cancel()
        assert "idle" in await slow.farewell()


def test_the_maps_folder_is_there_for_the_host_to_fill(tmp_path, home):
    with Server(tmp_path):
        assert (home / "maps").is_dir()


@pytest.mark.parametrize(("login", "shown"), [("Zoë", "Zoë"), ("a" * 30, "a" * 16 + " ")])
async def test_the_login_name_is_the_players_name(tmp_path, login, shown):
    with Server(tmp_path) as server:
        visitor = await server.visit(new_key(), username=login)
        await visitor.does("s", f" {shown}")
