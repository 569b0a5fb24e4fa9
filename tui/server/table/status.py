"""The state of a table apart from its game, as one player is told it."""

import contextlib
from typing import ClassVar, Protocol

from whomp.saves.autosave import Autosave
from whomp.saves.envelope import SaveError
from whomp.saves.match import Match, bot_name
from whomp.tui.protocol.permissions import Permissions
from whomp.tui.protocol.updates import ScenarioStatus, SeatInfo, Status
from whomp.tui.server.club.daily import daily_status
from whomp.tui.server.club.outcome import result_notes
from whomp.tui.server.policy.players import Player
from whomp.tui.server.policy.stalling import seats_to_hand_over
from whomp.tui.server.table.attendance import Attendance
from whomp.tui.server.table.quitting import way_out
from whomp.tui.server.table.reports import places_so_far, sole_viewer
from whomp.tui.server.table.services import Services
from whomp.tui.server.table.timekeeper import Timekeeper
from whomp.tui.server.table.turns import PacedTurns


class DescribedRoom(Protocol):
    is_kept: ClassVar[bool]
    match: Match
    services: Services
    attendance: Attendance
    autosave: Autosave
    timekeeper: Timekeeper
    turns: PacedTurns

    @property
    def is_crowded(self) -> bool: ...
    def permissions(self, player: Player) -> Permissions: ...


def status_of(room: DescribedRoom, player: Player) -> Status:
    match, turns, access = room.match, room.turns, room.services.access
    state, terms, own = match.table.state, match.terms, access.seats(player, match)
    deciding = turns.waiting and state.actor in own
    # People who share a terminal see a hand only in its holder's turn.
    in_own_turn = state.actor == state.turn and state.turn in own
    return Status(
        seats=_seats(room, own),
        id=match.id,
        permissions=room.permissions(player),
        viewer=state.turn if in_own_turn else sole_viewer(match, own),
        deciding=deciding,
        can_undo=deciding and match.table.can_undo(state.actor),
        thinking=turns.thinking,
        paused=turns.paused or match.is_paused,
        pace=turns.pace,
        save_fault=room.autosave.fault,
        begun=terms.begun,
        code=terms.code,
        url=access.url_of(match) if room.is_kept else "",
        seconds_left=room.timekeeper.seconds_left(state.actor) if turns.waiting else None,
        activity=ScenarioStatus(terms.scenario) if terms.scenario else daily_status(match),
        way_out=way_out(match),
        called_off=terms.void,
        result_notes=_result_notes(room, player),
        shared=access.is_shared(match),
        days=terms.days,
        grace=terms.grace,
        clock=terms.clock,
        rated=terms.rated,
        in_league=bool(terms.league),
        watchers=room.attendance.watchers(match),
        starts_when_full=terms.starts_when_full,
        rematch_offered=bool(match.rematch_id),
        crowded=room.is_crowded,
    )


def _seats(room: DescribedRoom, own: list[int]) -> tuple[SeatInfo, ...]:
    match, club = room.match, room.services.club
    has_holidays = match.terms.is_slow and room.services.access.is_hosted
    stallers, places = seats_to_hand_over(match, own, club.clock.now()), places_so_far(match)
    return tuple(
        SeatInfo(
            seat.name,
            bot_name(seat.bot and room.turns.runnable(seat.bot)),
            mine=number in own,
            presence=room.attendance.presence(match, number),
            orders=dict(seat.orders) if number in own else None,
            pointer=match.pointer_of(number) if number in own else None,
            invited=seat.invited and club.name_of(seat.invited),
            wants_pause=seat.wants_pause and seat.is_person,
            may_be_handed_over=number in stallers,
            stand_in_rounds=seat.stand_in_rounds,
            away_until=club.away_until(seat.owner) if has_holidays else None,
            place=places[number],
        )
        for number, seat in enumerate(match.seats)
    )


def _result_notes(room: DescribedRoom, player: Player) -> tuple[str, ...]:
    if room.is_kept and room.match.table.state.over:
        with contextlib.suppress(SaveError):
            result = room.services.club.results.get(room.match.id)
            return result_notes(room.match, result, player.account_id)
    return ()
