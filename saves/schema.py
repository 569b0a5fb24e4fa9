"""The fields of a save, as docs/saves.md describes them."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct

from whomp.core.game import Amount
from whomp.core.registry import Setup
from whomp.saves.match import Kind, MatchId, Seat, Seconds, Terms, Word

FORMAT = 2

# `MIGRATIONS[n]` rewrites a decoded save of format n as format n + 1.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {
    1: lambda save: save,  # format 2 only added house rules, and what they count
}


class Summary(Struct, frozen=True):
    """What a list of saves shows. It comes first in the file, so the rest need not be read."""

    id: MatchId
    name: str
    kind: Kind
    game: str
    map: str
    round: Amount
    actions: Amount
    finished: bool
    saved: Annotated[float, Meta(ge=0, le=1e11)]  # seconds since 1970
    players: Annotated[tuple[str, ...], Meta(max_length=6)]
    standing: Annotated[tuple[Amount, ...], Meta(max_length=6)]
    owners: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=8)]  # the opener first
    code: Word
    begun: bool


class Header(Struct):
    """The part of a save whose shape is the same for every game."""

    summary: Summary
    title: str
    setup: Setup
    seats: list[Seat]
    think: Seconds
    terms: Terms
    seed: Annotated[bytes, Meta(min_length=16, max_length=16)]
    rolls: Annotated[int, Meta(ge=0, le=2**62)]
    position: Any
    checkpoints: Any
    steps: Any
