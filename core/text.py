"""Text for people: making what comes from outside safe to show, and putting figures in words."""

import re
import unicodedata
from collections.abc import Sequence

# Controls, direction overrides, surrogates and private use: all can steer a terminal.
_UNSAFE = {"Cc", "Cf", "Cs", "Co"}
ZERO_WIDTH_JOINER = "\u200d"
JOINERS = "\u200c" + ZERO_WIDTH_JOINER  # Persian, Indic scripts and emoji are spelled with them
# One that starts or ends a word, or follows another, joins nothing.
_NEEDLESS_JOINERS = re.compile(
    rf"(?<![^ {JOINERS}])[{JOINERS}]|(?<![{JOINERS}])[{JOINERS}]+(?![^ ])"
)
DAY = 86_400  # seconds


def sanitized(text: str, limit: int) -> str:
    """`text` on one line, without control characters, at most `limit` characters long."""
    spaced = " ".join(text[: limit * 8].split())
    kept = "".join(c for c in spaced if c in JOINERS or unicodedata.category(c) not in _UNSAFE)
    joined = " ".join(_NEEDLESS_JOINERS.sub("", kept).split())
    return unicodedata.normalize("NFC", joined)[:limit].strip(" " + JOINERS)


def unaccented(text: str) -> str:
    parts = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", "".join(c for c in parts if not "\u0300" <= c <= "\u036f"))


def folded(text: str) -> str:
    """The form in which names are searched: no case, accents, blanks or punctuation."""
    return "".join(char for char in unaccented(text).casefold() if char.isalnum())


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
    return f"{number}{suffix}"


def round_name(number: int) -> str:
    return f"round {number}" if number else "set-up"


def duration(seconds: float) -> str:
    """Return `seconds` in words, in the largest unit that it has two of: "90 minutes"."""
    for unit, length in (("day", DAY), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(max(0, round(seconds)), "second")


def time_left(deadline: float | None, now: float) -> str:
    """Such as ", 2 days left", to follow a game's name; empty if it has no deadline."""
    return f", {duration(deadline - now)} left" if deadline else ""


def joined_by_and(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def shortened(path: str) -> str:
    """A path for a message. One that is too long keeps its end, where the file's name is."""
    return path if len(path) <= 200 else f"...{path[-80:]}"
