"""The file of `whomp serve --allow`, which may be edited while the server runs."""

import logging
import time
from pathlib import Path

from whomp.core.errors import SetupError
from whomp.saves.club.codes import key_id
from whomp.tui.server.club.gate import NOT_LISTED
from whomp.tui.server.host.doors.key_options import AllowedKey, RefusedLine, read_line

_log = logging.getLogger("whomp")


class AllowList:
    def __init__(self, path: Path) -> None:
        """Raises `SetupError` if the file admits nobody."""
        self._path = path.absolute()
        self._text: str | None = None
        self._lines: dict[str, dict[int, AllowedKey]] = {}  # by key, and then by number
        self.fault = ""  # why the file could not be read, the last time that it was tried
        try:
            self._take(self._read())
        except OSError as error:
            raise SetupError(f"{path}: {error.strerror}") from None
        if not self._lines:
            raise SetupError(
                f"{path} holds no usable public key; it should be an authorized_keys file, in "
                "UTF-8, with at least one key, such as your own"
            )

    def _read(self) -> str:
        # Keys are ASCII, so a byte that is damaged or in another encoding costs its line at most.
        return self._path.read_text("utf-8-sig", "replace")

    def reload(self) -> None:
        """Read the file again. Any failure sets `fault`, and a missing file admits nobody."""
        fault = ""
        try:
            self._take(self._read())
        except OSError as error:
            fault = f"{self._path}: {error.strerror}"
            if isinstance(error, FileNotFoundError):
                self._take("")
            if fault != self.fault:
                _log.error("%s; nobody can log in", fault)
        self.fault = fault

    def _take(self, text: str) -> None:
        if text == self._text:
            return
        self._text, self._lines = text, {}
        for number, raw in enumerate(text.split("\n"), 1):
            line = raw.strip().removeprefix("\ufeff")  # as when files were joined with cat
            if line and not line.startswith("#"):
                try:
                    allowed = read_line(line)
                    credential_id = key_id(allowed.key.get_fingerprint("sha256"))
                    self._lines.setdefault(credential_id, {})[number] = allowed
                except RefusedLine as cause:
                    _log.warning("%s, line %d is skipped: %s", self._path, number, cause)

    def has(self, credential_id: str) -> bool:
        return credential_id in self._lines

    def objection(self, credential_id: str, address: str) -> str | None:
        """Why a key may not be used from `address` now, or None."""
        reason = NOT_LISTED
        for number, allowed in self._lines.get(credential_id, {}).items():
            if (objection := allowed.objection(address, time.time())) is None:
                return None
            reason = f"{objection} (line {number})"
        return reason
