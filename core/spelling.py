"""Matching a word that someone typed to the one that they meant."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from whomp.core.errors import unknown
from whomp.core.text import folded


def find_choice(
    given: object, choices: Iterable[str], aliases: Mapping[str, str] | None = None
) -> str | None:
    """The choice that `given` spells, whatever its case, blanks and punctuation; else None.

    `aliases` maps other words to choices. The closest spelling wins, and a tie matches nothing.
    """
    words = {choice: choice for choice in choices}
    words |= {alias: choice for alias, choice in (aliases or {}).items() if choice in words}
    for form in (str, str.casefold, folded):
        wanted = form(str(given))
        found = {choice for word, choice in words.items() if wanted and form(word) == wanted}
        if found:
            return found.pop() if len(found) == 1 else None
    return None


def read_choice(
    kind: str, given: object, choices: Iterable[str], aliases: Mapping[str, str] | None = None
) -> str:
    """As `find_choice`, but raises a `SetupError` that lists the choices."""
    choices = list(choices)
    choice = find_choice(given, choices, aliases)
    if choice is None:
        raise unknown(kind, str(given), choices)
    return choice


def suggestion(text: str, names: Iterable[str]) -> str:
    """The end of a message, such as "; did you mean Peru?", or nothing if no name is close."""
    by_case = {name.casefold(): name for name in names}
    close = get_close_matches(text[:60].casefold(), by_case, n=1, cutoff=0.5)
    return f"; did you mean {by_case[close[0]]}?" if close else ""
