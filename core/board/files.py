"""Reading a map file of any format, and the maps that ship with Whomp."""

import codecs
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from whomp.core.board.build import MapReport, build_board
from whomp.core.board.formats.conquest import read_conquest
from whomp.core.board.formats.domination import read_domination
from whomp.core.board.formats.own import read_own
from whomp.core.board.formats.sections import read_sections
from whomp.core.board.model import Board, MapData
from whomp.core.board.source import Source
from whomp.core.encoding import decode_text, guess_encoding
from whomp.core.errors import UnreadableText
from whomp.core.spelling import read_choice
from whomp.core.text import sanitized, shortened

MAX_MAP_BYTES = 1_000_000
BUILT_IN = ("world", "isles", "narrows", "japan", "caribbean", "europe")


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


def read_map(path: str | Path, *, encoding: str | None = None) -> MapReport:
    """Read a Whomp, Domination or Conquest map. Raises `MapError`.

    The encoding is guessed unless one is given, and the report names it.
    """
    return read_map_as(Path(path), str(path), encoding)


def read_map_as(path: Path, called: str, encoding: str | None = None) -> MapReport:
    source = Source(sanitized(shortened(called), 200))
    try:
        if path.exists() and not path.is_file():
            raise source.fault("not a file")
        with path.open("rb") as stream:
            raw = stream.read(MAX_MAP_BYTES + 1)
    except OSError as error:
        raise source.fault(error.strerror or "it cannot be read") from None
    return parse_map(raw, source.file, path.stem.replace("_", " "), encoding)


def parse_map(raw: bytes, file: str, title: str, encoding: str | None = None) -> MapReport:
    source = Source(file)
    if len(raw) > MAX_MAP_BYTES:
        raise source.fault("larger than 1 MB")
    encoding = encoding or guess_encoding(raw)
    try:
        text = decode_text(raw, encoding)
    except UnreadableText as error:
        raise source.fault(str(error), error.line) from None
    if not text.strip():
        raise source.fault("the file is empty")
    data = _read_any_format(text, source, encoding)
    report = build_board(replace(data, name=data.name or title), source)
    return replace(report, encoding=codecs.lookup(encoding).name)


def _read_any_format(text: str, source: Source, encoding: str) -> MapData:
    if text.lstrip().startswith("{"):
        return read_own(text, source)
    sections = read_sections(text)
    numbered = "countries" in sections or "borders" in sections
    if "territories" in sections or ("map" in sections and not numbered):
        return read_conquest(sections, source)
    if numbered or "files" in sections or "continents" in sections:
        return read_domination(sections, source)
    if '"territories"' in text.lower():  # JSON with something before it, which the fault names
        return read_own(text, source)
    raise source.fault(f"read as {encoding}, this is not a Whomp, Domination or Conquest map")
