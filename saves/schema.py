"""The fields of a save, as docs/saves.md describes them."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from whomp.core.game import MAX_PLAYERS, Amount
from whomp.core.registry import Setup
from whomp.saves.match import (
    NOTES_KEPT,
    Day,
    Kind,
    MatchId,
    Moment,
    Note,
    Seat,
    Seconds,
    Terms,
    TurnTime,
    Word,
)

FORMAT = 3

# `MIGRATIONS[n]` rewrites a decoded save of format n as format n + 1.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {
    1: lambda save: save,  # format 2 only added house rules, and what they count
    2: lambda save: save,  # format 3 only added fields, each with a default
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
    saved: Moment
    players: Annotated[tuple[str, ...], Meta(max_length=MAX_PLAYERS)]
    standing: Annotated[tuple[Amount, ...], Meta(max_length=MAX_PLAYERS)]
    owners: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=8)]  # the opener first
    code: Word
    begun: bool
    days: int | None = None
    rated: bool = False
    people: Annotated[
        tuple[Amount, ...], Meta(max_length=MAX_PLAYERS)
    ] = ()  # the seats that hosted players own
    open_seats: Amount = 0
    invited: Annotated[tuple[Word, ...], Meta(max_length=MAX_PLAYERS)] = ()
    awaited: Word = ""
    deadline: Moment | None = None
    due: Moment | None = None
    contest: bool = False
    decided: bool = False
    bots: Annotated[
        tuple[str, ...], Meta(max_length=MAX_PLAYERS)
    ] = ()  # by seat; empty for a person
    daily: Day = ""

    @property
    def deleting_is_a_loss(self) -> bool:
        """Whether deleting it counts as a loss: it is a rated solo game, well under way."""
        is_running = self.kind == "auto" and not self.finished and self.round > 2
        return is_running and self.rated and not self.contest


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
    notes: Annotated[tuple[Note, ...], Meta(max_length=NOTES_KEPT)] = ()
    time: TurnTime = field(default_factory=TurnTime)
    rematch_id: Annotated[str, Meta(pattern=r"\A([0-9a-f]{8})?\Z")] = ""
    unlisted_by: Annotated[tuple[Word, ...], Meta(max_length=8)] = ()
