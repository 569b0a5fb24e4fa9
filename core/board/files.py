"""Reading a map file of any format, and the maps that ship with Whomp."""

import codecs
import json
import re
from functools import cache
from pathlib import Path

import msgspec

from whomp.core.board.build import MapReport, Source, build_board
from whomp.core.board.community import read_community_map
from whomp.core.board.model import Board, MapData
from whomp.core.errors import MapError, unknown
from whomp.core.text import plain

MAX_MAP_BYTES = 1_000_000
BUILT_IN = ("world", "isles")


@cache
def built_in_board(name: str = "world") -> Board:
    if name not in BUILT_IN:
        raise unknown("map", name, BUILT_IN)
    return read_map(Path(__file__).parent / "maps" / f"{name}.json").board


def read_map(path: str | Path) -> MapReport:
    """Read a Whomp, Domination or Conquest map. Raises `MapError`."""
    return read_map_as(Path(path), str(path))


def read_map_as(path: Path, called: str) -> MapReport:
    file = plain(called, 200)
    try:
        if path.exists() and not path.is_file():
            raise MapError(f"{file}: not a file")
        with path.open("rb") as stream:
            raw = stream.read(MAX_MAP_BYTES + 1)
    except OSError as error:
        raise MapError(f"{file}: {error.strerror}") from None
    return parse_map(raw, file, path.stem.replace("_", " "))


def parse_map(raw: bytes, file: str, title: str) -> MapReport:
    if len(raw) > MAX_MAP_BYTES:
        raise MapError(f"{file}: larger than 1 MB")
    text = _decode(raw)
    if not text.strip():
        raise MapError(f"{file}: the file is empty")
    reader = _read_own if text.lstrip().startswith("{") else read_community_map
    return build_board(*reader(text, file, title))


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", "replace")
    even, odd = raw[0:400:2].count(0), raw[1:400:2].count(0)
    if max(even, odd) * 4 > len(raw[:400]):  # UTF-16 with no mark: half its bytes are zero
        return raw.decode("utf-16-le" if odd > even else "utf-16-be", "replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def _read_own(text: str, file: str, title: str) -> tuple[MapData, Source]:
    try:
        data = msgspec.convert(json.loads(text), MapData, strict=False)
    except json.JSONDecodeError as error:
        raise Source(file).fault(f"not valid JSON: {error.msg}", error.lineno) from None
    except (ValueError, RecursionError) as error:
        raise Source(file).fault(plain(str(error), 200)) from None
    # Each territory has exactly one "continent" key, which serves to find its line.
    rows = enumerate(text.split("\n"), 1)
    lines = [number for number, row in rows for _ in re.findall(r'"continent"\s*:', row)]
    return msgspec.structs.replace(data, name=data.name or title), Source(file, lines)
