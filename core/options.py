"""House rules: how a game declares them, and how `KEY=VALUE` text is checked."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from whomp.core.errors import SetupError
from whomp.core.spelling import find_choice, read_choice

PRESETS = ("written", "balanced", "campaign")
MAX_NUMBER = 9999
SWITCH_WORDS = {"yes": "on", "true": "on", "1": "on", "no": "off", "false": "off", "0": "off"}


class HouseRule(Struct, frozen=True):
    """A rule that takes one of `words` or, if `numeric`, a number. The first word is default."""

    key: str
    words: tuple[str, ...]
    numeric: bool = False

    def accept(self, given: object) -> str:
        """The rule's own spelling of a word, a number or a bool. Raises `SetupError`."""
        if word := find_choice(given, self.words, SWITCH_WORDS):
            return word
        value = str(given).strip()
        digits = value.isascii() and value.isdigit() and len(value) < 9
        if self.numeric and digits and 1 <= int(value) <= MAX_NUMBER:
            return str(int(value))
        choices = [*self.words, *([f"a number from 1 to {MAX_NUMBER}"] if self.numeric else [])]
        raise SetupError(f"rule {self.key} cannot be {value[:40]!r}; use {' or '.join(choices)}")


def switch(key: str) -> HouseRule:
    return HouseRule(key, ("off", "on"))


def number(key: str) -> HouseRule:
    return HouseRule(key, ("none",), numeric=True)


ROUND_LIMIT = number("round-limit")
DEAL = HouseRule("deal", ("random", "fair"))


def split_rules(pairs: Iterable[str]) -> dict[str, str]:
    """`["hold=on"]` as `{"hold": "on"}`."""
    rules = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise SetupError(f"write a rule as KEY=VALUE, not {pair[:60]!r}")
        rules[key.strip().lower()] = value
    return rules


def resolve_rules(house_rules: Sequence[HouseRule], given: Mapping[str, object]) -> dict[str, str]:
    """Every rule's value: the one given, checked, or else its default."""
    known = {rule.key: rule for rule in house_rules}
    values = {read_choice("rule", key, known): value for key, value in given.items()}
    return {key: rule.accept(values.get(key, rule.words[0])) for key, rule in known.items()}


def valid_values(rules: Sequence[HouseRule], remembered: Mapping[str, str]) -> dict[str, str]:
    """Every rule's value: as remembered where that is one of its words, else its default."""
    return {
        rule.key: remembered[rule.key] if remembered.get(rule.key) in rule.words else rule.words[0]
        for rule in rules
    }


def without_asking(rules: Sequence[HouseRule], orders: Mapping[str, str]) -> dict[str, str]:
    """Return `orders` for an absent player: each `ask` becomes its rule's other word."""
    usual = {rule.key: next(word for word in rule.words if word != "ask") for rule in rules}
    return usual | {key: value for key, value in orders.items() if value != "ask"}


def number_or(value: str, otherwise: int) -> int:
    return int(value) if value.isdigit() else otherwise
