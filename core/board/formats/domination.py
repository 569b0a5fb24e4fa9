"""Domination's map format, in which continents and countries go by number."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from whomp.core.board.build import ListedContinent, clean_name, collect_bonuses, told_apart
from whomp.core.board.formats.sections import (
    Row,
    Sections,
    is_number,
    note_territory_rows,
    read_centre,
    read_title,
    read_whole_number,
    section,
    without_comments,
)
from whomp.core.board.model import MapData, Point, Territory
from whomp.core.board.source import Source
from whomp.core.text import counted

_USE_UNDERSCORES = "write a blank in a name as _"


class _Country(NamedTuple):
    name: str
    continent: int  # its index, from 0
    centre: Point | None


def read_domination(sections: Sections, source: Source) -> tuple[MapData, list[int]]:
    """Return the map, and the number by which its picture knows each territory."""
    continent_rows = section(sections, "continents", source)
    country_rows = without_comments(section(sections, "countries", source))
    border_rows = without_comments(section(sections, "borders", source))
    note_territory_rows(country_rows, source)

    continents = _read_continents(_continent_rows(continent_rows, country_rows, source), source)
    countries = _read_countries(country_rows, len(continents), source)
    homes = [continents[country.continent].name for country in countries.values()]
    names = told_apart([country.name for country in countries.values()], homes)
    names = told_apart(names, [str(number) for number in countries])
    borders = _read_borders(border_rows, dict(zip(countries, names, strict=True)), source)
    territories = tuple(
        Territory(name, home, tuple(borders[number]), centre=country.centre)
        for (number, country), name, home in zip(countries.items(), names, homes, strict=True)
    )
    data = MapData(collect_bonuses(continents, source), territories, read_title(sections))
    return data, list(countries)


def _fields(row: Row, usual_counts: Sequence[int]) -> list[str]:
    """Split a row into fields, on ASCII blanks if that gives one of the `usual_counts`.

    Domination splits on those only, so a no-break space may be part of a name.
    """
    fields = re.split(r"[ \t\f]+", row.text)
    return fields if len(fields) in usual_counts else row.text.split()


def _name(words: Sequence[str]) -> str:
    return clean_name(" ".join(words).replace("_", " "))


def _continent_rows(rows: list[Row], country_rows: list[Row], source: Source) -> list[Row]:
    """Return the rows that are continents.

    `#1_Zone 3 red` is a continent if the countries need that many, and otherwise a comment.
    """
    plain = without_comments(rows)
    doubtful = [
        row for row in rows if re.fullmatch(r"(#|//)[^ \t]+[ \t]+[-+]?[0-9]+([ \t]+\S+)?", row.text)
    ]
    usual = [fields for row in country_rows if len(fields := _fields(row, (3, 5))) in (3, 5)]
    if any(is_number(fields[2]) and float(fields[2]) > len(plain) for fields in usual):
        return sorted(plain + doubtful)
    for row in doubtful:
        source.warn("this is taken for a comment, not a continent", row.line)
    return plain


def _read_continents(rows: list[Row], source: Source) -> list[ListedContinent]:
    lines = [(row.line, _fields(row, (2, 3))) for row in rows]
    colourless = any(len(fields) == 2 for _, fields in lines)
    continents = []
    for line, fields in lines:
        if len(fields) < 2:
            raise source.fault("expected a name and a bonus", line)
        numbers = [at for at in range(1, len(fields)) if is_number(fields[at])] or [1]
        # Of several numbers, the others are in the name, or else they are the colour.
        ends_in_colour = numbers[-1] == len(fields) - 1 and not colourless
        at = numbers[0] if ends_in_colour else numbers[-1]
        name, bonus = _name(fields[:at]), read_whole_number(fields[at], "a bonus", line, source)
        if len(numbers) > 1:
            source.warn(f"read as {name!r} with a bonus of {bonus}; {_USE_UNDERSCORES}", line)
        continents.append(ListedContinent(name, bonus, line))
    numbers_given = [str(number) for number in range(1, len(continents) + 1)]
    names = told_apart([continent.name for continent in continents], numbers_given)
    return [each._replace(name=name) for each, name in zip(continents, names, strict=True)]


def _read_countries(rows: list[Row], continents: int, source: Source) -> dict[int, _Country]:
    lines = [(row.line, _fields(row, (3, 5))) for row in rows]
    has_centres = 2 * sum(len(fields) >= 5 for _, fields in lines) > len(lines)
    countries, overlong = {}, []
    for line, fields in lines:
        at = _continent_field(fields, continents, has_centres)
        if len(fields) - at != 1 and len(fields) - at < 3:
            raise source.fault("expected a number, a name, a continent number, x and y", line)
        number = read_whole_number(fields[0], "a country's id", line, source)
        continent = read_whole_number(fields[at], "a country's continent", line, source)
        if number in countries:
            raise source.fault(f"there are two countries numbered {number}", line)
        if not 1 <= continent <= continents:
            raise source.fault(f"there is no continent number {continent}", line)
        name, centre = _name(fields[1:at]) or str(number), None
        if len(fields) > at + 1:
            centre = read_centre(fields[at + 1], fields[at + 2], line, source)
        if any(map(is_number, fields[at + 3 :])):
            overlong.append((line, name))
        if any(map(is_number, fields[2:at])):
            source.warn(f"read as {name!r} in continent {continent}; {_USE_UNDERSCORES}", line)
        countries[number] = _Country(name, continent - 1, centre)
    if overlong:
        (line, name), more = overlong[0], len(overlong) - 1
        others = f", as on {counted(more, 'more line')}" if more else ""
        source.warn(f"read as {name!r}; what follows x and y is ignored{others}", line)
    return countries


def _continent_field(fields: list[str], continents: int, has_centres: bool) -> int:
    """Which field is the continent: the third, unless the name before it has blanks."""
    if len(fields) in (3, 5) and all(map(is_number, fields[2:])):
        return 2
    at = len(fields) - (3 if has_centres else 1)
    if at > 2 and all(map(is_number, fields[at:])):
        named_in_words = not is_number(fields[2])
        if named_in_words or 1 <= float(fields[at]) <= continents:
            return at
    return 2


def _read_borders(rows: list[Row], names: dict[int, str], source: Source) -> dict[int, list[str]]:
    borders: dict[int, list[str]] = {number: [] for number in names}
    for line, text in rows:
        words = dict.fromkeys(text.split())
        numbers = [read_whole_number(word, "a neighbour", line, source) for word in words]
        for number in numbers:
            if number not in names:
                raise source.fault(f"there is no country number {number}", line)
        borders[numbers[0]] += [names[number] for number in numbers[1:]]
    return borders
