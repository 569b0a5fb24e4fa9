"""The SSH server, and the one hall that all its connections share."""

import asyncio
import contextlib
import errno
import logging
import multiprocessing
import multiprocessing.forkserver
import signal
from collections import Counter
from pathlib import Path

import asyncssh

from whomp.core.errors import SetupError
from whomp.saves.atomic import write_atomically
from whomp.tui.host.hall import Hall
from whomp.tui.host.limits import Limits
from whomp.tui.ssh.doorman import Doorman, read_allowed
from whomp.tui.ssh.session import Session

_log = logging.getLogger("whomp")
_KEEPALIVE_SECONDS = 15  # three missed, and a silent connection counts as dropped


def _host_key(path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            write_atomically(
                path, asyncssh.generate_private_key("ssh-ed25519").export_private_key()
            )
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        raise SetupError(f"the host key {path} cannot be used: {error}") from None


class Gateway:
    def __init__(self, home: Path, allow: Path | None, limits: Limits) -> None:
        self.allow, self.limits = allow, limits
        self.hall = Hall(home, limits)
        self.forker = multiprocessing.get_context("forkserver")
        self._sessions: dict[Session, asyncio.Task[None]] = {}

    def watch(self, session: Session, task: "asyncio.Task[None]") -> None:
        self._sessions[session] = task
        task.add_done_callback(lambda _: self._sessions.pop(session))

    async def serve(self, host: str, port: int) -> None:
        key, census, stop = (
            _host_key(self.hall.folder / "host_key"),
            Counter[str](),
            asyncio.Event(),
        )
        try:
            server = await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Doorman(self, census),
                server_host_keys=[key],
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                allow_scp=False,
                gss_host=None,
                compression_algs=None,
                login_timeout=self.limits.login_seconds,
                keepalive_interval=_KEEPALIVE_SECONDS,
            )
        except OSError as error:
            taken = error.errno == errno.EADDRINUSE
            cause = "it is in use; choose another with --port" if taken else error.strerror or error
            raise SetupError(f"cannot listen on {host} port {port}: {cause}") from None
        self.forker.set_forkserver_preload(["whomp.tui.ssh.preloaded"])
        multiprocessing.forkserver.ensure_running()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        _log.info(
            "listening on %s port %d, host key %s", host, server.get_port(), key.get_fingerprint()
        )
        _log.info("players connect with: ssh -p %d %s", server.get_port(), host)
        await stop.wait()
        server.close()
        for session in self._sessions:
            session.end("The host is stopping. Your game is saved: connect again later.")
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._sessions.values()), 10)
        await asyncio.sleep(0.1)  # for the farewells to leave


def run_gateway(home: Path, host: str, port: int, allow: Path | None, limits: Limits) -> None:
    if allow:
        read_allowed(allow)
    gateway = Gateway(home, allow, limits)
    try:
        asyncio.run(gateway.serve(host, port))
    finally:
        for fault in gateway.hall.close():
            _log.error("%s", fault)
    _log.info("stopped")
