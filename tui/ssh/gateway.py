"""The SSH server, and the one hall that all its connections share."""

import asyncio
import contextlib
import errno
import logging
import resource
import signal
from pathlib import Path

import asyncssh

from whomp.core.errors import SetupError
from whomp.saves.atomic import write_atomically
from whomp.tui.host.hall import Hall
from whomp.tui.host.limits import Limits
from whomp.tui.ssh.allow_list import AllowList
from whomp.tui.ssh.doorman import Doorman
from whomp.tui.ssh.screen_process import ScreenStarter
from whomp.tui.ssh.session import Session

_log = logging.getLogger("whomp")
_KEEPALIVE_SECONDS = 15  # three missed, and a silent connection counts as dropped
_KEY_CHECK_SECONDS = 3
_DESCRIPTORS_EACH, _DESCRIPTORS_SPARE = 8, 256  # a player's, with their table's and a refusal's


def _host_key(path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            write_atomically(
                path, asyncssh.generate_private_key("ssh-ed25519").export_private_key()
            )
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        raise SetupError(f"the host key {path} cannot be used: {error}") from None


def _raise_descriptor_limit(connections: float) -> None:
    wanted = int(connections) * _DESCRIPTORS_EACH + _DESCRIPTORS_SPARE
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return
    with contextlib.suppress(OSError, ValueError):
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
        soft = most
    if soft < wanted:
        _log.warning("only %d files may be open; %d connections need %d", soft, connections, wanted)


class Gateway:
    def __init__(self, home: Path, allow: AllowList | None, limits: Limits) -> None:
        self.allow, self.limits = allow, limits
        self.hall = Hall(home, limits)
        self.screens = ScreenStarter()
        self.doormen: set[Doorman] = set()
        self._sessions: dict[Session, asyncio.Task[None]] = {}

    def watch(self, session: Session, task: "asyncio.Task[None]") -> None:
        self._sessions[session] = task
        task.add_done_callback(lambda _: self._sessions.pop(session))

    async def _watch_keys(self, allow: AllowList) -> None:
        while True:
            await asyncio.sleep(_KEY_CHECK_SECONDS)
            allow.reload()
            for doorman in list(self.doormen):
                doorman.check_still_allowed(allow)

    async def serve(self, host: str, port: int, open_to_all: bool) -> None:
        key, stop = _host_key(self.hall.folder / "host_key"), asyncio.Event()
        try:
            server = await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Doorman(self),
                server_host_keys=[key],
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                allow_scp=False,
                gss_host=None,
                # asyncssh inflates without a bound, which a stranger could use to fill memory.
                compression_algs=None if open_to_all else ["zlib@openssh.com", "none"],
                login_timeout=self.limits.login_seconds,
                keepalive_interval=_KEEPALIVE_SECONDS,
            )
        except OSError as error:
            taken = error.errno == errno.EADDRINUSE
            cause = "it is in use; choose another with --port" if taken else error.strerror or error
            raise SetupError(f"cannot listen on {host} port {port}: {cause}") from None
        self.screens.start_fork_server()
        watching = self.allow and asyncio.create_task(self._watch_keys(self.allow))
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        _log.info(
            "listening on %s port %d, host key %s", host, server.get_port(), key.get_fingerprint()
        )
        _log.info("players connect with: ssh -p %d %s", server.get_port(), host)
        await stop.wait()
        server.close()
        if watching:
            watching.cancel()
        for session in self._sessions:
            session.end("The host is stopping. Your game is saved: connect again later.")
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._sessions.values()), 10)
        await asyncio.sleep(0.1)  # for the farewells to leave


def run_gateway(
    home: Path, host: str, port: int, allow: Path | None, open_to_all: bool, limits: Limits
) -> None:
    gateway = Gateway(home, AllowList(allow) if allow else None, limits)
    _raise_descriptor_limit(limits.connections)
    with contextlib.suppress(OSError):  # for the host to put maps in
        (home / "maps").mkdir(parents=True, exist_ok=True)
    try:
        asyncio.run(gateway.serve(host, port, open_to_all))
    finally:
        gateway.screens.close()
        for fault in gateway.hall.close():
            _log.error("%s", fault)
    _log.info("stopped")
