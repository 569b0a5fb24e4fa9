"""Checking a map, whatever file it came from, and filling in what it leaves out."""

from collections.abc import Sequence
from math import floor

from msgspec import Struct
from msgspec.structs import replace

from whomp.core.board.labels import fill_codes, fill_shorts, is_code
from whomp.core.board.model import (
    CARD_KINDS,
    Board,
    Distances,
    MapData,
    SeaRoute,
    reversed_borders,
    suggestion,
)
from whomp.core.errors import MapError
from whomp.core.text import plain

MIN_TERRITORIES, MAX_TERRITORIES = 4, 1000
MAX_BORDERS = 10_000
MAX_NAME = 60


class Source(Struct, frozen=True):
    """Where a map came from, so that a fault can name its file and line."""

    file: str
    lines: Sequence[int] = ()  # where each territory is defined

    def fault(self, cause: str, line: int | None = None) -> MapError:
        return MapError(f"{self.file}{f', line {line}' if line else ''}: {cause}")

    def fault_at(self, land: int, cause: str) -> MapError:
        return self.fault(cause, self.lines[land] if land < len(self.lines) else None)


class MapReport(Struct, frozen=True):
    """A playable board, and what its file said before any repair."""

    board: Board
    borders: int
    one_way: int
    warnings: tuple[str, ...]


def _key(name: str) -> str:
    return plain(name, MAX_NAME).casefold()


def check_size(territories: int, source: Source) -> None:
    if territories > MAX_TERRITORIES:
        raise source.fault(f"more than {MAX_TERRITORIES:,} territories")


def build_board(data: MapData, source: Source) -> MapReport:
    """Raises `MapError` for a map that cannot be played."""
    lands = data.territories
    check_size(len(lands), source)
    if len(lands) < MIN_TERRITORIES:
        raise source.fault(f"only {len(lands)} territories; a map needs {MIN_TERRITORIES}")
    names = [plain(land.name, MAX_NAME) for land in lands]
    index = _index(names, source)
    exits = _exits(data, names, index, source)
    pairs = {frozenset((land, other)) for land, row in enumerate(exits) for other in row}
    if len(pairs) > MAX_BORDERS:
        raise source.fault(f"more than {MAX_BORDERS:,} borders")
    one_way = 2 * len(pairs) - sum(map(len, exits))
    entrances = reversed_borders(exits)
    both_ways = [sorted({*out, *into}) for out, into in zip(exits, entrances, strict=True)]
    _check_joined(both_ways, names, source)
    warnings = _dead_ends(exits, entrances, names)
    if warnings:
        exits = both_ways

    bonuses, continents = _continents(data, names, source)
    codes = fill_codes(names, _given_codes(data, source))
    shorts = fill_shorts(names, [plain(land.short, MAX_NAME) for land in lands])
    mean_borders = 2 * len(pairs) / len(lands)
    finished = []
    for number, land in enumerate(lands):
        if land.centre is None and len(land.outline) < 3:
            raise source.fault_at(number, f"{names[number]} needs a centre or an outline")
        remoteness = floor((mean_borders - len(both_ways[number])) / 2 + 0.5)
        finished.append(
            replace(
                land,
                name=names[number],
                continent=continents[number],
                borders=tuple(names[other] for other in exits[number]),
                code=codes[number],
                short=shorts[number],
                points=land.points or min(10, max(5, 8 + remoteness)),
                card=land.card or CARD_KINDS[number % 3],
            )
        )
    routes = []
    for route in data.sea_routes:
        start, end = (index.get(_key(name), -1) for name in route.between)
        if frozenset((start, end)) not in pairs:
            ends = " and ".join(plain(name, MAX_NAME) for name in route.between)
            raise source.fault(f"a sea route joins {ends}, which are not neighbours")
        routes.append(SeaRoute((names[start], names[end]), route.paths))
    title = plain(data.name, MAX_NAME) or "Unnamed map"
    board = Board(MapData(bonuses, tuple(finished), title, data.canvas, tuple(routes)))
    return MapReport(board, len(pairs), one_way, warnings)


def _index(names: list[str], source: Source) -> dict[str, int]:
    index: dict[str, int] = {}
    for land, name in enumerate(names):
        if not name:
            raise source.fault_at(land, "a territory has no name")
        if index.setdefault(name.casefold(), land) != land:
            raise source.fault_at(land, f"there are two territories named {name}")
    return index


def _exits(
    data: MapData, names: list[str], index: dict[str, int], source: Source
) -> list[list[int]]:
    exits = []
    for land, territory in enumerate(data.territories):
        row = set()
        for name in dict.fromkeys(territory.borders):
            other = index.get(name.casefold(), index.get(_key(name)))
            if other is None:
                raise source.fault_at(
                    land,
                    f"{names[land]} borders {plain(name, MAX_NAME)!r}, "
                    f"which is not on the map{suggestion(name, names)}",
                )
            row.add(other)
        exits.append(sorted(row - {land}))
    return exits


def _check_joined(both_ways: list[list[int]], names: list[str], source: Source) -> None:
    steps = Distances(both_ways)[0]
    joined = [land for land, distance in enumerate(steps) if distance >= 0]
    apart = [land for land, distance in enumerate(steps) if distance < 0]
    if apart:
        island = min(apart, joined, key=len)
        listed = ", ".join(names[land] for land in island[:4]) + (", ..." * (len(island) > 4))
        raise source.fault_at(island[0], f"no border joins {listed} to the rest of the map")


def _dead_ends(
    exits: Sequence[Sequence[int]], entrances: Sequence[Sequence[int]], names: list[str]
) -> tuple[str, ...]:
    for graph, gap in ((exits, "from {1} to {0}"), (entrances, "from {0} to {1}")):
        steps = Distances(graph)[0]
        if -1 in steps:
            way = gap.format(names[steps.index(-1)], names[0])
            return (f"one-way borders leave no way {way}, so all are played as two-way",)
    return ()


def _continents(
    data: MapData, names: list[str], source: Source
) -> tuple[dict[str, int], list[str]]:
    bonuses = {plain(name, MAX_NAME): bonus for name, bonus in data.continents.items()}
    spelled = {name.casefold(): name for name in bonuses}
    continents = []
    for land, territory in enumerate(data.territories):
        name = plain(territory.continent, MAX_NAME)
        if name.casefold() not in spelled:
            raise source.fault_at(
                land,
                f"{names[land]} lies in {name!r}, which is not a listed "
                f"continent{suggestion(name, list(bonuses))}",
            )
        continents.append(spelled[name.casefold()])
    used = set(continents)
    return {name: bonus for name, bonus in bonuses.items() if name in used}, continents


def _given_codes(data: MapData, source: Source) -> list[str]:
    codes = [plain(land.code, MAX_NAME) for land in data.territories]
    seen = set()
    for land, code in enumerate(codes):
        if code and (not is_code(code) or code.casefold() in seen):
            raise source.fault_at(land, f"code {code!r} must be unique: 1 to 3 letters or digits")
        seen.add(code.casefold())
    return codes
