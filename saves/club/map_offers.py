"""Who offered which of a club's maps."""

from whomp.saves.club.database import ClubDatabase


class MapOffers:
    """Each is one of the database's facts: an identity, and the digest of the map's file."""

    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def note(self, name: str, digest: str, identity: str) -> None:
        self._db.set_fact(_fact(name), f"{identity} {digest}")

    def offered_by(self, name: str, digest: str) -> str:
        """Nobody, once the host has changed the map or put another in its place."""
        identity, _, as_offered = (self._db.fact(_fact(name)) or "").partition(" ")
        return identity if as_offered == digest else ""

    def has_made_one(self, identities: frozenset[str]) -> bool:
        offers = self._db.rows("SELECT value FROM facts WHERE name LIKE ?", _fact("%"))
        return any(offer.partition(" ")[0] in identities for (offer,) in offers)


def _fact(name: str) -> str:
    return f"map {name} offered by"
