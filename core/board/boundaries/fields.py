"""Which of a GeoJSON file's fields names each area, and which groups them."""

import re
from collections import Counter
from collections.abc import Sequence

from whomp.core.board.source import Source, listed
from whomp.core.spelling import find_choice
from whomp.core.text import folded

Fields = Sequence[dict[str, str]]  # of each feature
_NAME = "name|nom|nombre|nome|naam|namn|navn|nimi|nazwa|nazev|nev|nama|название|名前|名称|이름"
# The likeliest first. Several fields of the first kind that is found are too many to choose from.
_KINDS_OF_NAME = (_NAME, f"({_NAME})en(g|glish)?", "title|label", rf".*({_NAME}|nm).*", ".*")
_NO_NAME = re.compile(r"[\d\W_TZ]+|#[0-9a-fA-F]{3,8}|\w+://.*|[{]?[0-9a-fA-F-]{32,}[}]?|\w+[./]\d+")


def _values(features: Fields) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for fields in features:
        for key, text in fields.items():
            values.setdefault(key, []).append(text)
    return values


def _with_examples(keys: Sequence[str], values: dict[str, list[str]]) -> str:
    return listed([f"{key} ({values[key][0][:30]})" for key in keys], 20)


def _spelled(typed: str, values: dict[str, list[str]], source: Source) -> str:
    key = find_choice(typed, values)
    if key is None:
        known = (
            f"its fields are {_with_examples(list(values), values)}" if values else "it has none"
        )
        raise source.fault(f"there is no field {typed[:40]!r}; {known}")
    return key


def name_field(features: Fields, typed: str | None, source: Source) -> str | None:
    """Return the field that was `typed`, or else the one with the names, or None if none has."""
    values = _values(features)
    if typed:
        return _spelled(typed, values, source)
    distinct = [
        key
        for key, texts in values.items()
        if 2 * len(set(texts)) > len(texts)
        or (re.fullmatch(_NAME, folded(key)) and len(set(texts)) > 3)
    ]
    candidates = [
        key
        for key in distinct
        if re.fullmatch(_NAME, folded(key))
        or (
            2 * len(values[key]) > len(features)
            and 2 * sum(not _NO_NAME.fullmatch(t) for t in values[key]) > len(values[key])
        )
    ]
    for kind in _KINDS_OF_NAME:
        found = [key for key in candidates if re.fullmatch(kind, folded(key))]
        if len({tuple(map(str.casefold, values[key])) for key in found}) > 1:
            choices = _with_examples(
                [*found, *(key for key in candidates if key not in found)], values
            )
            raise source.fault(
                f"several fields may hold the names; choose with --name-field: {choices}"
            )
        if found:
            others = [key for key in candidates if key != found[0]]
            source.notes.append(f"Names are from the field {found[0]}.")
            if others:
                source.notes[-1] += f" --name-field could choose {_with_examples(others, values)}."
            return found[0]
    source.notes.append("No field holds names, so the areas are numbered.")
    if distinct:
        source.notes[-1] += f" --name-field could choose {_with_examples(distinct, values)}."
    return None


def group_field(features: Fields, typed: str | None, source: Source) -> str | None:
    """Return the field that was `typed`, or None. Then those that would do are noted."""
    values = _values(features)
    if typed:
        return _spelled(typed, values, source)
    candidates = [
        key
        for key, texts in values.items()
        if len(texts) == len(features)
        and 1 < len(Counter(texts)) <= len(texts) / 3
        and not _NO_NAME.fullmatch(texts[0])
    ]
    if candidates:
        choices = _with_examples(candidates, values)
        source.notes.append(f"--group-field could take the continents from {choices}.")
    return None
