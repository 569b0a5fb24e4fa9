"""Checking a map, whatever file it came from, and filling in what it leaves out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import floor
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from whomp.core.board.labels import fill_codes, fill_shorts, is_code, names_another
from whomp.core.board.model import (
    CARD_KINDS,
    MAX_BONUS,
    Board,
    Distances,
    MapData,
    SeaRoute,
    names_by_spelling,
    reversed_borders,
)
from whomp.core.board.source import Source, listed
from whomp.core.spelling import suggestion
from whomp.core.text import sanitized

MIN_TERRITORIES, MAX_TERRITORIES = 4, 1000
MAX_BORDERS = 10_000
MAX_NAME = 60


class MapReport(Struct, frozen=True):
    """A playable board, and what its file said before any repair."""

    board: Board
    borders: int
    one_way: int
    warnings: tuple[str, ...]
    encoding: str = "utf-8"
    is_traced: bool = False
    sea_routes: int = 0
    notes: tuple[str, ...] = ()

    @property
    def shapes(self) -> int:
        return sum(bool(land.rings) for land in self.board.data.territories)


class ListedContinent(NamedTuple):
    name: str
    bonus: int
    line: int


def clean_name(name: str) -> str:
    return sanitized(name, MAX_NAME)


def name_key(name: str) -> str:
    """The form in which two names count as the same."""
    return clean_name(name).casefold()


def told_apart(names: Sequence[str], marks: Sequence[str]) -> list[str]:
    """Return `names`, with the matching one of `marks` in brackets after each repeated name."""
    counts = Counter(name.casefold() for name in names)
    return [
        _marked(name, mark) if counts[name.casefold()] > 1 else name
        for name, mark in zip(names, marks, strict=True)
    ]


def _marked(name: str, mark: str) -> str:
    ending = f" ({mark[: MAX_NAME // 3].strip()})"
    return clean_name(name[: MAX_NAME - len(ending)] + ending)


def collect_bonuses(continents: Iterable[ListedContinent], source: Source) -> dict[str, int]:
    by_key: dict[str, ListedContinent] = {}
    for continent in continents:
        name, bonus, line = clean_name(continent.name), continent.bonus, continent.line
        if abs(bonus) > MAX_BONUS:
            raise source.fault(f"a bonus must be from -{MAX_BONUS} to {MAX_BONUS}", line)
        if earlier := by_key.get(name.casefold()):
            source.warn(f"{name} is also on line {earlier.line}; this bonus, {bonus}, counts", line)
        by_key[name.casefold()] = continent
    return {clean_name(name): bonus for name, bonus, _ in by_key.values()}


def check_size(territories: int, source: Source) -> None:
    if territories > MAX_TERRITORIES:
        raise source.fault(f"more than {MAX_TERRITORIES:,} territories")


def build_board(data: MapData, source: Source) -> MapReport:
    """Check `data`, fill in what it leaves out, and build the board. Raises `MapError`."""
    lands = data.territories
    check_size(len(lands), source)
    if len(lands) < MIN_TERRITORIES:
        raise source.fault(f"only {len(lands)} territories; a map needs {MIN_TERRITORIES}")
    names = [clean_name(land.name) for land in lands]
    index = _index(names, source)
    exits = _exits(data, names, index, source)
    pairs = {frozenset((land, other)) for land, row in enumerate(exits) for other in row}
    if len(pairs) > MAX_BORDERS:
        raise source.fault(f"more than {MAX_BORDERS:,} borders")
    one_way = 2 * len(pairs) - sum(map(len, exits))
    entrances = reversed_borders(exits)
    both_ways = [sorted({*out, *into}) for out, into in zip(exits, entrances, strict=True)]
    _check_joined(both_ways, names, source)
    if way := _missing_way(exits, entrances, names):
        source.warn(f"one-way borders leave no way {way}, so all are played as two-way")
        exits = both_ways
    elif one_way:
        lone = [(a, b) for a, row in enumerate(exits) for b in sorted({*row} - {*entrances[a]})]
        ways = listed([f"from {names[a]} to {names[b]}" for a, b in lone])
        source.notes.append(f"Listed at one end only, and so crossed one way only: {ways}.")

    bonuses, continents = _continents(data, names, source)
    codes = fill_codes(names, _given_codes(data, names, source))
    shorts = fill_shorts(names, [clean_name(land.short) for land in lands])
    mean_borders = 2 * len(pairs) / len(lands)
    finished = []
    for number, land in enumerate(lands):
        if any(0 < len(ring) < 3 for ring in (land.outline, *land.islands)):
            source.warn("an outline needs three points or more", source.line_of(number))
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
        start, end = (index.get(name_key(name), -1) for name in route.between)
        if frozenset((start, end)) not in pairs:
            ends = " and ".join(clean_name(name) for name in route.between)
            raise source.fault(f"a sea route joins {ends}, which are not neighbours")
        routes.append(SeaRoute((names[start], names[end]), route.paths))
    title = clean_name(data.name) or "Unnamed map"
    board = Board(MapData(bonuses, tuple(finished), title, data.canvas, tuple(routes)))
    warnings, notes = tuple(source.warnings), tuple(source.notes)
    return MapReport(
        board, len(pairs), one_way, warnings, "utf-8", source.is_traced, source.sea_routes, notes
    )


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
            other = index.get(name.casefold(), index.get(name_key(name)))
            if other is None:
                raise source.fault_at(
                    land,
                    f"{names[land]} borders {clean_name(name)!r}, "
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
        cut_off = listed([names[land] for land in island], 4)
        raise source.fault_at(island[0], f"no border joins {cut_off} to the rest of the map")


def _missing_way(
    exits: Sequence[Sequence[int]], entrances: Sequence[Sequence[int]], names: list[str]
) -> str | None:
    for graph, gap in ((exits, "from {1} to {0}"), (entrances, "from {0} to {1}")):
        steps = Distances(graph)[0]
        if -1 in steps:
            return gap.format(names[steps.index(-1)], names[0])
    return None


def _continents(
    data: MapData, names: list[str], source: Source
) -> tuple[dict[str, int], list[str]]:
    bonuses = {clean_name(name): bonus for name, bonus in data.continents.items()}
    spelled = {name.casefold(): name for name in bonuses}
    continents = []
    for land, territory in enumerate(data.territories):
        name = clean_name(territory.continent)
        if name.casefold() not in spelled:
            raise source.fault_at(
                land,
                f"{names[land]} lies in {name!r}, which is not a listed "
                f"continent{suggestion(name, list(bonuses))}",
            )
        continents.append(spelled[name.casefold()])
    used = set(continents)
    for name in bonuses:
        if name not in used:
            source.warn(f"the continent {name} has no territories, and is left out")
    return {name: bonus for name, bonus in bonuses.items() if name in used}, continents


def _given_codes(data: MapData, names: list[str], source: Source) -> list[str]:
    """The map's own codes, with "" for each that is missing or is another territory's name."""
    codes = [clean_name(land.code) for land in data.territories]
    seen, named = set(), names_by_spelling(names)
    for land, code in enumerate(codes):
        if code and (not is_code(code) or code.casefold() in seen):
            raise source.fault_at(land, f"code {code!r} must be unique: 1 to 3 letters or digits")
        seen.add(code.casefold())
        if code and names_another(code, land, named):
            doubt = f"{names[land]} gets another code, as {code!r} is a territory's name"
            source.warn(doubt, source.line_of(land))
            codes[land] = ""
    return codes
