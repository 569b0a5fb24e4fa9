"""Which of a GeoJSON file's fields names each area, and which groups them."""

import re
from collections.abc import Sequence

from whomp.core.board.source import Source, listed
from whomp.core.spelling import find_choice
from whomp.core.text import folded

_NAME = "name|nom|nombre|nome|naam|namn|navn|nimi|nazwa|nazev|nev|nama|название|名前|名称|이름"
# The likeliest first. Several fields of the first kind that is found are too many to choose from.
_KINDS_OF_NAME = (_NAME, f"({_NAME})en(g|glish)?", "title|label", rf".*({_NAME}|nm).*", ".*")
_NO_NAME = re.compile(r"[\d\W_TZ]+|#[0-9a-fA-F]{3,8}|\w+://.*|[{]?[0-9a-fA-F-]{32,}[}]?|\w+[./]\d+")


class FieldChooser:
    """Chooses among the fields of all the features, and notes what else could be chosen."""

    def __init__(self, features: Sequence[dict[str, str]], source: Source) -> None:
        self._count, self._source = len(features), source
        self._values: dict[str, list[str]] = {}
        for fields in features:
            for key, text in fields.items():
                self._values.setdefault(key, []).append(text)

    def find(self, typed: str) -> str:
        key = find_choice(typed, self._values)
        if key is None:
            examples = self._with_examples(list(self._values))
            known = f"its fields are {examples}" if examples else "it has none"
            raise self._source.fault(f"there is no field {typed[:40]!r}; {known}")
        return key

    def guess_names(self) -> str | None:
        """Return the field with the names, or None if there is none."""
        varied = list(filter(self._is_varied, self._values))
        candidates = list(filter(self._may_hold_names, varied))
        for kind in _KINDS_OF_NAME:
            found = [key for key in candidates if re.fullmatch(kind, folded(key))]
            if len({tuple(map(str.casefold, self._values[key])) for key in found}) > 1:
                choices = self._with_examples(list(dict.fromkeys(found + candidates)))
                raise self._source.fault(
                    f"several fields may hold the names; choose with --name-field: {choices}"
                )
            if found:
                candidates.remove(found[0])
                self._note_names(f"Names are from the field {found[0]}.", candidates)
                return found[0]
        self._note_names("No field holds names, so the areas are numbered.", varied)
        return None

    def suggest_groups(self) -> None:
        if choices := self._with_examples(list(filter(self._may_hold_groups, self._values))):
            self._source.notes.append(f"--group-field could take the continents from {choices}.")

    def _is_varied(self, key: str) -> bool:
        texts = self._values[key]
        return 2 * len(set(texts)) > len(texts) or (_is_called_name(key) and len(set(texts)) > 3)

    def _may_hold_names(self, key: str) -> bool:
        texts = self._values[key]
        words = sum(not _NO_NAME.fullmatch(text) for text in texts)
        return _is_called_name(key) or (2 * len(texts) > self._count and 2 * words > len(texts))

    def _may_hold_groups(self, key: str) -> bool:
        texts = self._values[key]
        has_few_kinds = 1 < len(set(texts)) <= len(texts) / 3
        return len(texts) == self._count and has_few_kinds and not _NO_NAME.fullmatch(texts[0])

    def _note_names(self, decision: str, others: Sequence[str]) -> None:
        choices = f" --name-field could choose {self._with_examples(others)}." if others else ""
        self._source.notes.append(decision + choices)

    def _with_examples(self, keys: Sequence[str]) -> str:
        return listed([f"{key} ({self._values[key][0][:30]})" for key in keys], 20)


def _is_called_name(key: str) -> bool:
    return re.fullmatch(_NAME, folded(key)) is not None
