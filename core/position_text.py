"""A position as one line: the game's name, then KEY=VALUE fields. Each game adds its own."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from whomp.core.errors import NotationError
from whomp.core.notation import read_number
from whomp.core.spelling import find_choice

MAX_LENGTH = 100_000
T = TypeVar("T")


def write_line(game: str, fields: Mapping[str, object]) -> str:
    """Join the game's name and `fields` into one line, leaving out those empty or zero."""
    return " ".join([game, *(f"{key}={value}" for key, value in fields.items() if value)])


def write_list(items: Iterable[object], separator: str = ",") -> str:
    return separator.join(map(str, items))


def split_list(text: str, separator: str = ",") -> list[str]:
    return [item for item in text.split(separator) if item]


def split_into(text: str, count: int, example: str, separator: str = ":") -> list[str]:
    """Split `text` into exactly `count` parts, or raise a `NotationError` that shows `example`."""
    parts = text.split(separator)
    if len(parts) != count:
        raise NotationError(f"{text[:30]!r} should be like {example}")
    return parts


class Fields:
    """The fields of one line, which are read one by one. Raises `NotationError`."""

    def __init__(self, text: str, game: str) -> None:
        if not isinstance(text, str) or len(text) > MAX_LENGTH:
            raise NotationError(f"a position is a text of at most {MAX_LENGTH:,} characters")
        name, *pairs = text.removeprefix("\ufeff").split() or [""]
        if name.casefold() != game:
            raise NotationError(f"a position of this game starts with {game}, not {name[:30]!r}")
        self._unread: dict[str, str] = {}
        for pair in pairs:
            key, value = split_into(pair, 2, "round=3", "=")
            if key.casefold() in self._unread:
                raise NotationError(f"the position gives {key[:30]!r} twice")
            self._unread[key.casefold()] = value

    def __contains__(self, key: str) -> bool:
        return key in self._unread

    def read(self, key: str, parse: Callable[[str], T], default: T | None = None) -> T:
        """The field's value. With no `default`, the field must be there."""
        if key not in self._unread:
            if default is None:
                raise NotationError(f"the position has no {key}=")
            return default
        try:
            return parse(self._unread.pop(key))
        except NotationError as error:
            raise NotationError(f"in the position's {key}=, {error}") from None

    def number(self, key: str) -> int:
        return self.read(key, read_number, 0)

    def items(self, key: str, parse: Callable[[str], T], separator: str = ",") -> tuple[T, ...]:
        return self.read(key, lambda text: tuple(map(parse, split_list(text, separator))), ())

    def word(self, key: str, words: Iterable[T], default: T | None = None) -> T:
        by_text = {str(word): word for word in words}

        def parse(text: str) -> T:
            if (found := find_choice(text, by_text)) is None:
                raise NotationError(f"{text[:30]!r} is not one of {', '.join(by_text)}")
            return by_text[found]

        return self.read(key, parse, default)

    def check_all_read(self) -> None:
        if self._unread:
            raise NotationError(f"a position has no field {next(iter(self._unread))[:30]!r}")


def seats_in(text: str, game: str) -> int:
    """How many players the position is for."""
    return Fields(text, game).read("seats", read_number)
