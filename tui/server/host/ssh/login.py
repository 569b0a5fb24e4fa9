"""One SSH connection, up to knowing which key it has proved, if any."""

import asyncio
import contextlib
import logging

import asyncssh

from whomp.saves.club.codes import key_id
from whomp.saves.envelope import SaveError
from whomp.tui.server.club.arrival import AccessLevel, Arrival
from whomp.tui.server.host.doors.client_program import ClientProgram
from whomp.tui.server.host.doors.doors import RECHECK_SECONDS, Doors
from whomp.tui.server.host.ssh.session import ShellSession

_log = logging.getLogger("whomp")
_WHAT_TO_ASK = (
    "Ask the host for an invitation (whomp host invite), or to add your public key,\n"
    "such as ~/.ssh/id_ed25519.pub, to their list. If you play here from another device,\n"
    "choose Account and Link another device there. Then connect again.\n"
)


class Login(asyncssh.SSHServer):
    """Authenticates one connection. Forwarding, subsystems and the like stay refused."""

    def __init__(self, doors: Doors, fork_server: ClientProgram) -> None:
        self._fork_server = fork_server
        self._doors, self._limits, self._devices = doors, doors.limits, doors.server.club.devices
        self._admission, self._occupancy = doors.admission, doors.occupancy
        self._offered = "", AccessLevel.REFUSED  # a key's fingerprint, if any; not yet proved
        self._refused_keys: list[str] = []
        self._arrival: Arrival | None = None  # once logged in
        self._refusal, self._has_advised = "", False
        self.session: ShellSession | None = None
        self._timer: asyncio.TimerHandle | None = None
        self.address = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.address = conn, conn.get_extra_info("peername")[0]
        self._refusal = self._occupancy.objection(self.address, is_terminal=True)
        self._occupancy.add(self.address, is_terminal=True)
        if self._occupancy.is_far_beyond_limits(self.address):
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._occupancy.remove(self.address, is_terminal=True)

    def begin_auth(self, username: str) -> bool:
        if self._refusal:
            _log.info("refused %s: %s", Arrival(username, self.address), self._refusal)
            self.connection.send_auth_banner(self._refusal + "\n")
            self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal)
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # This runs before any signature is checked, so the key is only noted here.
        fingerprint = key.get_fingerprint("sha256")
        admittance = self._admission.at_login(key_id(fingerprint), self.address)
        if admittance.level is AccessLevel.REFUSED:
            self._refused_keys.append(fingerprint)
            arrival = Arrival(username, self.address, fingerprint=fingerprint)
            return self._refuse(arrival, admittance.objection, f"the key {fingerprint}")
        self._offered = fingerprint, admittance.level
        return not self._refusal

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        admittance = self._admission.at_login("", self.address)
        self._offered = "", admittance.level  # a key that was shown but never proved is not theirs
        if admittance.level is not AccessLevel.REFUSED:
            return not self._refusal
        if not self._has_advised:
            self._refuse(Arrival(username, self.address), admittance.objection, "you without a key")
        return False

    def _refuse(self, arrival: Arrival, objection: str, what: str) -> bool:
        _log.info("refused %s: %s", arrival, objection)
        if not self._has_advised:
            banner = f"This Whomp host does not admit {what}.\n{_WHAT_TO_ASK}"
            self.connection.send_auth_banner(banner)
        self._has_advised = True
        return False

    def auth_completed(self) -> None:
        fingerprint, level = self._offered
        login, key = self.connection.get_extra_info("username"), fingerprint and key_id(fingerprint)
        self._arrival = Arrival(login, self.address, key, fingerprint, level=level)
        if level is not AccessLevel.NEEDS_CODE:
            with contextlib.suppress(SaveError):
                for spare in self._refused_keys[:10]:
                    self._devices.note_spare_key(key_id(spare))
        self._expect_game(self._arrival, self._limits.login_seconds)

    def _expect_game(self, arrival: Arrival, seconds_left: float) -> None:
        """Hang up on a connection that starts nothing, or is shut out before it does."""
        if self.session and self.session.started:
            return
        if seconds_left <= 0:
            reason = "No game was started in the time that this host allows."
        elif objection := self._admission.objection_since_login(arrival):
            _log.info("refused %s: %s", arrival, objection)
            reason = "You are no longer allowed on this host."
        else:
            wait, loop = min(seconds_left, RECHECK_SECONDS), asyncio.get_running_loop()
            self._timer = loop.call_later(wait, self._expect_game, arrival, seconds_left - wait)
            return
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def session_requested(self) -> ShellSession | bool:
        if self.session or self._arrival is None:
            return False
        self.session = ShellSession(self._doors, self._fork_server, self._arrival)
        return self.session
