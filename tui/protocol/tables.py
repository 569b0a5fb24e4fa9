"""A table as a client asks for it."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from whomp.core.board.model import MapData
from whomp.saves.match import Terms


class Person(Struct, frozen=True, tag=True):
    name: str = ""  # empty for the seat's colour


class BotSeat(Struct, frozen=True, tag=True):
    bot: str  # a level, or FILE.py:ClassName


class OpenSeat(Struct, frozen=True, tag=True):
    """Waits for whoever joins."""


Holder = Person | BotSeat | OpenSeat
Holders = Annotated[tuple[Holder, ...], Meta(max_length=20)]


class TableSpec(Struct, frozen=True):
    game: str
    seats: Holders
    map: str | MapData = "world"
    preset: str = "written"
    rules: dict[str, str] = msgspec.field(default_factory=dict)
    think: float = 1.0
    terms: Terms = msgspec.field(default_factory=Terms)
    private: bool = False
    seed: int | None = None
    position: str | None = None  # as `Game.parse_position` reads it


class LastTables(Struct, frozen=True):
    """What a player last chose in the new-game form: to play alone, and to open to others."""

    alone: TableSpec | None = None
    shared: TableSpec | None = None
