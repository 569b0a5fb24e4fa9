"""What a connection is told of a game. Everything sent passes through the game's redaction."""

from typing import Any

import msgspec

from whomp.core.registry import Setup
from whomp.saves.match import Match
from whomp.tui.host.messages import SeatInfo, Status, Update
from whomp.tui.host.seating import bot_title


def events_for(match: Match, seat: int | None, start: int) -> list[Any]:
    events: list[Any] = msgspec.to_builtins(list(match.table.events(seat, start)))
    return events


def position_for(match: Match, seat: int | None) -> Any:
    return msgspec.to_builtins(match.table.view(seat).state)


def spectator_report(match: Match, *, history: bool) -> Update:
    seats = tuple(SeatInfo(s.name, bot_title(s.bot) if s.bot else "") for s in match.seats)
    steps = events_for(match, None, 0) if history else []
    status, setup = Status(seats, match.id, match.name), Setup.of(match.table.game)
    return Update(0, status, position_for(match, None), 0, steps, setup=setup)
