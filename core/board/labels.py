"""Short, unique labels for territories whose map gives none."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations, count
from unicodedata import east_asian_width

from whomp.core.board.model import names_by_spelling
from whomp.core.text import folded, unaccented

CODE_WIDTH, SHORT_WIDTH = 3, 7
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def _width(text: str) -> int:
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text)


@lru_cache(maxsize=256)  # a thousand names that start alike ask for the same cuts
def _clip(text: str, width: int) -> str:
    text = text[:width]
    while _width(text) > width:
        text = text[:-1]
    return text


def is_code(text: str) -> bool:
    return text.isalnum() and _width(text) <= CODE_WIDTH


def names_another(code: str, land: int, named: Mapping[str, list[int]]) -> bool:
    """Whether `code` spells the name of a territory other than `land`."""
    return named.get(folded(code), [land]) != [land]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.replace("'", "")) or ["X"]


def _code_ideas(name: str) -> Iterator[str]:
    words = [word[:1].upper()[:1] + word[1:] for word in _words(unaccented(name))]
    letters = "".join(words)
    if len(words) > 2:
        yield words[0][0] + words[1][0] + words[-1][0]
    if len(words) > 1:
        yield words[0][:1] + words[-1][:2]
        yield words[0][:2] + words[-1][:1]
    yield _clip(letters, CODE_WIDTH)
    for second, third in combinations(letters[1:12], 2):
        yield letters[0] + second + third
    for digit in _DIGITS[2:]:
        yield _clip(letters, 2) + digit


def _short_ideas(name: str) -> Iterator[str]:
    words = _words(name)
    if _width(name) <= SHORT_WIDTH:
        yield name
    if len(words) > 1:
        yield _clip(f"{words[0][0]} {words[-1]}", SHORT_WIDTH)
        yield _clip(words[0], SHORT_WIDTH - 3) + " " + _clip(words[-1], 2)
    letters = "".join(words)
    yield _clip(letters, SHORT_WIDTH)
    yield _clip(letters, SHORT_WIDTH - 3) + "." + _clip(letters[:-3:-1], 2)[::-1]
    for number in count(2):
        yield _clip(letters, SHORT_WIDTH - len(str(number))) + str(number)


def _fill(given: Sequence[str], ideas: Sequence[Iterator[str]]) -> list[str]:
    taken = {label.casefold() for label in given}
    labels = []
    for label, stream in zip(given, ideas, strict=True):
        labels.append(label or next(idea for idea in stream if idea.casefold() not in taken))
        taken.add(labels[-1].casefold())
    return labels


def fill_codes(names: Sequence[str], given: Sequence[str]) -> list[str]:
    """Return a unique code for each territory: the one `given`, or else one made up.

    A made-up code is never another territory's name, so that a full name is unambiguous.
    """
    named = names_by_spelling(names)
    spares = (f"{_DIGITS[10 + number // 100]}{number % 100:02}" for number in count())

    def usable_ideas(land: int) -> Iterator[str]:
        for idea in chain(_code_ideas(names[land]), spares):
            if is_code(idea) and not names_another(idea, land, named):
                yield idea

    return _fill(given, [usable_ideas(land) for land in range(len(names))])


def fill_shorts(names: Sequence[str], given: Sequence[str]) -> list[str]:
    clipped = [_clip(short, SHORT_WIDTH) for short in given]
    return _fill(clipped, [_short_ideas(name) for name in names])


def telling_parts(names: Sequence[str]) -> list[str]:
    """Return each name without what is in brackets, and without words that many share."""
    split = [re.sub(r"\(.*", "", name).split() for name in names]
    counts = Counter(word for words in split for word in set(words))
    common = {word for word, times in counts.items() if times >= max(4, len(names) / 4)}
    parts = [" ".join(word for word in words if word not in common) for words in split]
    return [part or name for part, name in zip(parts, names, strict=True)]
