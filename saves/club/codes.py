"""Codes that people type: making them, and keeping the one-time ones."""

import hashlib
import secrets
import unicodedata
from dataclasses import dataclass

from whomp.core.text import DAY
from whomp.saves.club.database import ClubDatabase
from whomp.saves.club.devices import BROWSER_PREFIX, GUEST_PREFIX, KEY_PREFIX

LINK_SECONDS, INVITATION_SECONDS = 600, 7 * DAY
MAX_CODE = 40  # characters, as typed
_ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # nothing that is easily misread


def _letters(count: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(count))


def grouped(letters: str) -> str:
    """Part a code into groups of four characters. Each has 20 random bits."""
    return "-".join(letters[at : at + 4] for at in range(0, len(letters), 4))


def _groups(count: int) -> str:
    return grouped(_letters(4 * count))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def normalized_code(typed: str) -> str:
    """Return a typed code in upper case, without its blanks and dashes."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:200]))).upper()


def new_table_code() -> str:
    return _letters(6)


def new_rejoin_code() -> str:
    return _groups(4)


def key_id(fingerprint: str) -> str:
    return KEY_PREFIX + _digest(fingerprint)


def rejoin_code_of(cookie: str) -> str:
    """Return the code that brings a browser's guest back once the cookie is gone."""
    digest = hashlib.sha256(f"rejoin {cookie}".encode()).digest()
    return grouped("".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:16]))


def browser_id(rejoin_code: str) -> str:
    """A browser is known by its cookie's code, so that removing the one voids the other."""
    return BROWSER_PREFIX + _digest(normalized_code(rejoin_code))


def former_browser_id(cookie: str) -> str:
    """Return the id of a browser that has not been here since database version 2."""
    return BROWSER_PREFIX + _digest(cookie)


def guest_id(rejoin_code: str) -> str:
    return GUEST_PREFIX + _digest(normalized_code(rejoin_code))


@dataclass(frozen=True)
class OneTimeCode:
    digest: str
    account_id: str | None  # the account that it links to; None for the host's invitation


class Codes:
    """The one-time codes: device links and invitations. Only their hashes are stored."""

    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def new_link(self, account_id: str, now: float) -> str:
        """Return a new code that links a device to the account, and cancel the previous one."""
        with self._db.transaction():
            self.cancel_link(account_id)
            return self._keep(_groups(2), account_id, now, LINK_SECONDS)

    def cancel_link(self, account_id: str) -> None:
        self._db.change("DELETE FROM codes WHERE account = ?", account_id)

    def new_invitation(self, now: float) -> str:
        return self._keep(_groups(3), None, now, INVITATION_SECONDS)

    def _keep(self, code: str, account_id: str | None, now: float, seconds: float) -> str:
        with self._db.transaction():
            self._db.change("DELETE FROM codes WHERE expires <= ?", now)
            row = _digest(normalized_code(code)), account_id, now + seconds
            self._db.change("INSERT INTO codes VALUES (?, ?, ?)", *row)
        return code

    def find(self, typed: str, now: float) -> OneTimeCode | None:
        query = "SELECT digest, account FROM codes WHERE digest = ? AND expires > ?"
        rows = self._db.rows(query, _digest(normalized_code(typed)), now)
        return OneTimeCode(*rows[0]) if rows else None

    def use_up(self, code: OneTimeCode) -> None:
        self._db.change("DELETE FROM codes WHERE digest = ?", code.digest)

    def has_link(self, account_id: str, now: float) -> bool:
        query = "SELECT count(*) FROM codes WHERE account = ? AND expires > ?"
        return bool(self._db.value(query, account_id, now))

    def any_good(self, now: float) -> bool:
        return bool(self._db.value("SELECT count(*) FROM codes WHERE expires > ?", now))
