"""A board as data, and as the graph that the rules walk."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from whomp.core.errors import AmbiguousName, NotationError
from whomp.core.spelling import suggestion
from whomp.core.text import folded

MAX_COORDINATE, MAX_PATH, MAX_ISLANDS = 1_000_000, 2000, 100
_ON_THE_MAP = Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)
# Whole numbers stay whole, since a save keeps them in a third of the room.
Coordinate = Annotated[int, _ON_THE_MAP] | Annotated[float, _ON_THE_MAP]
Point = tuple[Coordinate, Coordinate]
Path = Annotated[tuple[Point, ...], Meta(max_length=MAX_PATH)]
CardKind = Literal["infantry", "cavalry", "cannon"]
CARD_KINDS: tuple[CardKind, ...] = ("infantry", "cavalry", "cannon")
Extent = Annotated[float, Meta(ge=1, le=MAX_COORDINATE)]
MAX_BONUS = 9999
Bonus = Annotated[int, Meta(ge=-MAX_BONUS, le=MAX_BONUS)]


class Territory(Struct, frozen=True, omit_defaults=True):
    name: str
    continent: str
    borders: tuple[str, ...]  # where one can go from here
    short: str = ""
    code: str = ""
    points: Annotated[int, Meta(ge=1, le=99)] | None = None
    card: CardKind | None = None
    centre: Point | None = None
    outline: Path = ()
    islands: Annotated[tuple[Path, ...], Meta(max_length=MAX_ISLANDS)] = ()  # or holes, if inside

    @property
    def rings(self) -> list[Path]:
        """The outline and then the islands, or nothing if it has no shape."""
        if len(self.outline) < 3:
            return []
        return [ring for ring in (self.outline, *self.islands) if len(ring) >= 3]

    def shaped(self, rings: Sequence[Path]) -> "Territory":
        return replace(self, outline=rings[0], islands=tuple(rings[1:])) if rings else self


class SeaRoute(Struct, frozen=True):
    between: tuple[str, str]
    paths: Annotated[tuple[Path, ...], Meta(max_length=4)]


class MapData(Struct, frozen=True, omit_defaults=True):
    """Whomp's own map format. Saves embed it."""

    continents: dict[str, Bonus]
    territories: tuple[Territory, ...]
    name: str = ""
    canvas: tuple[Extent, Extent] | None = None
    sea_routes: Annotated[tuple[SeaRoute, ...], Meta(max_length=2000)] = ()


class Distances(dict[int, list[int]]):
    """`distances[a][b]` is the number of steps from a to b, or -1. Rows are made on demand."""

    def __init__(self, neighbours: Sequence[Sequence[int]]) -> None:
        self._neighbours = neighbours

    def __missing__(self, origin: int) -> list[int]:
        steps = [-1] * len(self._neighbours)
        steps[origin] = 0
        queue = [origin]
        for land in queue:
            if len(queue) == len(steps):  # all reached: on a dense map this saves most of the loop
                break
            for neighbour in self._neighbours[land]:
                if steps[neighbour] < 0:
                    steps[neighbour] = steps[land] + 1
                    queue.append(neighbour)
        self[origin] = steps
        return steps

    def nearest(self, origin: int, count: int, wanted: Callable[[int], bool]) -> dict[int, int]:
        """Map the `count` nearest `wanted` territories to their distance. Lower indices win ties.

        It looks no further than it must, which on a big map costs far less than a whole row.
        """
        found: dict[int, int] = {}
        ring, seen, steps = {origin}, {origin}, 0
        while ring:
            found |= dict.fromkeys(islice(filter(wanted, sorted(ring)), count - len(found)), steps)
            if len(found) == count:
                break
            ring = {other for land in ring for other in self._neighbours[land]} - seen
            seen |= ring
            steps += 1
        return found


def reversed_borders(neighbours: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
    entrances: list[list[int]] = [[] for _ in neighbours]
    for land, exits in enumerate(neighbours):
        for neighbour in exits:
            entrances[neighbour].append(land)
    return tuple(map(tuple, entrances))


def names_by_spelling(names: Sequence[str]) -> dict[str, list[int]]:
    """The territories whose names fold to each spelling."""
    named: dict[str, list[int]] = {}
    for land, name in enumerate(names):
        named.setdefault(folded(name), []).append(land)
    return named


class Board:
    """A checked map. A territory is its index in `names`. Made by `build_board`."""

    def __init__(self, data: MapData) -> None:
        lands = data.territories
        self.data = data
        self.name = data.name
        self.size = len(lands)
        self.names = tuple(land.name for land in lands)
        self.codes = tuple(land.code for land in lands)
        self.points = tuple(land.points or 0 for land in lands)
        self.cards = tuple(CARD_KINDS.index(land.card or "infantry") for land in lands)
        self.index = {name: land for land, name in enumerate(self.names)}
        self.neighbours = tuple(tuple(self.index[name] for name in t.borders) for t in lands)
        self.entrances = reversed_borders(self.neighbours)
        self.distances = Distances(self.neighbours)
        self.distances_to = Distances(self.entrances)  # [b][a] is the steps from a to b
        self.continents = {
            name: tuple(index for index, land in enumerate(lands) if land.continent == name)
            for name in data.continents
        }

    @cached_property
    def borders(self) -> frozenset[tuple[int, int]]:
        """Each pair of neighbours once, whichever way the border can be crossed."""
        return frozenset(
            (min(land, other), max(land, other))
            for land, exits in enumerate(self.neighbours)
            for other in exits
        )

    @cached_property
    def _spellings(self) -> dict[str, int]:
        """Map each full name and code to its territory. In a clash, the later entry wins."""
        named = names_by_spelling(self.names)
        meanings = {text: lands[0] for text, lands in named.items() if text and len(lands) == 1}
        casefolded = map(str.casefold, self.codes), map(str.casefold, self.names)
        for texts in (*casefolded, self.names, self.codes):
            meanings |= {text: land for land, text in enumerate(texts)}
        return meanings

    def _named_in_full(self, text: str) -> int | None:
        if text in self._spellings:  # as in every move that was written by `format`
            return self._spellings[text]
        return self._spellings.get(text.casefold(), self._spellings.get(folded(text)))

    def search(self, text: str) -> list[int]:
        """Territories that `text` may mean, the likeliest first."""
        wanted, exact = folded(text), self._named_in_full(text)
        names = [folded(name) for name in self.names]
        hits = [land for land, name in enumerate(names) if wanted in name or land == exact]
        return sorted(hits, key=lambda land: (land != exact, not names[land].startswith(wanted)))

    def find(self, text: str) -> int:
        """The territory with this code, name or start of a name."""
        if (land := self._named_in_full(text)) is not None:
            return land
        wanted = folded(text) or "?"
        hits = [land for land, name in enumerate(self.names) if folded(name).startswith(wanted)]
        if len(hits) == 1:
            return hits[0]
        if hits:
            names = " or ".join(self.names[land] for land in hits[:4])
            raise AmbiguousName(f"{text[:40]!r} could be {names}")
        raise NotationError(f"there is no territory {text[:40]!r}{suggestion(text, self.names)}")
