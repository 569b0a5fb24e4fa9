"""Which names could be taken for each other."""

import re
import unicodedata
from functools import lru_cache

from whomp.core.text import unaccented

_BLANK_LETTERS = dict.fromkeys(map(ord, "\u115f\u1160"))  # Hangul's fillers
_LEFT_TO_RIGHT = "\u200e"  # the library puts this mark on both sides of a right-to-left letter
UNNAMED_GUEST = "Guest"
NO_NAME = "Former member"  # stands for an account that has been deleted


def is_unnamed(name: str) -> bool:
    """Return whether `name` is the placeholder of a browser's visitor, such as "Guest 2"."""
    return re.fullmatch(rf"{UNNAMED_GUEST}( \d+)?", name) is not None


@lru_cache(maxsize=4096)
def _homoglyphs(text: str) -> list[str]:
    from confusable_homoglyphs.confusables import confusables_data  # its tables are slow to load

    marked = f"{_LEFT_TO_RIGHT}{text}{_LEFT_TO_RIGHT}"
    found = confusables_data.get(text) or confusables_data.get(marked, [])
    return [glyph["c"].strip(_LEFT_TO_RIGHT) for glyph in found] if len(text) == 1 else []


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


def _letters(text: str) -> str:
    """Drop blanks, punctuation and accents. The vowel signs of scripts such as Hindi's stay."""

    def is_vowel_sign(character: str) -> bool:
        is_selector = "VARIATION" in unicodedata.name(character, "") or character == "\u034f"
        is_mark = unicodedata.category(character) in ("Mc", "Mn")
        return is_mark and not (unicodedata.combining(character) or is_selector)

    plain = unaccented(text).casefold()
    return "".join(each for each in plain if each.isalnum() or is_vowel_sign(each))


def name_keys(name: str) -> set[str]:
    """Return the keys by which names are compared: two names are alike if they share one.

    "Ian" has two, since it looks like "lan" and reads as "ian".
    """
    skeletons = (_skeleton(_skeleton(form).casefold()) for form in (name, name.casefold()))
    return {_letters(skeleton) or skeleton for skeleton in skeletons}
