"""Errors whose messages are written for players."""

from collections.abc import Iterable


class WhompError(Exception):
    """Something that was asked for cannot be done. The message says why."""


class SetupError(WhompError):
    """An unknown game, bot or rule, or a table that cannot be seated."""


class MapError(WhompError):
    """A map that cannot be played."""


class UnreadableText(WhompError):
    """Bytes that are not text in the encoding that they were read in."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


class NotationError(WhompError):
    """Text that does not spell a move or a position."""


class AmbiguousName(NotationError):
    """A name that fits several territories."""


class IllegalAction(WhompError):
    """A well-formed move that the rules refuse."""


class ImpossiblePosition(SetupError):
    """A position that no legal play leads to."""


def unknown(kind: str, given: str, choices: Iterable[str]) -> SetupError:
    return SetupError(f"unknown {kind} {given[:60]!r}; choose from {', '.join(choices)}")


def require(condition: object, fault: str) -> None:
    """Refuse a position unless `condition` holds."""
    if not condition:
        raise ImpossiblePosition(fault)
