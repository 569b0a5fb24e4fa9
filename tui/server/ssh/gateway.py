"""The SSH server, as a door to the server that all its connections share."""

import asyncio
import contextlib
import errno
import logging
import resource
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import asyncssh

from whomp.core.errors import SetupError
from whomp.saves.atomic import write_atomically
from whomp.saves.envelope import SaveError
from whomp.tui.server.server import Server
from whomp.tui.server.ssh.admission import Admission, Caller
from whomp.tui.server.ssh.allow_list import AllowList
from whomp.tui.server.ssh.login import Login
from whomp.tui.server.ssh.screen_process import ScreenStarter
from whomp.tui.server.ssh.session import ShellSession

_log = logging.getLogger("whomp")
_KEEPALIVE_SECONDS = 15  # three missed, and a silent connection counts as dropped
_KEY_CHECK_SECONDS = 3
_DESCRIPTORS_EACH, _DESCRIPTORS_SPARE = 8, 256  # a player's, with their table's and a refusal's


class Address(NamedTuple):
    host: str
    port: int
    is_open_to_all: bool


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
        self,
        server: Server,
        address: Address,
        allow: AllowList | None,
        screen_command: Sequence[str],
    ) -> None:
        """`screen_command` runs a program that hands `serve_forks` the start of a screen."""
        self._server, self._address, self._limits = server, address, server.access.limits
        self._admission = Admission(server.club, allow)
        self._screens = ScreenStarter(screen_command)
        self._logins: set[Login] = set()
        self._sessions: dict[ShellSession, asyncio.Task[None]] = {}
        self._watching: asyncio.Task[None] | None = None

    def _new_login(self) -> Login:
        return Login(self._server, self._admission, self._logins, self._new_session)

    def _new_session(self, caller: Caller) -> ShellSession:
        return ShellSession(self._server, self._screens, caller, self._sessions)

    async def _watch_keys(self, allow: AllowList) -> None:
        while True:
            await asyncio.sleep(_KEY_CHECK_SECONDS)
            allow.reload()
            with contextlib.suppress(SaveError):
                for login in list(self._logins):
                    login.check_still_allowed()

    async def listen(self) -> None:
        """Take the port. Raises `SetupError`."""
        _raise_descriptor_limit(self._limits.connections)
        host, port, open_to_all = self._address
        self._key = key = _host_key(self._server.club.folder / "host_key")
        try:
            self._listener = await asyncssh.listen(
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

    def open(self) -> None:
        self._screens.start_fork_server()
        if allow := self._admission.allow:
            self._watching = asyncio.create_task(self._watch_keys(allow))
        host, port = self._address.host, self._listener.get_port()
        _log.info("listening on %s port %d, host key %s", host, port, self._key.get_fingerprint())
        _log.info("players connect with: ssh -p %d %s", port, host)

    async def say_farewell(self) -> None:
        self._listener.close()
        for session in self._sessions:
            session.end("The host is stopping. Your game is saved: connect again later.")
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._sessions.values()), 10)
        await asyncio.sleep(0.1)  # for the farewells to leave

    def close(self) -> None:
        self._listener.close()
        if self._watching:
            self._watching.cancel()
        self._screens.close()
