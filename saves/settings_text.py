"""Reading settings that a person has edited: whatever makes sense counts, and the rest is named."""

import json
from collections.abc import Mapping
from typing import NamedTuple, get_args, get_type_hints

import msgspec

from whomp.core.encoding import decode_text, guess_encoding
from whomp.core.errors import SetupError, UnreadableText
from whomp.core.options import SWITCH_WORDS
from whomp.core.registry import GAMES
from whomp.core.spelling import find_choice, suggestion
from whomp.saves.settings import Settings

_OTHER_SPELLINGS = {
    "colors": "colours",
    "color-blind": "colour-blind",
    "truecolour": "truecolor",
    "standing orders": "orders",
}


class Document(NamedTuple):
    """A settings file's keys and values, as they were typed."""

    fields: dict[str, object]
    damage: str = ""  # why the file is not a JSON object, if it is not


def read_document(raw: bytes) -> Document:
    try:
        value = json.loads(decode_text(raw, guess_encoding(raw)).rstrip() or "{}")
    except json.JSONDecodeError as error:
        return Document({}, f"line {error.lineno} is broken ({error.msg}), so none of it is used")
    except (UnreadableText, ValueError, RecursionError):
        return Document({}, "it cannot be read as JSON")
    return Document(value) if isinstance(value, dict) else Document({}, "it must start with {")


def setting_named(typed: str) -> str | None:
    return find_choice(typed, Settings.__struct_fields__, _OTHER_SPELLINGS)


def understand(document: Document) -> tuple[Settings, list[str]]:
    """The settings that the document gives, and what is wrong with it."""
    values: dict[str, object] = {}
    faults = [document.damage] if document.damage else []
    for typed, value in document.fields.items():
        key = setting_named(typed)
        if key is None:
            hint = suggestion(typed, Settings.__struct_fields__)
            faults.append(f"there is no setting {typed[:30]!r}{hint}")
        elif key == "orders" and isinstance(value, dict):
            values[key], more = _understand_orders(value)
            faults += more
        elif value is not None:
            try:
                values[key] = _understand_value(key, value)
            except SetupError as error:
                faults.append(str(error))
    return msgspec.convert(values, Settings), faults


def _understand_value(key: str, value: object) -> object:
    kind = get_type_hints(Settings)[key]
    if key == "orders":
        raise SetupError('orders must be like {"defend": "all"}')
    if kind is str:
        if type(value) not in (str, int) or len(str(value)) > 200:
            raise SetupError(f"{key} must be a short text")
        return str(value).encode("utf-8", "replace").decode()
    words = ("on", "off") if kind is bool else get_args(kind)
    word = find_choice(value, words, _OTHER_SPELLINGS | SWITCH_WORDS)
    if word is None:
        raise SetupError(f"{key} cannot be {str(value)[:30]!r}; use {' or '.join(words)}")
    return word == "on" if kind is bool else word


def _understand_orders(typed_orders: Mapping[str, object]) -> tuple[dict[str, str], list[str]]:
    """The standing orders, of any game, that make sense; and what is wrong with the others."""
    rules = {rule.key: rule for game in GAMES.values() for rule in game.standing_orders}
    orders, faults = {}, []
    for typed, value in typed_orders.items():
        if (key := find_choice(typed, rules)) is None:
            faults.append(f"there is no standing order {typed[:30]!r}{suggestion(typed, rules)}")
        elif word := find_choice(value, rules[key].words):
            orders[key] = word
        else:
            choices = " or ".join(rules[key].words)
            faults.append(f"{key} cannot be {str(value)[:30]!r}; use {choices}")
    return orders, faults
