"""Styled text as data. Nothing here is ever parsed as markup, so any text is safe in it."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from whomp.core.notation import SEAT_LETTERS


class Adjust(NamedTuple):
    """A click that raises or lowers one of the numbers being chosen."""

    which: int
    step: int


class Span(NamedTuple):
    text: str
    role: str = ""  # one of `Look.roles`, which gives its colours
    click: str | Adjust | None = None  # a text is the key that a click presses


Line = list[Span]
Keys = Sequence[tuple[str, str]]  # a key, and what it does
KEY_NAMES = {"escape": "esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}


def line(*parts: str | Span | Line) -> Line:
    spans: Line = []
    for part in parts:
        if isinstance(part, list):
            spans += part
        elif part:
            spans.append(Span(part) if isinstance(part, str) else part)
    return spans


def dim(text: str) -> Span:
    return Span(text, "dim")


def bold(text: str) -> Span:
    return Span(text, "bold")


def ink_role(colour: int) -> str:
    """For a side's name. `colour` is its seat, or `NEUTRAL`."""
    return f"ink-{colour}"


def chip_role(colour: int) -> str:
    """For text on a side's colour."""
    return f"chip-{colour}"


def seat_chip(seat: int) -> Span:
    return Span(f" {SEAT_LETTERS[seat]} ", chip_role(seat))


def text_of(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def width_of(spans: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def joined(separator: str | Span, items: Iterable[Line]) -> Line:
    spans: Line = []
    for item in items:
        spans += line(separator, item) if spans else item
    return spans


def cell(text: str, width: int) -> str:
    """`text` padded or cut to exactly `width` columns."""
    return text_of(fit([Span(text)], width))


def fit(spans: Line, width: int) -> Line:
    """Padded, or cut with an ellipsis, to exactly `width` columns."""
    room = width - width_of(spans)
    if room >= 0:
        return [*spans, Span(" " * room)] if room else spans
    kept, room = Line(), width - 1
    for span in spans:
        if cell_len(span.text) > room:
            cut = set_cell_size(span.text, room) + "…" if width else ""
            return [*kept, span._replace(text=cut)]
        kept.append(span)
        room -= cell_len(span.text)
    return kept


def spread(left: Line, right: Line, width: int) -> Line:
    """`left` at the left edge and `right` at the right; `left` gives way."""
    return line(fit(left, max(0, width - width_of(right) - 1)), " ", right) if right else left


def beside(left: Sequence[Line], right: Sequence[Line], width: int) -> list[Line]:
    """Two columns, the first `width` wide."""
    pairs = zip_longest(left, right, fillvalue=Line())
    return [fit(first, width) + second for first, second in pairs]


def wrap(spans: Line, width: int, indent: int = 0) -> list[Line]:
    """Broken at blanks; later rows start `indent` columns in."""
    if width_of(spans) <= width:
        return [spans]
    rows: list[Line] = [[]]
    used, longest = 0, max(1, (width - indent) // 2)
    for span in spans:
        for word in re.findall(rf"\S{{1,{longest}}}|\s+", span.text):
            size = cell_len(word)
            if used + size > width and not (word in ".,;:" and used < width):
                if word.isspace():
                    used = width
                    continue
                rows.append(line(" " * indent))
                used = indent
            rows[-1].append(span._replace(text=word))
            used += size
    return rows


def button(key: str, label: str) -> Line:
    name = KEY_NAMES.get(key, key)
    return [Span(name, "key", key), Span(f" {label}" if label else "", "dim", key)]


def buttons(keys: Keys) -> Line:
    """A key with no label shares that of the next."""
    gaps = ["", *("  " if label else " " for _, label in keys)]
    return line(*(line(gap, button(*key)) for gap, key in zip(gaps, keys, strict=False)))


def key_bar(lead: Line, keys: Keys, always: Keys, width: int) -> Line:
    """`lead` and as many of `keys` as fit, with `always` at the right."""
    tail = buttons(always)
    for count in range(len(keys), -1, -1):
        left = joined("  ", filter(None, (lead, buttons(keys[:count]))))
        whole = count in (0, len(keys)) or keys[count - 1][1]  # a pair of keys shares one label
        if whole and width_of(left) + width_of(tail) + 2 <= width:
            break
    return spread(left, tail, width)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
