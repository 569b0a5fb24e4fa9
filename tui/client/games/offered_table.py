"""The table that the menu and the new-game form offer."""

from collections.abc import Collection

from msgspec.structs import replace

from whomp.ai.rivals import RIVALS, rivals_near
from whomp.core.errors import WhompError
from whomp.core.registry import GAMES
from whomp.core.text import sanitized
from whomp.saves.club.ratings import Skill
from whomp.saves.match import MAX_NAME, Terms
from whomp.tui.client.session import Session
from whomp.tui.protocol.link import Link
from whomp.tui.protocol.requests import ListMaps, Start
from whomp.tui.protocol.solo import GetSoloSummary, SoloSummary
from whomp.tui.protocol.tables import BotSeat, Holder, OpenSeat, Person, TableSpec

SUGGESTED_PRESET = "campaign"
_USUAL_GAME, _USUAL_RIVALS = next(iter(GAMES)), 2


async def fetch_solo_summary(link: Link) -> SoloSummary:
    """Fetch the summary, or return an empty one on an error, as one can play without it."""
    try:
        return await link.call(GetSoloSummary())
    except WhompError:
        return SoloSummary()


def suitable_rivals(game: str, summary: SoloSummary, players: int) -> list[str]:
    """Return every rival, those first who suit the player at a table of that size."""
    return rivals_near(game, players, summary.rivals_near.get(game, Skill().modest_rating))


def usual_seats(game: str, name: str, shared: bool, summary: SoloSummary) -> tuple[Holder, ...]:
    me = Person(sanitized(name, MAX_NAME))
    rivals = suitable_rivals(game, summary, 1 + _USUAL_RIVALS)[:_USUAL_RIVALS]
    return (me, OpenSeat(), OpenSeat()) if shared else (me, *map(BotSeat, rivals))


def offered_table(
    last: TableSpec | None,
    maps: Collection[str],
    name: str,
    shared: bool,
    summary: SoloSummary,
    game: str = _USUAL_GAME,
) -> TableSpec:
    """Return the `last` table if its map still exists, or else the usual table for `game`."""
    if last is None or last.map not in list(maps):
        seats, terms = usual_seats(game, name, shared, summary), Terms(hints=False, loading=False)
        return TableSpec(game, seats, preset=SUGGESTED_PRESET, terms=terms)
    seats, me = last.seats, Person(sanitized(name, MAX_NAME))
    if Person() in seats and me not in seats:
        at = seats.index(Person())
        seats = (*seats[:at], me, *seats[at + 1 :])
    return replace(last, seats=seats)


def quick_table(
    last: TableSpec | None,
    maps: Collection[str],
    name: str,
    summary: SoloSummary,
    game: str = _USUAL_GAME,
) -> TableSpec:
    """Return `offered_table`, with rivals near the player's rating in the bots' seats."""
    spec = offered_table(last, maps, name, False, summary, game)
    rivals = iter(suitable_rivals(spec.game, summary, len(spec.seats)))
    seats = (BotSeat(next(rivals)) if isinstance(seat, BotSeat) else seat for seat in spec.seats)
    return replace(spec, seats=tuple(seats))


async def start_quick_game(
    session: Session, last: TableSpec | None, summary: SoloSummary, game: str = _USUAL_GAME
) -> None:
    link = session.link
    maps = await link.call(ListMaps())
    spec = quick_table(last, maps, session.settings.name, summary, game)
    await link.call(Start(replace(spec, think=min(spec.think, session.greeting.most_think))))


def quick_table_in_words(last: TableSpec | None, summary: SoloSummary) -> str:
    spec = quick_table(last, [str(last.map)] if last else [], "", summary)
    rivals = [RIVALS[seat.bot].title for seat in spec.seats if isinstance(seat, BotSeat)]
    company = f"v {', '.join(rivals)}" if rivals else f"for {len(spec.seats)}"
    return f"{spec.game.title()} {company}"
