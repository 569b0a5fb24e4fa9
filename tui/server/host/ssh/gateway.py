"""The SSH server, as a door."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import asyncssh

from whomp.core.errors import SetupError
from whomp.saves.atomic import write_atomically
from whomp.tui.server.host.doors.client_program import ClientProgram
from whomp.tui.server.host.doors.doors import Doors, cannot_listen
from whomp.tui.server.host.ssh.login import Login

_log = logging.getLogger("whomp")
_KEEPALIVE_SECONDS = 15  # three missed, and a silent connection counts as dropped
_DESCRIPTORS_EACH = 12  # for each player, with their table and refusals


class Address(NamedTuple):
    host: str
    port: int


def _host_key(path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            key = asyncssh.generate_private_key("ssh-ed25519")
            write_atomically(path, key.export_private_key())
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        raise SetupError(f"the host key {path} cannot be used: {error}") from None


class SshGateway:
    def __init__(self, doors: Doors, address: Address, screens: Sequence[str]) -> None:
        """`screens` is the command of the fork server: a program that calls `serve_forks`."""
        self._doors, self._address, self.program = doors, address, ClientProgram(screens)
        self.descriptors = _DESCRIPTORS_EACH * min(doors.limits.terminals, doors.limits.connections)

    async def listen(self) -> None:
        host, port = self._address
        self._key = key = _host_key(self._doors.server.club.folder / "host_key")
        try:
            self._listener = await asyncssh.listen(
                host,
                port,
                server_factory=partial(Login, self._doors, self.program),
                server_host_keys=[key],
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                allow_scp=False,
                gss_host=None,
                compression_algs=["zlib@openssh.com", "none"],
                login_timeout=self._doors.limits.login_seconds,
                keepalive_interval=_KEEPALIVE_SECONDS,
            )
        except OSError as error:
            raise cannot_listen(host, port, error, "--port") from None

    def announce(self) -> None:
        host, port = self._address.host, self._listener.get_port()
        _log.info("listening on %s port %d, host key %s", host, port, self._key.get_fingerprint())
        _log.info("players connect with: ssh -p %d %s", port, host)

    def close(self) -> None:
        self._listener.close()
