"""Who may connect, and who they are."""

import asyncio
import logging
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import asyncssh

from whomp.core.errors import SetupError
from whomp.tui.host.identity import key_identity
from whomp.tui.ssh.session import Session

if TYPE_CHECKING:
    from whomp.tui.ssh.gateway import Gateway

_log = logging.getLogger("whomp")


def read_allowed(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        return asyncssh.import_authorized_keys(path.read_text("utf-8-sig", "replace"))
    except OSError as error:
        raise SetupError(f"{path}: {error.strerror}") from None
    except ValueError:
        raise SetupError(
            f"{path} holds no public key; it should be an authorized_keys file"
        ) from None


class Doorman(asyncssh.SSHServer):
    """One connection. Forwarding, subsystems and the like stay at their default: refused."""

    def __init__(self, gateway: "Gateway", census: Counter[str]) -> None:
        self._gateway, self._census = gateway, census
        self._offered: str | None = None
        self._refusal = ""
        self.session: Session | None = None
        self._timer: asyncio.TimerHandle | None = None
        self.identity: str | None = None  # None for a guest
        self.address = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        limits, census = self._gateway.limits, self._census
        self.connection, self.address = conn, conn.get_extra_info("peername")[0]
        if census.total() >= limits.connections:
            self._refusal = "This host is full just now. Please try again later."
        elif census[self.address] >= limits.per_address:
            self._refusal = "There are too many connections from your address. Please close one."
        census[self.address] += 1
        # Saying why takes a handshake; far beyond the limits even that is too much.
        if (
            census.total() > 2 * limits.connections + 5
            or census[self.address] > 2 * limits.per_address + 5
        ):
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._census[self.address] -= 1
        if not self._census[self.address]:
            del self._census[self.address]

    def begin_auth(self, username: str) -> bool:
        if self._refusal:
            _log.info("refused %s: %s", self.address, self._refusal)
            self.connection.send_auth_banner(self._refusal + "\n")
            self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal)
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # This runs before any signature is checked, so the key is only noted here.
        self._offered = None
        if self._gateway.allow:
            try:
                allowed = read_allowed(self._gateway.allow)
            except SetupError as error:
                _log.error("%s", error)
                return False
            if allowed.validate(key, self.address, self.address) is None:
                return False
        self._offered = key_identity(key.get_fingerprint("sha256"))
        return not self._refusal

    def kbdint_auth_supported(self) -> bool:
        return self._gateway.allow is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered = None  # a key that was shown but never proved is not this guest's
        return self._gateway.allow is None and not self._refusal

    def auth_completed(self) -> None:
        self.identity = self._offered
        patience = self._gateway.limits.login_seconds
        self._timer = asyncio.get_running_loop().call_later(patience, self._expect_game)

    def _expect_game(self) -> None:
        """Hang up on a connection that logs in and then starts nothing."""
        if not (self.session and self.session.started):
            reason = "No game was started in the time that this host allows."
            self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def session_requested(self) -> Any:
        if self.session:
            return False
        self.session = Session(self._gateway, self)
        return self.session
