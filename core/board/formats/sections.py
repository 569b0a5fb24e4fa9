"""What the formats of Domination and Conquest share: [sections] of rows, comments and numbers."""

import re
from typing import NamedTuple

from whomp.core.board.build import check_size
from whomp.core.board.model import Point
from whomp.core.board.source import Source

_HEADER = re.compile(r"\[\s*([^\[\]]*?)\s*\]\s*(?:(?:;|#|//).*)?")
_NUMBER = re.compile(r"[-+]?[0-9]{1,6}(\.[0-9]*)?")
_LONGEST_HEADER = 200


class Row(NamedTuple):
    line: int
    text: str

    @property
    def looks_like_comment(self) -> bool:
        """Whether the row starts like a comment. A name may too, so each format decides."""
        return self.text.startswith((";", "#", "//"))


Sections = dict[str, list[Row]]


def read_sections(text: str) -> Sections:
    """The rows under each header, by its lower-case name. Those before the first are under ""."""
    sections: Sections = {"": []}
    rows = sections[""]
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip().strip("\ufeff\x1a\x00").strip()
        if len(line) < _LONGEST_HEADER and (header := _HEADER.fullmatch(line)):
            rows = sections.setdefault(header[1].lower(), [])
        elif line:
            rows.append(Row(number, re.split(r"[ \t];", line)[0].strip()))
    return sections


def section(sections: Sections, name: str, source: Source) -> list[Row]:
    if name not in sections:
        raise source.fault(f"the [{name}] section is missing")
    return sections[name]


def without_comments(rows: list[Row]) -> list[Row]:
    return [row for row in rows if not row.looks_like_comment]


def note_territory_rows(rows: list[Row], source: Source) -> None:
    check_size(len(rows), source)
    source.lines = [row.line for row in rows]


def setting(sections: Sections, name: str, start: str) -> str:
    """Return what follows the pattern `start` in a row of the section `name`, or ""."""
    rows = sections.get(name, [])
    found = (re.fullmatch(rf"{start}\s*(.+)", row.text, re.IGNORECASE) for row in rows)
    return next((match[1] for match in found if match), "")


def read_title(sections: Sections) -> str:
    return setting(sections, "", r"name\s")


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word.strip()))


def read_number(word: str, what: str, line: int, source: Source) -> float:
    if not is_number(word):
        raise source.fault(f"{what} must be a number, not {word.strip()[:30]!r}", line)
    return float(word)


def read_whole_number(word: str, what: str, line: int, source: Source) -> int:
    number = read_number(word, what, line, source)
    if not number.is_integer():
        raise source.fault(f"{what} must be a whole number, not {number:g}", line)
    return int(number)


def read_centre(x: str, y: str, line: int, source: Source) -> Point:
    return read_number(x, "x", line, source), read_number(y, "y", line, source)
