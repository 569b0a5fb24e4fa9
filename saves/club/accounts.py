"""Who is in the club: accounts with unique names.

A row merged into another is a linked account; a row merged into itself is a deleted one.
"""

import secrets
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from whomp.core.errors import SetupError
from whomp.core.text import sanitized
from whomp.saves.club.database import ClubDatabase
from whomp.saves.club.devices import KEY_PREFIX, Credential, Devices
from whomp.saves.club.names import NO_NAME, name_keys
from whomp.saves.match import MAX_NAME

HOST_NAME = "Host"  # speaks in the lobby, so nobody else may have it
LOCAL_IDENTITY = ""  # by which saves name whoever plays at this machine
LOCAL_ACCOUNT = "local"  # the one account of a data folder that is not a host's
_HAS_KEY = f"EXISTS (SELECT * FROM credentials WHERE account = a.id AND id GLOB '{KEY_PREFIX}*')"
_SELECT = f"""SELECT id, name, created, seen, mentioned, invited, banned, NOT {_HAS_KEY}
    FROM accounts AS a WHERE merged_into IS NULL"""


@dataclass(frozen=True)
class Account:
    id: str
    name: str
    created: float
    seen: float
    mentioned: float  # when its name was last put before others
    is_invited: bool  # invited into a closed server
    is_banned: bool
    is_guest: bool  # it has no key


# The tables whose rows go with an account.
_OWN = "ratings", "puzzles", "dailies", "reviews", "mistakes", "stars", "holidays"


class Accounts:
    def __init__(self, database: ClubDatabase) -> None:
        self._db = database
        database.on_rollback.append(lambda: vars(self).pop("_holders", None))

    def _where(self, condition: str, *values: object) -> list[Account]:
        rows = self._db.rows(f"{_SELECT} AND {condition}", *values)
        return [
            Account(key, name, created, seen, mentioned, bool(invited), bool(banned), bool(guest))
            for key, name, created, seen, mentioned, invited, banned, guest in rows
        ]

    def all(self) -> list[Account]:
        return self._where("TRUE ORDER BY name COLLATE NOCASE")

    def guests(self) -> list[Account]:
        return self._where(f"NOT {_HAS_KEY}")

    def ids(self) -> set[str]:
        """Return every account's id, including those that were linked to others or deleted."""
        return {account_id for (account_id,) in self._db.rows("SELECT id FROM accounts")}

    def count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM accounts WHERE merged_into IS NULL"))

    def has_id(self, identity: str) -> bool:
        return bool(self._db.rows("SELECT id FROM accounts WHERE id = ?", identity))

    def opened_by(self, credential_id: str) -> Account | None:
        held = self._where("id = (SELECT account FROM credentials WHERE id = ?)", credential_id)
        return next(iter(held), None)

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
        reserved = (HOST_NAME, ""), (NO_NAME, "")
        return {key: held for name, held in [*rows, *reserved] for key in name_keys(name)}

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
        is_used = self.has_id(credential.id)
        account_id = f"account-{secrets.token_hex(16)}" if is_used else credential.id
        name, now = self.free_name(wanted_name), credential.used
        with self._db.transaction():
            statement = "INSERT INTO accounts (id, name, created, seen) VALUES (?, ?, ?, ?)"
            self._db.change(statement, account_id, name, now, now)
            Devices(self._db).note_login(credential, account_id)
        self._holders.update(dict.fromkeys(name_keys(name), account_id))
        return self._where("id = ?", account_id)[0]

    def create_if_local(self, account_id: str, now: float) -> None:
        """Create the local account if it is missing. Call before writing anything under it."""
        if account_id == LOCAL_ACCOUNT:
            statement = "INSERT OR IGNORE INTO accounts (id, name, created, seen) VALUES (?,?,?,?)"
            self._db.change(statement, account_id, "You", now, now)

    def note_mention(self, account_id: str, now: float) -> None:
        """Record that others have been shown the account's name, as beside a line of chat."""
        self._db.change("UPDATE accounts SET mentioned = ? WHERE id = ?", now, account_id)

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
                # If the two have met, the game counts once: for the better placing.
                """UPDATE placings SET account = '' WHERE account IN (?1, ?2) AND EXISTS (
                    SELECT * FROM placings AS other
                    WHERE other.result = placings.result AND other.account IN (?1, ?2)
                    AND (other.place, other.seat) < (placings.place, placings.seat)
                )""",
                "UPDATE placings SET account = ?1 WHERE account = ?2",
                "UPDATE chat SET account = ?1 WHERE account = ?2",
                """UPDATE puzzles SET solved = 1 WHERE account = ?1 AND puzzle IN (
                    SELECT puzzle FROM puzzles WHERE account = ?2 AND solved
                )""",
                *(
                    f"UPDATE OR IGNORE {table} SET account = ?1 WHERE account = ?2"
                    for table in _OWN
                ),
                "UPDATE OR IGNORE mutes SET account = ?1 WHERE account = ?2",
                "UPDATE OR IGNORE mutes SET muted = ?1 WHERE muted = ?2",
            ):
                self._db.change(statement, into.id, old.id)
            self._db.change("DELETE FROM mutes WHERE account = muted")
            for table in ("codes", *_OWN):
                self._db.change(f"DELETE FROM {table} WHERE account = ?", old.id)
            if old.is_invited:
                self.set_invited(into.id)
        self._forget_name(old.name)

    def delete(self, account: Account, is_in_saves: bool = True) -> None:
        """Delete the account and its chat. Its results stay, under no name.

        If saves may name it, its ids stay in use, so that no later account inherits its seats.
        """
        kept_ids = self.identities(account.id) if is_in_saves else ()
        with self._db.transaction():
            for statement in (
                "UPDATE placings SET account = '', name = '' WHERE account = ?",
                "DELETE FROM chat WHERE account = ?",
                "DELETE FROM accounts WHERE id = ?",
            ):
                self._db.change(statement, account.id)
            for identity in kept_ids:
                statement = (
                    "INSERT INTO accounts (id, created, seen, merged_into) VALUES (?1,0,0,?1)"
                )
                self._db.change(statement, identity)
        self._forget_name(account.name)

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
