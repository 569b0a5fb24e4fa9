"""The table that the menu and the new-game form offer."""

from collections.abc import Collection

from msgspec.structs import replace

from whomp.ai.rivals import RIVALS, rivals_near
from whomp.core.registry import GAMES
from whomp.core.text import sanitized
from whomp.saves.club.ratings import Skill
from whomp.saves.match import MAX_NAME, Terms
from whomp.tui.protocol.solo import SoloSummary
from whomp.tui.protocol.tables import BotSeat, Holder, OpenSeat, Person, TableSpec

SUGGESTED_PRESET = "campaign"
_USUAL_GAME, _USUAL_RIVALS = next(iter(GAMES)), 2


def suitable_rivals(game: str, summary: SoloSummary, players: int) -> list[BotSeat]:
    """Return every rival, those first who suit the player at a table of that size."""
    rating = summary.rivals_near.get(game, Skill().modest_rating)
    return list(map(BotSeat, rivals_near(game, players, rating)))


def usual_seats(game: str, name: str, shared: bool, summary: SoloSummary) -> tuple[Holder, ...]:
    me = Person(sanitized(name, MAX_NAME))
    rivals = suitable_rivals(game, summary, 1 + _USUAL_RIVALS)[:_USUAL_RIVALS]
    return (me, OpenSeat(), OpenSeat()) if shared else (me, *rivals)


def offered_table(
    last: TableSpec | None,
    maps: Collection[str],
    name: str,
    shared: bool,
    summary: SoloSummary,
    game: str = "",
) -> TableSpec:
    """Return the `last` table if its map still exists, or else the usual table for `game`."""
    if last is None or last.map not in list(maps):
        game = game or _USUAL_GAME
        seats, terms = usual_seats(game, name, shared, summary), Terms(hints=False, loading=False)
        return TableSpec(game, seats, preset=SUGGESTED_PRESET, terms=terms)
    seats, me = last.seats, Person(sanitized(name, MAX_NAME))
    if Person() in seats and me not in seats:
        at = seats.index(Person())
        seats = (*seats[:at], me, *seats[at + 1 :])
    return replace(last, seats=seats)


def with_suitable_rivals(spec: TableSpec, summary: SoloSummary) -> TableSpec:
    rivals = iter(suitable_rivals(spec.game, summary, len(spec.seats)))
    seats = (next(rivals) if isinstance(seat, BotSeat) else seat for seat in spec.seats)
    return replace(spec, seats=tuple(seats))


def quick_table_in_words(last: TableSpec | None, summary: SoloSummary) -> str:
    spec = offered_table(last, [str(last.map)] if last else [], "", False, summary)
    seats = with_suitable_rivals(spec, summary).seats
    rivals = [RIVALS[seat.bot].title for seat in seats if isinstance(seat, BotSeat)]
    company = f"v {', '.join(rivals)}" if rivals else f"for {len(seats)}"
    return f"{spec.game.title()} {company}"
