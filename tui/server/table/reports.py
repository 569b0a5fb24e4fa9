"""What clients are told of a game. Everything sent passes through the game's redaction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from whomp.core.packing import pack_events, pack_state
from whomp.core.registry import Setup
from whomp.saves.match import Match, Note, bot_name
from whomp.saves.placing import Rank, places
from whomp.tui.protocol.permissions import Permissions
from whomp.tui.protocol.updates import GameInfo, SeatInfo, Status, Update


@dataclass
class Sent:
    """How much of a table one visit has been sent."""

    steps: int = 0
    notes: int = 0
    knows_game: bool = False
    gist: object = None  # the last update's revision and status, so that no repeat is sent
    log_seat: int | None = None  # the seat whose view of the events it was sent
    withheld: list[Note] = field(default_factory=list)  # watchers' chat, until the game ends


def game_info(match: Match) -> GameInfo:
    game = match.table.game
    return GameInfo(Setup.of(game), match.table.history.checkpoints[0].state.order != ())


def places_so_far(match: Match) -> Sequence[Rank | None]:
    return places(match) if match.has_result else [None] * len(match.seats)


def sole_viewer(match: Match, own: Sequence[int]) -> int | None:
    """Return a seat that may know all that any of `own` may, if they are on one side."""
    return own[0] if len({match.table.game.team_of[seat] for seat in own}) == 1 else None


def update_for(
    sent: Sent, match: Match, revision: int, status: Status, notes: Iterable[Note]
) -> Update:
    """Return an update of all that is not yet `sent`, and mark it as sent."""
    table, own = match.table, [n for n, seat in enumerate(status.seats) if seat.mine]
    log_seat = sole_viewer(match, own)  # people who share a terminal share a log
    kept = sent.steps if sent.knows_game and sent.log_seat == log_seat else 0
    update = Update(
        revision,
        status,
        pack_state(table.view(status.viewer).state),
        kept,
        pack_events(table.events(log_seat, kept)),
        notes=tuple(replace(note, identity="", readers=()) for note in notes),
        game=None if sent.knows_game else game_info(match),
    )
    sent.steps, sent.knows_game, sent.log_seat = len(table.history.steps), True, log_seat
    return update


def spectator_report(match: Match, permissions: Permissions, *, history: bool) -> Update:
    table = match.table
    seats = tuple(
        SeatInfo(seat.name, bot_name(seat.bot), stand_in_rounds=seat.stand_in_rounds, place=place)
        for seat, place in zip(match.seats, places_so_far(match), strict=True)
    )
    state, events = table.view(None).state, table.events(None) if history else ()
    status = Status(seats, match.id, permissions, called_off=match.terms.void)
    notes = tuple(note for note in match.notes if history and not note.speaker)
    return Update(0, status, pack_state(state), 0, pack_events(events), notes, game_info(match))
