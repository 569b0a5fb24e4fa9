"""Conquest's map format, in which continents and territories go by name."""

from whomp.core.board.build import ListedContinent, collect_bonuses, name_key
from whomp.core.board.formats.sections import (
    Row,
    Sections,
    is_number,
    note_territory_rows,
    read_centre,
    read_title,
    read_whole_number,
    section,
)
from whomp.core.board.model import MapData, Territory
from whomp.core.board.source import Source


def read_conquest(sections: Sections, source: Source) -> MapData:
    continent_rows = section(sections, "continents", source)
    territory_rows = section(sections, "territories", source)
    mentioned = {field.casefold() for row in territory_rows for field in _fields(row)[1:]}

    def is_data(row: Row, separator: str) -> bool:
        """Whether `row` is data. `#1` is a name, not a comment, if a territory mentions it."""
        name, found, _ = row.text.partition(separator)
        return not row.looks_like_comment or (bool(found) and name.strip().casefold() in mentioned)

    rows = [row for row in territory_rows if is_data(row, ",")]
    note_territory_rows(rows, source)
    listed = [_read_continent(row, source) for row in continent_rows if is_data(row, "=")]
    continents = {name_key(continent.name) for continent in listed}
    # Most rows decide whether x,y is given: numbers can be names too, so one row cannot tell.
    has_centres = 2 * sum(_has_centre(_fields(row), continents) for row in rows) > len(rows)
    territories = tuple(_read_territory(row, continents, has_centres, source) for row in rows)
    return MapData(collect_bonuses(listed, source), territories, read_title(sections))


def _fields(row: Row) -> list[str]:
    return [field.strip() for field in row.text.split(",")]


def _read_continent(row: Row, source: Source) -> ListedContinent:
    name, equals, word = row.text.rpartition("=")
    if not equals:
        raise source.fault("expected a continent as Name=bonus", row.line)
    return ListedContinent(name, read_whole_number(word, "a bonus", row.line, source), row.line)


def _has_centre(fields: list[str], continents: set[str]) -> bool:
    return (
        len(fields) > 3 and all(map(is_number, fields[1:3])) and name_key(fields[3]) in continents
    )


def _read_territory(row: Row, continents: set[str], has_centres: bool, source: Source) -> Territory:
    fields, centre = _fields(row), None
    name, *rest = fields
    continent_comes_next = bool(rest) and name_key(rest[0]) in continents
    if not continent_comes_next or (has_centres and is_number(rest[0])):
        if len(rest) < 3:
            raise source.fault("expected name,x,y,continent,neighbour,...", row.line)
        x, y, *rest = rest
        if x or y:
            centre = read_centre(x, y, row.line, source)
    return Territory(name, rest[0], tuple(filter(None, rest[1:])), centre=centre)
