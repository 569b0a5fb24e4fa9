"""Making text from outside safe to show."""

import unicodedata

# Controls, direction overrides, surrogates and private use: all can steer a terminal.
_UNSAFE = {"Cc", "Cf", "Cs", "Co"}


def plain(text: str, limit: int) -> str:
    """`text` on one line, without control characters, at most `limit` characters long."""
    spaced = " ".join(text[: limit * 8].split())
    kept = "".join(char for char in spaced if unicodedata.category(char) not in _UNSAFE)
    return unicodedata.normalize("NFC", " ".join(kept.split()))[:limit].strip()


def unaccented(text: str) -> str:
    parts = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", "".join(c for c in parts if not "\u0300" <= c <= "\u036f"))


def folded(text: str) -> str:
    """The form in which names are searched: no case, accents, blanks or punctuation."""
    return "".join(char for char in unaccented(text).casefold() if char.isalnum())


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
