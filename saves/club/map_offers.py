"""Who offered which of a club's maps."""

from typing import NamedTuple

from whomp.saves.club.database import ClubDatabase

_BEFORE_NAME, _AFTER_NAME = "map ", " offered by"
_PATTERN = f"{_BEFORE_NAME}%{_AFTER_NAME}"


class MapOffer(NamedTuple):
    name: str
    identity: str
    digest: str


class MapOffers:
    """Each is one of the database's facts: an identity, and the digest of the map's file."""

    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def note(self, name: str, digest: str, identity: str) -> None:
        self._db.set_fact(_BEFORE_NAME + name + _AFTER_NAME, f"{identity} {digest}")

    def all(self) -> list[MapOffer]:
        offers = []
        rows = self._db.rows("SELECT name, value FROM facts WHERE name LIKE ?", _PATTERN)
        for fact, value in rows:
            identity, _, digest = value.partition(" ")
            name = fact.removeprefix(_BEFORE_NAME).removesuffix(_AFTER_NAME)
            offers.append(MapOffer(name, identity, digest))
        return offers

    def has_made_one(self, identities: frozenset[str]) -> bool:
        return any(offer.identity in identities for offer in self.all())
