"""`Line`s as HTML. htpy escapes all text, so no name or chat can become markup."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

import htpy as h
from htpy import Node
from markupsafe import Markup

from whomp.tui.client.lines import NEXT_CELL, Line, Span, capitalised, text_of

_BAR_SIGNS = "━", "╌"
_BADGES = "chip-", "chosen", "alarm", "cursor", "miss", "tag", "selected"
_GAP = "\N{EN SPACE} "  # for two or more blanks, which HTML would show as one


def html(node: Node) -> Markup:
    return Markup(str(h.fragment[node]) if node else "")


def unseen(text: str) -> Node:
    """Return text for screen readers alone."""
    return h.span(".unseen")[text] if text else None


@lru_cache(maxsize=8192)
def _span(span: Span) -> Markup:
    text, role = re.sub("  +", _GAP, span.text), span.role
    if not text.strip():
        return html([text, unseen(span.speech or "")])
    if text[0] in _BAR_SIGNS and text == text[0] * len(text):
        return html(h.span(class_=["bar", role], style=f"--cells:{len(text)}"))
    if role.startswith(_BADGES):  # the style pads those
        text = text.strip()
    shown: Node = text
    if span.touch is not None:
        shown = [h.span(".by-key")[text], h.span(".by-touch")[span.touch]]
    if span.speech is not None:
        return html([h.span(class_=role, aria_hidden="true")[shown], unseen(span.speech)])
    return html(h.span(class_=role)[shown] if role else shown)


def _button(key: str, spans: Line) -> Node:
    """The name of its key shows only where there is a keyboard, unless that is all it says."""
    first, *rest = spans
    if first.role == "key" and rest and not first.text.isdigit():
        return h.button(data_key=key)[capitalised(text_of(rest).strip()), h.kbd[first.text]]
    is_only_a_sign = first.role == "key" and not rest
    button = h.button(data_key=key, aria_label=key if is_only_a_sign else None)
    return button[list(map(_span, spans))]


def inline(spans: Iterable[Span]) -> Markup:
    pieces: list[Markup] = []
    for click, alike in groupby(spans, key=lambda span: span.click):
        run = list(alike)
        pieces += [html(_button(click, run))] if isinstance(click, str) else map(_span, run)
    return Markup("".join(pieces))


def _unpadded(spans: Line) -> Line:
    """Return the spans without the blanks that a terminal indents or aligns them by."""
    spans = list(spans)
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while spans and not (spans[end].text.strip() or spans[end].speech):
            del spans[end]
        if spans:
            spans[end] = spans[end]._replace(text=strip(spans[end].text))
    return spans


@lru_cache(maxsize=4096)
def _phrase(spans: tuple[Span, ...]) -> Markup:
    return html(h.span(".phrase")[inline(spans)])


def phrases(spans: Line) -> Markup:
    """Return a line that is broken only at its gaps, as far as may be."""
    runs = groupby(spans, key=lambda span: span.text.isspace() and len(span.text) > 1)
    return Markup(" ".join(_phrase(tuple(run)) for is_gap, run in runs if not is_gap))


def _cells(row: Line) -> list[Line]:
    found: list[Line] = [[]]
    for span in row:
        if span == NEXT_CELL:
            found.append([])
        else:
            found[-1].append(span)
    return found


def paragraphs(lines: Iterable[Line], first: int | None = None) -> Iterator[Node]:
    """Yield a paragraph for each line, or a table for each run of rows. `first` is scrolled to."""
    for is_table, run in groupby(enumerate(lines), key=lambda each: NEXT_CELL in each[1]):
        if is_table:
            rows = (h.tr[(h.td[inline(_unpadded(cell))] for cell in _cells(row))] for _, row in run)
            yield h.table[list(rows)]
        else:
            yield [h.p(data_first=at == first)[inline(_unpadded(said))] for at, said in run]
