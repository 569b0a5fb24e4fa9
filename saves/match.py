"""Everything that is saved of a game: the table, who sits at it, and on what terms."""

import secrets
from dataclasses import dataclass, field
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from whomp.core.game import State
from whomp.core.table import Table

MAX_NAME, MAX_SAVE_NAME = 16, 40
Kind = Literal["auto", "quick", "named"]
MatchId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{8}\Z")]
Seconds = Annotated[float, Meta(ge=0, le=86_400)]
Word = Annotated[str, Meta(pattern=r"\A[0-9A-Za-z_-]{0,64}\Z")]


class Seat(Struct):
    name: str
    bot: str | None = None  # None for a person
    owner: Word = ""  # at a hosted table, the identity that holds this seat
    orders: dict[str, str] = msgspec.field(default_factory=dict)


class Terms(Struct, frozen=True):
    """What the opener of a hosted table chose."""

    opener: Word = ""
    code: Word = ""  # empty for a public table
    begun: bool = True  # False while the table waits for players
    hints: bool = True
    loading: bool = True
    grace: Seconds = 60  # until a bot holds an absent player's seat
    clock: Seconds = 0  # for a whole turn; 0 for none


def new_id() -> str:
    return secrets.token_hex(4)


@dataclass
class Match:
    table: Table[State]
    seats: list[Seat]
    think: float = 1.0
    terms: Terms = field(default_factory=Terms)
    id: str = field(default_factory=new_id)
    title: str = ""

    @property
    def name(self) -> str:
        return self.title or f"{self.table.game.name}-{self.id[:6]}"

    @property
    def quick_save_name(self) -> str:
        return f"{self.name}-quick"
