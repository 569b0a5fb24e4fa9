"""Which names could be taken for each other."""

import re
import unicodedata
from functools import lru_cache

from whomp.core.text import folded

_BLANK_LETTERS = dict.fromkeys(map(ord, "\u115f\u1160"))  # Hangul's fillers
UNNAMED_GUEST = "Guest"


def is_unnamed(name: str) -> bool:
    """Return whether `name` is the placeholder of a browser's visitor, such as "Guest 2"."""
    return re.fullmatch(rf"{UNNAMED_GUEST}( \d+)?", name) is not None


@lru_cache(maxsize=4096)
def _homoglyphs(text: str) -> list[str]:
    from confusable_homoglyphs.confusables import is_confusable  # its tables are slow to load

    found = len(text) == 1 and is_confusable(text, greedy=True)
    return [glyph["c"] for glyph in found[0]["homoglyphs"]] if found else []


def _prototype(character: str) -> str:
    """The usual one of the characters that look alike, as Unicode's table of confusables has it.

    The library lists each character with its prototype, and each prototype with all of its own.
    """
    others = _homoglyphs(character)
    if len(others) != 1:
        return character
    is_a_pair = len(_homoglyphs(others[0])) == 1
    return min(character, others[0]) if is_a_pair else others[0]


def _skeleton(text: str) -> str:
    return "".join(map(_prototype, unicodedata.normalize("NFKD", text))).translate(_BLANK_LETTERS)


def name_keys(name: str) -> set[str]:
    """Return the keys by which names are compared: two names are alike if they share one.

    "Ian" has two, since it looks like "lan" and reads as "ian".
    """
    skeletons = (_skeleton(_skeleton(form).casefold()) for form in (name, name.casefold()))
    return {folded(skeleton) or skeleton for skeleton in skeletons}
