"""The table that the menu and the new-game form offer."""

from collections.abc import Collection

from msgspec.structs import replace

from whomp.core.registry import GAMES
from whomp.core.text import plain
from whomp.saves.match import MAX_NAME, Terms
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.protocol.tables import BotSeat, Holder, OpenSeat, Person, TableSpec

SUGGESTED_PRESET = "campaign"
MODE_TITLES = {"campaign": "Campaign", "balanced": "Balanced", "written": "As written"}


def usual_seats(game: str, name: str, shared: bool) -> tuple[Holder, ...]:
    me, bots = Person(plain(name, MAX_NAME)), map(BotSeat, PRESENTERS[game].default_bots)
    return (me, OpenSeat(), OpenSeat()) if shared else (me, *bots)


def offered_table(
    last: TableSpec | None, maps: Collection[str], name: str, shared: bool
) -> TableSpec:
    """The last one, if its map is still there, or else the usual one."""
    if last is None or last.map not in list(maps):
        game = next(iter(GAMES))
        seats, terms = usual_seats(game, name, shared), Terms(hints=False, loading=False)
        return TableSpec(game, seats, preset=SUGGESTED_PRESET, terms=terms)
    seats, me = last.seats, Person(plain(name, MAX_NAME))
    if Person() in seats and me not in seats:
        at = seats.index(Person())
        seats = (*seats[:at], me, *seats[at + 1 :])
    return replace(last, seats=seats)
