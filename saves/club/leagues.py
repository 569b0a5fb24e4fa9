"""A club's leagues: who is in each, its fixtures, and how they ended."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from whomp.core.board.model import MapData
from whomp.saves.club.database import CLUB_FILE, ClubDatabase
from whomp.saves.envelope import SaveError

MIN_ENTRANTS, MAX_ENTRANTS, MAX_LEAGUE_NAME = 3, 16, 30
FORFEIT = 99  # as a place


class LeagueTerms(Struct, frozen=True):
    name: str
    game: str
    mode: str = "campaign"
    map: str = "world"
    seats: int = 2
    days: Literal[1, 3] = 1

    @property
    def least_entrants(self) -> int:
        return max(MIN_ENTRANTS, self.seats)


class Fixture(Struct):
    round: int  # from 1
    players: tuple[str, ...]  # identities, in their order of play
    match_id: str  # chosen before the game is opened, so that it is never opened twice
    places: dict[str, int] = {}  # of those who have forfeited, and of all once it is decided

    @property
    def remaining(self) -> list[str]:
        return [player for player in self.players if player not in self.places]


class Standing(NamedTuple):
    place: int
    identity: str
    played: int
    won: int
    points: int


class League(Struct):
    id: str
    code: str  # whoever has it may join
    terms: LeagueTerms
    entrants: list[str]  # identities. The first runs it until it begins
    invited: list[str] = []
    dropped: list[str] = []  # entrants who have left since it began
    fixtures: list[Fixture] = []
    announced: int = 0  # the last round that its players were told of; one more once it is over

    @property
    def rounds(self) -> int:
        return self.fixtures[-1].round if self.fixtures else 0

    @property
    def round(self) -> int:
        """The round in play: 0 before the start, and one past the last once it is over."""
        undecided = (fixture.round for fixture in self.fixtures if fixture.remaining)
        return next(undecided, self.rounds + bool(self.fixtures))

    @property
    def latest_round(self) -> int:
        """The round in play, or the last once it is over."""
        return min(self.round, self.rounds)

    @property
    def is_finished(self) -> bool:
        return self.round > self.rounds

    def remove(self, identities: frozenset[str]) -> None:
        """Take a player out. Once it has begun, their results stand and the rest are forfeited."""
        self.invited = [each for each in self.invited if each not in identities]
        if self.fixtures:
            self.dropped += identities.intersection(self.entrants).difference(self.dropped)
        else:
            self.entrants = [each for each in self.entrants if each not in identities]

    def standings(self) -> list[Standing]:
        """Rank by points; then by wins, points from one another, and the points of those beaten."""
        decided = [fixture.places for fixture in self.fixtures if not fixture.remaining]
        taken = Counter[tuple[str, str]]()  # the points that one player has had from another
        for places in decided:
            for one, own in places.items():
                for other, theirs in places.items():
                    if one != other and own != FORFEIT:
                        taken[one, other] += (own <= theirs) + (own < theirs)
        players = self.entrants
        points = {one: sum(taken[one, other] for other in players) for one in players}
        wins = Counter(one for places in decided for one, place in places.items() if place == 1)

        def merit(one: str) -> tuple[int, ...]:
            level = (at for at in players if (points[at], wins[at]) == (points[one], wins[one]))
            among_level = sum(taken[one, other] for other in level)
            strength = sum(taken[one, other] * points[other] for other in players)
            return one not in self.dropped, points[one], wins[one], among_level, strength

        merits = {one: merit(one) for one in players}
        return [
            Standing(
                1 + sum(other > merits[one] for other in merits.values()),
                one,
                sum(one in places for places in decided),
                wins[one],
                points[one],
            )
            for one in sorted(players, key=merits.__getitem__, reverse=True)
        ]

    def champions(self) -> list[str]:
        """Those who are level by every tie-break share the title. It takes a point to have it."""
        if not self.is_finished:
            return []
        first = (row.identity for row in self.standings() if row.place == 1 and row.points)
        return [identity for identity in first if identity not in self.dropped]


class Leagues:
    """Each is one row, so that a change to it is kept whole or not at all."""

    def __init__(self, database: ClubDatabase) -> None:
        self._db = database

    def _where(self, condition: str, *values: str) -> list[League]:
        rows = self._db.rows(
            f"SELECT league FROM leagues WHERE {condition} ORDER BY rowid DESC", *values
        )
        with _damage_explained():
            return [msgspec.json.decode(text, type=League) for (text,) in rows]

    def all(self) -> list[League]:
        """The newest first."""
        return self._where("TRUE")

    def get(self, league_id: str) -> League | None:
        return next(iter(self._where("id = ?", league_id)), None)

    def unfinished_of(self, identities: frozenset[str]) -> list[League]:
        """Those that the player is in, has left, or is invited to."""
        found = (one for each in identities for one in self._where("instr(league, ?)", f'"{each}"'))
        unfinished = (league for league in found if not league.is_finished)
        return [each for each in unfinished if identities & {*each.entrants, *each.invited}]

    def board_of(self, league_id: str) -> MapData:
        """A league keeps its map, which the host may remove."""
        packed = self._db.value("SELECT board FROM leagues WHERE id = ?", league_id)
        with _damage_explained():
            return msgspec.msgpack.decode(packed, type=MapData)

    def add(self, league: League, board: MapData) -> None:
        packed = msgspec.msgpack.encode(board)
        self._db.change("INSERT INTO leagues VALUES (?, ?, ?)", league.id, _text(league), packed)

    def put(self, league: League) -> None:
        """Keep its changes. One that nobody is in is deleted."""
        if league.entrants:
            self._db.change("UPDATE leagues SET league = ? WHERE id = ?", _text(league), league.id)
        else:
            self._db.change("DELETE FROM leagues WHERE id = ?", league.id)


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, UnicodeError):
        raise SaveError(f"a league in {CLUB_FILE} is damaged; restore a backup") from None


def _text(league: League) -> str:
    return msgspec.json.encode(league).decode()
