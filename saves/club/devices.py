"""What opens an account: keys, guests' rejoin codes and browsers' cookies."""

from dataclasses import dataclass

from whomp.saves.club.database import ClubDatabase

KEY_PREFIX, GUEST_PREFIX, BROWSER_PREFIX = "key-", "guest-", "browser-"
MAX_DEVICE_NAME = 30
_SELECT = "SELECT id, fingerprint, used, listed, name FROM credentials"


@dataclass(frozen=True)
class Credential:
    """A key, a guest's rejoin code or a browser's cookie. Its id is a hash of that."""

    id: str
    fingerprint: str = ""  # a key's, if it has been seen
    used: float = 0
    listed: bool = False  # whether it has come in by the host's own list of keys
    name: str = ""  # the device's, as its door guessed or its owner chose

    @property
    def is_key(self) -> bool:
        return self.id.startswith(KEY_PREFIX)

    @property
    def is_browser(self) -> bool:
        return self.id.startswith(BROWSER_PREFIX)


class Devices:
    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def of(self, account_id: str) -> list[Credential]:
        rows = self._db.rows(f"{_SELECT} WHERE account = ? ORDER BY rowid", account_id)
        return [Credential(*row) for row in rows]

    def note_login(self, credential: Credential, account_id: str) -> None:
        """Record a log-in, adding `credential` to the account if it is new. A name it has stays."""
        statement = """INSERT INTO credentials VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (id)
            DO UPDATE SET fingerprint = ?3, listed = listed OR ?5,
            name = coalesce(nullif(name, ''), ?6)"""
        values = credential.fingerprint, credential.used, credential.listed, credential.name
        with self._db.transaction():
            self._db.change(statement, credential.id, account_id, *values)
            self._db.change("DELETE FROM locked_out WHERE credential = ?", credential.id)
            self.note_in_use(credential.id, credential.used)

    def note_in_use(self, credential_id: str, now: float) -> None:
        """Record that the device, and so its account, is connected."""
        owner = "SELECT account FROM credentials WHERE id = ?1"
        with self._db.transaction():
            self._db.change("UPDATE credentials SET used = ?2 WHERE id = ?1", credential_id, now)
            statement = f"UPDATE accounts SET seen = ?2 WHERE id = ({owner})"
            self._db.change(statement, credential_id, now)

    def rename(self, credential_id: str, name: str) -> None:
        self._db.change("UPDATE credentials SET name = ? WHERE id = ?", name, credential_id)

    def change_id(self, former: str, credential_id: str) -> None:
        self._db.change("UPDATE credentials SET id = ? WHERE id = ?", credential_id, former)

    def set_unlisted(self, credential_id: str) -> None:
        self._db.change("UPDATE credentials SET listed = 0 WHERE id = ?", credential_id)

    def remove(self, credential_id: str) -> None:
        self._db.change("DELETE FROM credentials WHERE id = ?", credential_id)

    def lock_out(self, credential_id: str) -> None:
        """Make a key need a code from now on, though the host's list has it."""
        self._db.change("INSERT OR IGNORE INTO locked_out VALUES (?)", credential_id)

    def is_locked_out(self, credential_id: str) -> bool:
        return bool(self._db.rows("SELECT * FROM locked_out WHERE credential = ?", credential_id))

    def members_have_rejoin_codes(self) -> bool:
        """Whether someone with no key may be a member of a closed server."""
        query = f"""SELECT count(*) FROM credentials JOIN accounts ON accounts.id = account
            WHERE credentials.id GLOB '{GUEST_PREFIX}*' AND NOT banned
            AND (invited OR account IN (SELECT account FROM credentials WHERE listed))"""
        return bool(self._db.value(query))

    def note_spare_key(self, credential_id: str) -> None:
        """Remember a refused key that a member's ssh offers before the one that lets them in."""
        if not self.is_spare_key(credential_id):
            self._db.change("INSERT INTO spare_keys VALUES (?)", credential_id)

    def is_spare_key(self, credential_id: str) -> bool:
        return bool(self._db.rows("SELECT * FROM spare_keys WHERE id = ?", credential_id))
