"""Whomp's own map format: JSON, with its keys in any letter case."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from whomp.core.board.build import ListedContinent, check_size, collect_bonuses
from whomp.core.board.formats.json_text import parse_json
from whomp.core.board.labels import fill_codes, fill_shorts
from whomp.core.board.model import (
    CARD_KINDS,
    MAX_BONUS,
    MAX_COORDINATE,
    MAX_ISLANDS,
    MAX_PATH,
    Bonus,
    MapData,
    SeaRoute,
    Territory,
)
from whomp.core.board.source import Source
from whomp.core.spelling import find_choice, suggestion
from whomp.core.text import sanitized

T = TypeVar("T")
_TOKEN = re.compile(r'[{}\n]|"(?:[^"\\]++|\\.)*+"(?P<key>(?=\s*:))?')
_OTHER_SPELLINGS = {"center": "centre"}
_RECORDS: dict[object, str] = {MapData: "a map", Territory: "a territory", SeaRoute: "a sea route"}
_POINT = f"[x, y], in numbers from -{MAX_COORDINATE:,} to {MAX_COORDINATE:,}"
_PATH = f"a list of up to {MAX_PATH:,} points, each {_POINT}"
_EXPECTED = {
    "canvas": f"[width, height], in numbers from 1 to {MAX_COORDINATE:,}",
    "continents": 'the names and bonuses, as in {"West": 2, "East": 3}',
    "territories": "a list of territories, in [ ]",
    "sea_routes": "a list of up to 2,000 sea routes, in [ ]",
    "borders": 'a list of names, as in ["North Cape", "Lowland"]',
    "points": "a whole number from 1 to 99",
    "card": " or ".join(CARD_KINDS),
    "centre": _POINT,
    "outline": _PATH,
    "islands": f"a list of up to {MAX_ISLANDS} outlines, each {_PATH}",
    "between": "a list of two names",
    "paths": f"a list of up to four lines, each {_PATH}",
}


class _Entry(NamedTuple):
    key: str
    value: Any
    line: int


class _Object(dict[str, Any]):
    """A JSON object that also knows its repeated keys, and the line of each."""

    def __init__(self, pairs: list[tuple[str, Any]], lines: list[int]) -> None:
        super().__init__(pairs)
        self.entries = [_Entry(*pair, line) for pair, line in zip(pairs, lines, strict=True)]
        self.line = lines[0] if lines else None


def read_own(text: str, source: Source) -> MapData:
    key_lines = _key_lines(text)
    top = parse_json(text, source, lambda pairs: _Object(pairs, next(key_lines)))
    if not isinstance(top, _Object):
        raise source.fault("a map in JSON is one object, in { }")
    fields, remark = _known_fields(top, MapData, source)
    if isinstance(listed := fields.get("continents"), _Object):
        continents = [
            ListedContinent(name, _convert(bonus, Bonus, line, source), line)
            for name, bonus, line in listed.entries
        ]
        fields["continents"] = collect_bonuses(continents, source)
    if isinstance(lands := fields.get("territories"), list):
        check_size(len(lands), source)
        fields["territories"] = [_read_record(land, Territory, source) for land in lands]
        source.lines = [land.line for land in lands]
    if isinstance(routes := fields.get("sea_routes"), list):
        fields["sea_routes"] = [_read_record(route, SeaRoute, source) for route in routes]
    return _convert(fields, MapData, None, source, remark)


def _key_lines(text: str) -> Iterator[list[int]]:
    """For each object, in the order in which they close, the line of each of its keys."""
    line, open_objects = 1, list[list[int]]()
    for token in _TOKEN.finditer(text):
        if token[0] == "\n":
            line += 1
        elif token[0] == "{":
            open_objects.append([])
        elif token[0] == "}":
            yield open_objects.pop()
        elif token["key"] is not None:
            open_objects[-1].append(line)


def _known_fields(
    given: _Object, kind: type[msgspec.Struct], source: Source
) -> tuple[dict[str, Any], str]:
    """Return the values by field name, and a remark on the last unknown key, or "" if none."""
    fields, remark = {}, ""
    for typed, value, line in given.entries:
        key = find_choice(typed, kind.__struct_fields__, _OTHER_SPELLINGS)
        if key is None:
            remark = (
                f"the key {typed[:40]!r} is not known{suggestion(typed, kind.__struct_fields__)}"
            )
            source.warn(remark, line)
        elif value is not None:
            if key in fields:
                source.warn(f"{key!r} is given twice; the later one counts", line)
            fields[key] = value
    return fields, remark


def _read_record(given: object, kind: type[msgspec.Struct], source: Source) -> msgspec.Struct:
    if not isinstance(given, _Object):
        raise source.fault(f"expected an object in {{ }}, not {sanitized(json.dumps(given), 40)}")
    fields, remark = _known_fields(given, kind, source)
    if card := find_choice(fields.get("card"), CARD_KINDS):
        fields["card"] = card
    return _convert(fields, kind, given.line, source, remark)


def _convert(value: object, kind: type[T], line: int | None, source: Source, remark: str = "") -> T:
    try:
        return msgspec.convert(value, kind, strict=False)
    except ValueError as error:
        cause = _in_plain_words(str(error), kind)
        raise source.fault(f"{cause}, and {remark}" if remark else cause, line) from None


def _in_plain_words(fault: str, kind: object) -> str:
    """Turn one of msgspec's messages into what the field must be."""
    if missing := re.search(r"missing required field `(\w+)`", fault):
        return f"{_RECORDS[kind]} needs {missing[1]!r}"
    field = re.search(r"at `\$\.(\w+)", fault)
    if field is None:
        return f"a bonus must be a whole number from -{MAX_BONUS} to {MAX_BONUS}"
    return f"{field[1]!r} must be {_EXPECTED.get(field[1], 'text, in quotes')}"


def write_own(data: MapData) -> str:
    """Return `data` as a file for editing, with a line for each territory and sea route."""
    lands, entries = data.territories, []
    names, blanks = [land.name for land in lands], [""] * len(lands)
    made_up = list(zip(fill_shorts(names, blanks), fill_codes(names, blanks), strict=True))
    if made_up == [(land.short, land.code) for land in lands]:
        # Left out, they follow a name that is changed.
        data = replace(data, territories=tuple(replace(land, short="", code="") for land in lands))
    for key, value in msgspec.to_builtins(data).items():
        if key in ("territories", "sea_routes"):
            lines = ",\n".join(f"    {_on_one_line(record)}" for record in value)
            entries.append(f'  "{key}": [\n{lines}\n  ]')
        else:
            entries.insert(0, f'  "{key}": {_on_one_line(value)}')
    return "{\n" + ",\n".join(entries) + "\n}\n"


def _on_one_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ": "))
