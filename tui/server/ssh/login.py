"""One SSH connection, up to knowing which key it has proved, if any."""

import asyncio
import contextlib
import logging
from collections.abc import Callable

import asyncssh

from whomp.saves.club.codes import key_id
from whomp.saves.envelope import SaveError
from whomp.tui.server.server import Server
from whomp.tui.server.ssh.admission import Admission, Caller, Standing
from whomp.tui.server.ssh.session import ShellSession

_log = logging.getLogger("whomp")
_WHAT_TO_ASK = (
    "Ask the host for an invitation (whomp host invite), or to add your public key,\n"
    "such as ~/.ssh/id_ed25519.pub, to their list. If you play here from another device,\n"
    "choose Account and Link another device there. Then connect again.\n"
)


class Login(asyncssh.SSHServer):
    """Forwarding, subsystems and the like stay at their default: refused."""

    def __init__(
        self,
        server: Server,
        admission: Admission,
        logins: set["Login"],  # all that are connected; this one adds and removes itself
        new_session: Callable[[Caller], ShellSession],
    ) -> None:
        self._limits, self._accounts = server.access.limits, server.club.accounts
        self._admission, self._logins, self._new_session = admission, logins, new_session
        self._offered = "", Standing.REFUSED  # a key's fingerprint, or none; it is not yet proved
        self._refused_keys: list[str] = []
        self._caller: Caller | None = None  # once logged in
        self._failed_checks = 0
        self._refusal, self._has_advised = "", False
        self.session: ShellSession | None = None
        self._timer: asyncio.TimerHandle | None = None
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
            _log.info("refused %s: %s", Caller(username, self.address), self._refusal)
            self.connection.send_auth_banner(self._refusal + "\n")
            self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal)
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # This runs before any signature is checked, so the key is only noted here.
        fingerprint, allow = key.get_fingerprint("sha256"), self._admission.allow
        if allow:
            allow.reload()
        verdict = self._admission.of_key(fingerprint, self.address)
        if allow and (allow.fault or verdict.standing is Standing.REFUSED):
            self._refused_keys.append(fingerprint)
            caller = Caller(username, self.address, fingerprint)
            return self._refuse(caller, allow.fault or verdict.objection, f"the key {fingerprint}")
        self._offered = fingerprint, verdict.standing
        return not self._refusal

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        verdict, allow = self._admission.without_key(), self._admission.allow
        self._offered = "", verdict.standing  # a key that was shown but never proved is not theirs
        if verdict.standing is not Standing.REFUSED and not (allow and allow.fault):
            return not self._refusal
        if not self._has_advised:
            self._refuse(Caller(username, self.address), verdict.objection, "you without a key")
        return False

    def _refuse(self, caller: Caller, objection: str, what: str) -> bool:
        _log.info("refused %s: %s", caller, objection)
        if not self._has_advised:
            self.connection.send_auth_banner(
                f"This Whomp host does not admit {what}.\n{_WHAT_TO_ASK}"
            )
        self._has_advised = True
        return False

    def auth_completed(self) -> None:
        fingerprint, standing = self._offered
        self._caller = Caller(
            self.connection.get_extra_info("username"), self.address, fingerprint, standing
        )
        if standing is not Standing.NEEDS_CODE:
            with contextlib.suppress(SaveError):
                for spare in self._refused_keys[:10]:
                    self._accounts.note_spare_key(key_id(spare))
        patience = self._limits.login_seconds
        self._timer = asyncio.get_running_loop().call_later(patience, self._expect_game)

    def _expect_game(self) -> None:
        """Hang up on a connection that logs in and then starts nothing."""
        if not (self.session and self.session.started):
            reason = "No game was started in the time that this host allows."
            self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def check_still_allowed(self) -> None:
        """Hang up if the key fails two checks in a row: once may be an editor in mid-save."""
        caller = self._caller
        if caller is None or not caller.fingerprint or caller.standing is Standing.NEEDS_CODE:
            return
        objection = self._admission.of_key(caller.fingerprint, self.address).objection
        self._failed_checks = self._failed_checks + 1 if objection else 0
        if self._failed_checks == 2:
            _log.info("refused %s: %s", caller, objection)
            farewell = "Your key is no longer allowed on this host. Your game is saved."
            if self.session and self.session.started:
                self.session.end(farewell)
            else:
                self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, farewell)

    def session_requested(self) -> ShellSession | bool:
        if self.session or self._caller is None:
            return False
        self.session = self._new_session(self._caller)
        return self.session
