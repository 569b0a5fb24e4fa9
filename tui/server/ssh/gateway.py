"""The SSH server, as a door to the server that all its connections share."""

import asyncio
import contextlib
import errno
import logging
import resource
import signal
from collections.abc import Sequence
from pathlib import Path

import asyncssh

from whomp.core.errors import SetupError
from whomp.saves.atomic import write_atomically
from whomp.tui.server.server import Server
from whomp.tui.server.ssh.allow_list import AllowList
from whomp.tui.server.ssh.login import Login
from whomp.tui.server.ssh.screen_process import ScreenStarter
from whomp.tui.server.ssh.session import ShellSession

_log = logging.getLogger("whomp")
_KEEPALIVE_SECONDS = 15  # three missed, and a silent connection counts as dropped
_KEY_CHECK_SECONDS = 3
_DESCRIPTORS_EACH, _DESCRIPTORS_SPARE = 8, 256  # a player's, with their table's and a refusal's


def _host_key(path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            key = asyncssh.generate_private_key("ssh-ed25519")
            write_atomically(path, key.export_private_key())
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
    def __init__(
        self, server: Server, folder: Path, allow: AllowList | None, screen_command: Sequence[str]
    ) -> None:
        """`folder` holds the host's key and the players' settings.

        `screen_command` runs a program that hands `serve_forks` the function to start a screen.
        """
        self._server, self._folder, self._allow = server, folder, allow
        self._limits = server.access.limits
        self._screens = ScreenStarter(screen_command)
        self._logins: set[Login] = set()
        self._visits: dict[ShellSession, asyncio.Task[None]] = {}

    def _new_login(self) -> Login:
        return Login(self._limits, self._allow, self._logins, self._new_session)

    def _new_session(self, key_id: str | None) -> ShellSession:
        return ShellSession(
            self._server, self._folder / "players", self._screens, key_id, self._visits
        )

    async def _watch_keys(self, allow: AllowList) -> None:
        while True:
            await asyncio.sleep(_KEY_CHECK_SECONDS)
            allow.reload()
            for login in list(self._logins):
                login.check_still_allowed(allow)

    async def serve(self, host: str, port: int, open_to_all: bool) -> None:
        """Listen until a signal says to stop, then save every game. Raises `SetupError`."""
        _raise_descriptor_limit(self._limits.connections)
        try:
            await self._listen(host, port, open_to_all)
        finally:
            self._screens.close()
            for fault in self._server.close():
                _log.error("%s", fault)
        _log.info("stopped")

    async def _listen(self, host: str, port: int, open_to_all: bool) -> None:
        self._server.store.count()  # brings the index up to date, so that no player waits for it
        key, stop = _host_key(self._folder / "host_key"), asyncio.Event()
        try:
            listener = await asyncssh.listen(
                host,
                port,
                server_factory=self._new_login,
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
                login_timeout=self._limits.login_seconds,
                keepalive_interval=_KEEPALIVE_SECONDS,
            )
        except OSError as error:
            taken = error.errno == errno.EADDRINUSE
            cause = "it is in use; choose another with --port" if taken else error.strerror or error
            raise SetupError(f"cannot listen on {host} port {port}: {cause}") from None
        self._screens.start_fork_server()
        watching = self._allow and asyncio.create_task(self._watch_keys(self._allow))
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        port = listener.get_port()
        _log.info("listening on %s port %d, host key %s", host, port, key.get_fingerprint())
        _log.info("players connect with: ssh -p %d %s", port, host)
        await stop.wait()
        listener.close()
        if watching:
            watching.cancel()
        for session in self._visits:
            session.end("The host is stopping. Your game is saved: connect again later.")
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._visits.values()), 10)
        await asyncio.sleep(0.1)  # for the farewells to leave
