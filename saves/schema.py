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
    Unrated,
    Word,
)

FORMAT = 4


def _to_format_4(save: dict[str, Any]) -> dict[str, Any]:
    """The terms said only that a game might be rated, and the summary lacked its result."""
    summary, terms, position = save["summary"], save["terms"], save["position"]
    terms["rated"] = summary.get("rated", False)
    quitters = [seat for seat, holder in enumerate(save["seats"]) if holder.get("quit_at")]
    summary["scores"] = position.get("crowns") or summary["standing"]
    summary["winners"] = tuple(seat for seat in position["winners"] if seat not in quitters)
    summary["quitters"] = tuple(filter(None, (seat.get("quitter") for seat in save["seats"])))
    summary["scored"] = terms.get("scored", False)
    return save


# `MIGRATIONS[n]` rewrites a decoded save of format n as format n + 1.
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {
    1: lambda save: save,  # format 2 only added house rules, and what they count
    2: lambda save: save,  # format 3 only added fields, each with a default
    3: _to_format_4,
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
    quitters: Annotated[tuple[Word, ...], Meta(max_length=MAX_PLAYERS)] = ()  # identities
    awaited: Word = ""
    deadline: Moment | None = None
    due: Moment | None = None
    contest: bool = False
    bots: Annotated[
        tuple[str, ...], Meta(max_length=MAX_PLAYERS)
    ] = ()  # by seat; empty for a person
    daily: Day = ""
    scored: bool = False
    scenario: str = ""  # its title
    scores: Annotated[tuple[Amount, ...], Meta(max_length=MAX_PLAYERS)] = ()
    winners: Annotated[tuple[Amount, ...], Meta(max_length=MAX_PLAYERS)] = ()  # seats
    void: bool = False
    unrated_by: Unrated = ""
    copy_of: Word = ""
    teams: Annotated[tuple[tuple[Amount, ...], ...], Meta(max_length=MAX_PLAYERS)] = ()  # if any

    @property
    def winners_names(self) -> list[str]:
        return [name for seat, name in enumerate(self.players) if seat in self.winners]

    @property
    def deleting_is_a_loss(self) -> bool:
        """Whether it is a scored daily deal, or a solo game that began rated and is under way.

        A hint or a change of players would otherwise be a way to lose and leave no trace.
        """
        began_rated = self.rated or self.unrated_by in ("hint", "seats")
        counts = self.scored or (began_rated and self.round > 2 and not self.contest)
        return counts and self.kind == "auto" and not self.finished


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
