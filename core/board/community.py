"""The map formats of Domination and Conquest."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from whomp.core.board.build import Source, check_size
from whomp.core.board.model import MapData, Point, Territory

Rows = list[tuple[int, str]]  # line number, text
_HEADER = re.compile(r"\[\s*([^\[\]]*?)\s*\]\s*(?:(?:;|#|//).*)?")
_NUMBER = re.compile(r"[-+]?[0-9]{1,6}(\.[0-9]*)?")
_COMMENTS = (";", "#", "//")


def read_community_map(text: str, file: str, title: str) -> tuple[MapData, Source]:
    source = Source(file)
    sections = _sections(text)
    if "territories" in sections or (
        "map" in sections and not {"countries", "borders"} & {*sections}
    ):
        needed, reader = ["continents", "territories"], _conquest
    elif {"countries", "borders", "files", "continents"} & {*sections}:
        needed, reader = ["continents", "countries", "borders"], _domination
    else:
        raise source.fault("this is not a Whomp, Domination or Conquest map")
    for section in needed:
        if section not in sections:
            raise source.fault(f"the [{section}] section is missing")
    check_size(len(sections[needed[1]]), source)
    continents, territories = reader(sections, source)
    for _, line in sections[""]:
        key, *value = line.split(None, 1)
        if key.lower() == "name" and value:
            title = value[0]
    lines = [number for number, _ in sections[needed[1]]]
    return MapData(continents, tuple(territories), title), Source(file, lines)


def _sections(text: str) -> dict[str, Rows]:
    sections: dict[str, Rows] = {"": []}
    rows = sections[""]
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        line = raw.strip().strip("\ufeff\x1a\x00").strip()
        if not line or line.startswith(_COMMENTS):
            continue
        if len(line) < 200 and (header := _HEADER.fullmatch(line)):
            rows = sections.setdefault(header[1].lower(), [])
        else:
            rows.append((number, re.split(r"\s;", line)[0].strip()))
    return sections


def _number(word: str, what: str, line: int, source: Source) -> float:
    if not _NUMBER.fullmatch(word.strip()):
        raise source.fault(f"{what} must be a number, not {word.strip()[:30]!r}", line)
    return float(word)


def _centre(x: str, y: str, line: int, source: Source) -> Point:
    return _number(x, "x", line, source), _number(y, "y", line, source)


def _add_continent(
    bonuses: dict[str, int], name: str, word: str, line: int, source: Source
) -> None:
    bonus = int(_number(word, "a continent's bonus", line, source))
    if not 0 <= bonus <= 9999:
        raise source.fault(f"a continent's bonus must be from 0 to 9999, not {bonus}", line)
    bonuses[name] = bonus


def _fields(rows: Rows, least: int, shape: str, source: Source) -> Iterator[tuple[int, list[str]]]:
    for line, text in rows:
        fields = text.split()
        if len(fields) < least:
            raise source.fault(f"expected {shape}", line)
        yield line, fields


def _domination(
    sections: dict[str, Rows], source: Source
) -> tuple[dict[str, int], list[Territory]]:
    bonuses: dict[str, int] = {}
    numbered: list[str] = []
    taken = set()
    for line, fields in _fields(sections["continents"], 2, "a name and a bonus", source):
        name = fields[0].replace("_", " ")
        if name.casefold() in taken:  # continents go by number here, so names may repeat
            name = f"{name} {len(numbered) + 1}"
        taken.add(name.casefold())
        numbered.append(name)
        _add_continent(bonuses, name, fields[1], line, source)

    lands: dict[int, Territory] = {}
    shape = "a number, a name, a continent number, x and y"
    for line, fields in _fields(sections["countries"], 5, shape, source):
        key = int(_number(fields[0], "a country's id", line, source))
        continent = int(_number(fields[2], "a country's continent", line, source))
        if key in lands:
            raise source.fault(f"there are two countries numbered {key}", line)
        if not 1 <= continent <= len(numbered):
            raise source.fault(f"there is no continent number {continent}", line)
        centre = _centre(fields[3], fields[4], line, source)
        lands[key] = Territory(
            fields[1].replace("_", " "), numbered[continent - 1], (), centre=centre
        )

    borders: dict[int, list[str]] = {key: [] for key in lands}
    for line, fields in _fields(sections["borders"], 1, "country numbers", source):
        keys = [int(_number(word, "a neighbour", line, source)) for word in dict.fromkeys(fields)]
        for key in keys:
            if key not in lands:
                raise source.fault(f"there is no country number {key}", line)
        borders[keys[0]] += [lands[key].name for key in keys[1:]]
    return bonuses, [replace(land, borders=tuple(borders[key])) for key, land in lands.items()]


def _conquest(sections: dict[str, Rows], source: Source) -> tuple[dict[str, int], list[Territory]]:
    bonuses: dict[str, int] = {}
    for line, text in sections["continents"]:
        name, equals, bonus = text.rpartition("=")
        if not equals:
            raise source.fault("expected a continent as Name=bonus", line)
        _add_continent(bonuses, name.strip(), bonus, line, source)
    lands = []
    for line, text in sections["territories"]:
        fields = [field.strip() for field in text.split(",")]
        if len(fields) < 4:
            raise source.fault("expected name,x,y,continent,neighbour,...", line)
        centre = _centre(fields[1], fields[2], line, source)
        lands.append(
            Territory(fields[0], fields[3], tuple(filter(None, fields[4:])), centre=centre)
        )
    return bonuses, lands
