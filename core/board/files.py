"""Reading a map file of any format, and the maps that ship with Whomp."""

import codecs
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from whomp.core.board.build import MapReport, build_board
from whomp.core.board.bundle import Bundle, bundle_of, open_bundle, stem_of
from whomp.core.board.formats.conquest import read_conquest
from whomp.core.board.formats.domination import read_domination
from whomp.core.board.formats.own import read_own
from whomp.core.board.formats.sections import read_sections, setting
from whomp.core.board.model import Board, MapData
from whomp.core.board.pictures import with_shapes
from whomp.core.board.source import Source
from whomp.core.encoding import decode_text, guess_encoding
from whomp.core.errors import UnreadableText
from whomp.core.spelling import read_choice
from whomp.core.text import sanitized, shortened

MAX_MAP_BYTES = 1_000_000
BUILT_IN = ("world", "isles", "narrows", "japan", "caribbean", "europe")
_GEOJSON = re.compile(
    r'"type"\s*:\s*"((Feature|Geometry)(Collection)?|(Multi)?(Polygon|Point|LineString)|Topology)"'
    r'|"coordinates"\s*:\s*\[\s*\[',
    re.IGNORECASE,
)


class Reading(NamedTuple):
    """What a file cannot say of itself. Each is guessed unless it is given."""

    encoding: str | None = None
    name_field: str | None = None
    group_field: str | None = None


ALL_GUESSED = Reading()


def builtin_maps() -> list[str]:
    """The names of the maps that ship with Whomp."""
    return list(BUILT_IN)


def builtin_map(name: str = "world") -> Board:
    """Return the board called `name`. Raises `SetupError` unless it is in `builtin_maps()`."""
    return _read_built_in(read_choice("map", name, BUILT_IN))


def built_in_name(board: Board) -> str | None:
    """Return the name of the built-in map that `board` is, or None for any other."""
    return next((name for name in BUILT_IN if builtin_map(name).data == board.data), None)


@cache
def _read_built_in(name: str) -> Board:
    return read_map(Path(__file__).parent / "maps" / f"{name}.json", encoding="utf-8").board


def read_map(
    path: str | Path,
    *,
    encoding: str | None = None,
    name_field: str | None = None,
    group_field: str | None = None,
) -> MapReport:
    """Read a map or GeoJSON boundaries from a file, a folder or a zip. Raises `MapError`.

    The encoding is guessed unless one is given, and the report names it.
    """
    source = source_called(str(path))
    reading = Reading(encoding, name_field, group_field)
    return read_bundle(open_bundle(Path(path), source), source, reading)


def source_called(path: str) -> Source:
    return Source(sanitized(shortened(path), 200))


def parse_map(raw: bytes, name: str, reading: Reading = ALL_GUESSED) -> MapReport:
    """Read a map from the content of one file, which may be a zip. Raises `MapError`."""
    source = source_called(name)
    return read_bundle(bundle_of(name, raw, source), source, reading)


def read_bundle(bundle: Bundle, source: Source, reading: Reading = ALL_GUESSED) -> MapReport:
    sample = bundle.raw
    if len(sample) > MAX_MAP_BYTES:
        start = sample[:MAX_MAP_BYTES].replace(b"\0", b"").decode("latin-1")
        if not _GEOJSON.search(start):
            raise source.fault("larger than 1 MB")
        # A guess costs time for each byte, and numbers tell nothing.
        sample = re.sub(rb"\[[-0-9.,eE+\[\]\s]{200,}", b"[", sample)
    encoding = reading.encoding or guess_encoding(sample)
    try:
        text = decode_text(bundle.raw, encoding)
    except UnreadableText as error:
        raise source.fault(str(error), error.line) from None
    if not text.strip():
        raise source.fault("the file is empty")
    data = _read_any_format(text, bundle, source, reading._replace(encoding=encoding))
    title = data.name or stem_of(bundle.name).replace("_", " ")
    report = build_board(replace(data, name=title), source)
    return replace(report, encoding=codecs.lookup(encoding).name)


def _read_any_format(text: str, bundle: Bundle, source: Source, reading: Reading) -> MapData:
    if _GEOJSON.search(text, endpos=MAX_MAP_BYTES):
        from whomp.core.board.boundaries.making import map_of_boundaries  # brings in shapely

        return map_of_boundaries(text, reading.name_field, reading.group_field, source)
    if reading.name_field or reading.group_field:
        raise source.fault("this is not GeoJSON, so it has no fields for names or groups")
    if text.lstrip().startswith("{"):
        return read_own(text, source)
    sections = read_sections(text)
    numbered = "countries" in sections or "borders" in sections
    if "territories" in sections or ("map" in sections and not numbered):
        named = setting(sections, "map", r"image\s*=")
        return with_shapes(read_conquest(sections, source), None, named, bundle, source)
    if numbered or "files" in sections or "continents" in sections:
        named = setting(sections, "files", r"map\s")
        return with_shapes(*read_domination(sections, source), named, bundle, source)
    if '"territories"' in text.lower():  # JSON with something before it, which the fault names
        return read_own(text, source)
    raise source.fault(
        f"read as {reading.encoding}, this is not a Whomp, Domination or Conquest map, or GeoJSON"
    )
