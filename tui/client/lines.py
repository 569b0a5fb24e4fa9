"""Styled text as data. Nothing here is ever parsed as markup, so any text is safe in it."""

import re
from collections.abc import Iterable, Sequence
from math import ceil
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
    click: str | Adjust | None = None  # a str names the key that a click presses
    speech: str | None = None  # for a screen reader, where the text would not do
    touch: str | None = None  # for a touch screen, where the text names a key


Line = list[Span]
Keys = Sequence[tuple[str, str]]  # a key, and what it does
Wordings = Sequence[Line]  # ways to say one thing, the fullest first
KEY_NAMES = {
    "escape": "esc",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "pageup": "pgup",
    "pagedown": "pgdn",
}
ANY_WIDTH = 10**6
ANY_DIGIT = "1-9"  # in a key bar
NEXT_CELL = Span("", "cell")
_SIGNS_IN_WORDS = {" · ": "; ", ">99%": "over 99%", "<1%": "under 1%"}


def line(*parts: str | Span | Line) -> Line:
    spans: Line = []
    for part in parts:
        if isinstance(part, list):
            spans += part
        elif part:
            spans.append(Span(part) if isinstance(part, str) else part)
    return spans


def cells(*parts: str | Span | Line) -> Line:
    """Return a row of a table. Each part is padded for a terminal; a page aligns them itself."""
    return line(*(line(NEXT_CELL, part) for part in parts))[1:]


def with_keys(text: str) -> Line:
    """Read Whomp's own text, in which "{press e|tap End}" has words for keys and for touch."""
    first, *parts = re.split(r"\{(.*?)\|(.*?)\}", text)
    triples = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    return line(first, *(line(Span(keys, touch=tap), after) for keys, tap, after in triples))


def paragraph(text: str) -> list[Line]:
    return [line(text)] if text else []


def dim(text: str) -> Span:
    return Span(text, "dim")


def bold(text: str) -> Span:
    return Span(text, "bold")


def ink_role(colour: int) -> str:
    """Return the role for text in a side's colour. `colour` is its seat, or `NEUTRAL`."""
    return f"ink-{colour}"


def chip_role(colour: int) -> str:
    """Return the role for text on a background of a side's colour."""
    return f"chip-{colour}"


def seat_chip(seat: int) -> Span:
    return Span(f" {SEAT_LETTERS[seat]} ", chip_role(seat))


def text_of(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def spoken(spans: Iterable[Span]) -> str:
    text = "".join(span.text if span.speech is None else span.speech for span in spans)
    for shown, words in _SIGNS_IN_WORDS.items():
        text = text.replace(shown, words)
    return text


def spoken_as(text: str, speech: str, role: str = "") -> Span:
    return Span(text, role, speech=speech)


def unspoken(span: Span) -> Span:
    return span._replace(speech="")


def width_of(spans: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def joined(separator: str | Span, items: Iterable[Line]) -> Line:
    spans: Line = []
    for item in items:
        spans += line(separator, item) if spans else item
    return spans


def cell(text: str, width: int) -> str:
    """Return `text` padded or cut to exactly `width` columns."""
    return text_of(fit([Span(text)], width))


def column(text: str, width: int) -> str:
    """Return `text` as a `cell` that always ends in a space, to part it from the next."""
    return cell(text, width - 1) + " "


def fit(spans: Line, width: int) -> Line:
    """Return `spans` padded, or cut with an ellipsis, to exactly `width` columns."""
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
    """Put `left` and `right` at the two edges of a row, cutting `left` if both do not fit."""
    return line(fit(left, max(0, width - width_of(right) - 1)), " ", right) if right else left


def centred(spans: Line, width: int) -> Line:
    return fit(line(" " * ((width - width_of(spans)) // 2), spans), width)


def wrap(spans: Line, width: int, indent: int = 0) -> list[Line]:
    """Break `spans` at blanks into rows of `width`. Later rows start `indent` columns in."""
    if width_of(spans) <= width:
        return [spans]
    rows: list[Line] = [[]]
    used = 0
    for word in _words(spans, width - indent):
        size = width_of(word)
        if used + size > width:
            if word[0].text.isspace():
                used = width
                continue
            rows.append(line(" " * indent))
            used = indent
        rows[-1] += word
        used += size
    return rows


def _words(spans: Line, longest: int) -> list[Line]:
    """Split into words and runs of blanks. A word keeps its full stop, even from another span."""
    words: list[Line] = []
    for span in spans:
        for text in re.findall(rf"\S{{1,{max(1, longest // 2)}}}|\s+", span.text):
            joins = words and not text.isspace() and not words[-1][-1].text.isspace()
            if not joins or width_of(words[-1]) + cell_len(text) > longest:
                words.append([])
            words[-1].append(span._replace(text=text))
    return words


def first_fitting(wordings: Wordings, width: int) -> Line:
    """Return the fullest wording that fits, or else the last."""
    return next((spans for spans in wordings if width_of(spans) <= width), wordings[-1])


def listed(items: Sequence[Line], most: int | None = None, word: str = "and") -> Line:
    """Join items as "A, B and C" or, naming only the first `most`, as "A, B and 3 more"."""
    if most is not None and len(items) > most + 1:
        items = [*items[:most], line(f"{len(items) - most} more")]
    return joined(f" {word} ", filter(None, [joined(", ", items[:-1]), *items[-1:]]))


def bar(value: float, full: float, width: int, role: str) -> Line:
    """Draw a progress bar. Any value above 0 is visible, and only `full` or more fills it."""
    filled = width if value >= full else min(width - 1, ceil(value / full * width))
    return line(Span("━" * filled, role), Span("╌" * (width - filled), "frame"))


def rough_percent(chance: float) -> str:
    """Format a forecast, which is never certain, as at most "99%": three columns."""
    return f"{min(chance, 0.99):.0%}"


def percent(chance: float) -> str:
    """Format a chance, with ">99%" and "<1%" so that a doubt is never rounded to a certainty."""
    return ">99%" if chance > 0.995 else "<1%" if chance < 0.005 else f"{chance:.0%}"


def button(key: str, label: str) -> Line:
    name = KEY_NAMES.get(key, key)
    return [Span(name, "key", key), Span(f" {label}" if label else "", "dim", key)]


def buttons(keys: Keys) -> Line:
    """Return a row of clickable keys. A key with no label shares the label of the next."""
    gaps = ["", *("  " if label else " " for _, label in keys)]
    return line(*(line(gap, button(*key)) for gap, key in zip(gaps, keys, strict=False)))


def key_bar(lead: Line, keys: Keys, always: Keys, width: int) -> Line:
    """Return a row of `lead` and as many of `keys` as fit, with `always` at the right."""
    tail = buttons(always)
    for count in range(len(keys), -1, -1):
        left = joined("  ", filter(None, (lead, buttons(keys[:count]))))
        whole = count in (0, len(keys)) or keys[count - 1][1]  # a pair of keys shares one label
        if whole and width_of(left) + width_of(tail) + 2 <= width:
            break
    return spread(left, tail, width)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capitalised(text) + ("" if text.endswith((".", "?", "!")) else ".")
