"""Who is in the club: accounts with unique names, and the credentials that open them."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from whomp.core.errors import SetupError
from whomp.core.text import sanitized
from whomp.saves.club.database import ClubDatabase
from whomp.saves.club.names import name_keys
from whomp.saves.match import MAX_NAME

HOST_NAME = "Host"  # speaks in the lobby, so nobody else may have it
KEY_PREFIX, GUEST_PREFIX, BROWSER_PREFIX = "key-", "guest-", "browser-"
LOCAL_ACCOUNT = "local"  # the one account of a data folder that is not a host's
_HAS_KEY = f"EXISTS (SELECT * FROM credentials WHERE account = a.id AND id GLOB '{KEY_PREFIX}*')"
_SELECT = f"SELECT id, name, created, seen, invited, banned, NOT {_HAS_KEY} FROM accounts AS a"


@dataclass(frozen=True)
class Account:
    id: str
    name: str
    created: float
    seen: float
    is_invited: bool  # invited into a closed server
    is_banned: bool
    is_guest: bool  # it has no key


@dataclass(frozen=True)
class Credential:
    """A key, a guest's rejoin code or a browser's cookie. Its id is a hash of that."""

    id: str
    fingerprint: str = ""  # a key's, if it has been seen
    used: float = 0
    listed: bool = False  # whether it has come in by the host's own list of keys

    @property
    def is_key(self) -> bool:
        return self.id.startswith(KEY_PREFIX)

    @property
    def is_browser(self) -> bool:
        return self.id.startswith(BROWSER_PREFIX)


class Accounts:
    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def _where(self, condition: str, *values: object) -> list[Account]:
        rows = self._db.rows(f"{_SELECT} WHERE {condition}", *values)
        return [
            Account(account_id, name, created, seen, bool(invited), bool(banned), bool(guest))
            for account_id, name, created, seen, invited, banned, guest in rows
        ]

    def all(self) -> list[Account]:
        return self._where("merged_into IS NULL ORDER BY name COLLATE NOCASE")

    def guests(self) -> list[Account]:
        return self._where(f"merged_into IS NULL AND NOT {_HAS_KEY}")

    def ids(self) -> set[str]:
        """Return every account's id, including those that were merged into others."""
        return {account_id for (account_id,) in self._db.rows("SELECT id FROM accounts")}

    def count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM accounts"))

    def get(self, identity: str) -> Account | None:
        """Return the account that a save's `identity` now belongs to, following any merge."""
        present = "SELECT coalesce(merged_into, id) FROM accounts WHERE id = ?"
        return next(iter(self._where(f"id = ({present})", identity)), None)

    def identities(self, account_id: str) -> frozenset[str]:
        """Return the account's own id, and those of the accounts that were merged into it."""
        merged = self._db.rows("SELECT id FROM accounts WHERE merged_into = ?", account_id)
        return frozenset([account_id, *(other for (other,) in merged)])

    # Names

    @cached_property
    def _holders(self) -> dict[str, str]:
        """Map each name's `name_keys` to its account's id.

        The keys are not stored, since Unicode's tables change.
        """
        rows = self._db.rows("SELECT name, id FROM accounts WHERE name IS NOT NULL")
        return {key: held for name, held in [*rows, (HOST_NAME, "")] for key in name_keys(name)}

    def _holders_of(self, name: str) -> set[str]:
        return {self._holders[key] for key in name_keys(name) & self._holders.keys()}

    def _forget_name(self, name: str) -> None:
        for key in name_keys(name):
            self._holders.pop(key, None)

    def named(self, name: str) -> Account | None:
        """Return the account with this name, in any letter case or look-alike spelling."""
        name = sanitized(name, MAX_NAME)
        exact = self._where("name = ?", name)
        return next(filter(None, [*exact, *map(self.get, sorted(self._holders_of(name)))]), None)

    def free_name(self, wanted: str) -> str:
        """Return `wanted`, with a number after it if the name is taken."""
        name = sanitized(wanted, MAX_NAME)
        if not any(name_keys(name)):
            name = "Player"
        numbered = (f"{sanitized(name, MAX_NAME - len(str(n)) - 1)} {n}" for n in count(2))
        if not self._holders_of(name):
            return name
        return next(other for other in numbered if not self._holders_of(other))

    def rename(self, account: Account, wanted: str) -> str:
        """Rename the account and return the name as stored. Raises `SetupError` if not free."""
        name = sanitized(wanted, MAX_NAME)
        if not any(name_keys(name)):
            raise SetupError("you need a name here")
        if self._holders_of(name) - {account.id}:
            raise SetupError(f"the name {name} is taken, or looks like one that is")
        self._db.change("UPDATE accounts SET name = ? WHERE id = ?", name, account.id)
        self._forget_name(account.name)
        self._holders.update(dict.fromkeys(name_keys(name), account.id))
        return name

    # Making, changing and deleting

    def create(self, credential: Credential, wanted_name: str) -> Account:
        """Create an account that `credential` opens.

        It takes the credential's id, by which older saves know the player, unless that is in use.
        """
        is_used = self.get(credential.id) is not None
        account_id = f"account-{secrets.token_hex(16)}" if is_used else credential.id
        name, now = self.free_name(wanted_name), credential.used
        with self._db.transaction():
            statement = "INSERT INTO accounts (id, name, created, seen) VALUES (?, ?, ?, ?)"
            self._db.change(statement, account_id, name, now, now)
            self.note_use(credential, account_id)
        self._holders.update(dict.fromkeys(name_keys(name), account_id))
        return self._where("id = ?", account_id)[0]

    def create_if_local(self, account_id: str, now: float) -> None:
        """Create the local account if it is missing. Call before writing anything under it."""
        if account_id == LOCAL_ACCOUNT:
            statement = "INSERT OR IGNORE INTO accounts (id, name, created, seen) VALUES (?,?,?,?)"
            self._db.change(statement, account_id, "You", now, now)

    def note_seen(self, account_id: str, now: float) -> None:
        self._db.change("UPDATE accounts SET seen = ? WHERE id = ?", now, account_id)

    def set_invited(self, account_id: str) -> None:
        self._db.change("UPDATE accounts SET invited = 1 WHERE id = ?", account_id)

    def set_banned(self, account_id: str, banned: bool) -> None:
        self._db.change("UPDATE accounts SET banned = ? WHERE id = ?", banned, account_id)

    def merge(self, old: Account, into: Account) -> None:
        """Move all that `old` has to `into`. Of two ratings at a game, the surer one stays."""
        with self._db.transaction():
            for statement in (
                """DELETE FROM ratings WHERE account = ?1 AND sigma > (
                    SELECT sigma FROM ratings AS old WHERE account = ?2 AND game = ratings.game
                )""",
                "UPDATE accounts SET merged_into = ?1, name = NULL WHERE ?2 IN (id, merged_into)",
                "UPDATE credentials SET account = ?1 WHERE account = ?2",
                "UPDATE placings SET account = ?1 WHERE account = ?2",
                "UPDATE chat SET account = ?1 WHERE account = ?2",
                "UPDATE OR IGNORE ratings SET account = ?1 WHERE account = ?2",
                "UPDATE OR IGNORE puzzles SET account = ?1 WHERE account = ?2",
                "UPDATE OR IGNORE dailies SET account = ?1 WHERE account = ?2",
                "UPDATE OR IGNORE mutes SET account = ?1 WHERE account = ?2",
                "UPDATE OR IGNORE mutes SET muted = ?1 WHERE muted = ?2",
            ):
                self._db.change(statement, into.id, old.id)
            self._db.change("DELETE FROM mutes WHERE account = muted")
            for table in ("ratings", "codes", "puzzles", "dailies"):
                self._db.change(f"DELETE FROM {table} WHERE account = ?", old.id)
            if old.is_invited:
                self.set_invited(into.id)
        self._forget_name(old.name)

    def delete(self, account: Account) -> None:
        """Delete the account. Its results stay, under the name that it had."""
        self._db.change("DELETE FROM accounts WHERE id = ?", account.id)
        self._forget_name(account.name)

    # Credentials

    def opened_by(self, credential_id: str) -> Account | None:
        held = self._where("id = (SELECT account FROM credentials WHERE id = ?)", credential_id)
        return next(iter(held), None)

    def credentials(self, account_id: str) -> list[Credential]:
        query = "SELECT id, fingerprint, used, listed FROM credentials WHERE account = ?"
        return [Credential(*row) for row in self._db.rows(f"{query} ORDER BY rowid", account_id)]

    def note_use(self, credential: Credential, account_id: str) -> None:
        """Record a log-in with `credential`, adding it to the account if it is new."""
        statement = """INSERT INTO credentials VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (id)
            DO UPDATE SET fingerprint = ?3, used = ?4, listed = listed OR ?5"""
        values = credential.fingerprint, credential.used, credential.listed
        with self._db.transaction():
            self._db.change(statement, credential.id, account_id, *values)
            self.note_seen(account_id, credential.used)

    def set_unlisted(self, credential_id: str) -> None:
        self._db.change("UPDATE credentials SET listed = 0 WHERE id = ?", credential_id)

    def remove_credential(self, credential_id: str) -> None:
        self._db.change("DELETE FROM credentials WHERE id = ?", credential_id)

    def has_invited_guests(self) -> bool:
        query = f"""SELECT count(*) FROM credentials JOIN accounts ON accounts.id = account
            WHERE invited AND NOT banned AND credentials.id GLOB '{GUEST_PREFIX}*'"""
        return bool(self._db.value(query))

    def note_spare_key(self, credential_id: str) -> None:
        """Remember a refused key that a member's ssh offers before the one that lets them in."""
        if not self.is_spare_key(credential_id):
            self._db.change("INSERT INTO spare_keys VALUES (?)", credential_id)

    def is_spare_key(self, credential_id: str) -> bool:
        return bool(self._db.rows("SELECT * FROM spare_keys WHERE id = ?", credential_id))

    # Mutes

    def muted_by(self, account_id: str) -> frozenset[str]:
        """All the identities of those whom the account has muted."""
        query = """SELECT id FROM accounts JOIN mutes ON muted IN (id, merged_into)
            WHERE account = ?"""
        return frozenset(muted for (muted,) in self._db.rows(query, account_id))

    def set_muted(self, account_id: str, other_id: str, muted: bool) -> None:
        adding = "INSERT OR IGNORE INTO mutes VALUES (?, ?)"
        removing = "DELETE FROM mutes WHERE account = ? AND muted = ?"
        self._db.change(adding if muted else removing, account_id, other_id)
