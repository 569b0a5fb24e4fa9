"""Who may connect, and who they are."""

import asyncio
import logging
from collections.abc import Callable

import asyncssh

from whomp.tui.server.limits import Limits
from whomp.tui.server.players import key_id
from whomp.tui.server.ssh.allow_list import AllowList
from whomp.tui.server.ssh.session import ShellSession

_log = logging.getLogger("whomp")


class Login(asyncssh.SSHServer):
    """One connection. Forwarding, subsystems and the like stay at their default: refused."""

    def __init__(
        self,
        limits: Limits,
        allow: AllowList | None,
        logins: set["Login"],  # all that are connected; this one adds and removes itself
        new_session: Callable[[str | None], ShellSession],
    ) -> None:
        self._limits, self._allow, self._logins = limits, allow, logins
        self._new_session = new_session
        self._key: asyncssh.SSHKey | None = None  # the one offered; once logged in, the one proved
        self._failed_checks = 0
        self._refusal = ""
        self.session: ShellSession | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._key_id: str | None = None  # None for a guest
        self.address = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        limits, logins = self._limits, self._logins
        self.connection, self.address = conn, conn.get_extra_info("peername")[0]
        others, from_here = len(logins), sum(other.address == self.address for other in logins)
        if others >= limits.connections:
            self._refusal = "This host is full just now. Please try again later."
        elif from_here >= limits.per_address:
            self._refusal = "There are too many connections from your address. Please close one."
        logins.add(self)
        # Saying why takes a handshake; far beyond the limits even that is too much.
        if others + 1 > 2 * limits.connections + 5 or from_here + 1 > 2 * limits.per_address + 5:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._logins.discard(self)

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
        self._key = None
        if allow := self._allow:
            allow.reload()
            if objection := allow.fault or allow.objection(key, self.address):
                self._log_refusal(key, objection)
                return False
        self._key = key
        return not self._refusal

    def kbdint_auth_supported(self) -> bool:
        return self._allow is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._key = None  # a key that was shown but never proved is not this guest's
        return self._allow is None and not self._refusal

    def auth_completed(self) -> None:
        if self._key:
            self._key_id = key_id(self._key.get_fingerprint("sha256"))
        patience = self._limits.login_seconds
        self._timer = asyncio.get_running_loop().call_later(patience, self._expect_game)

    def _expect_game(self) -> None:
        """Hang up on a connection that logs in and then starts nothing."""
        if not (self.session and self.session.started):
            reason = "No game was started in the time that this host allows."
            self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def check_still_allowed(self, allow: AllowList) -> None:
        """Hang up if the key fails two checks in a row: once may be an editor in mid-save."""
        if self._key_id is None or self._key is None:
            return
        objection = allow.objection(self._key, self.address)
        self._failed_checks = self._failed_checks + 1 if objection else 0
        if objection and self._failed_checks == 2:
            self._log_refusal(self._key, objection)
            farewell = "Your key is no longer allowed on this host. Your game is saved."
            if self.session and self.session.started:
                self.session.end(farewell)
            else:
                self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, farewell)

    def _log_refusal(self, key: asyncssh.SSHKey, objection: str) -> None:
        _log.info("refused the key %s from %s: %s", key.get_fingerprint(), self.address, objection)

    def session_requested(self) -> ShellSession | bool:
        if self.session:
            return False
        self.session = self._new_session(self._key_id)
        return self.session
