"""What clients are told of a game. Everything sent passes through the game's redaction."""

from whomp.core.packing import pack_events, pack_state
from whomp.core.registry import Setup
from whomp.core.text import plain
from whomp.saves.match import MAX_NAME, Match
from whomp.tui.protocol.permissions import Permissions
from whomp.tui.protocol.updates import GameInfo, SeatInfo, Status, Update


def game_info(match: Match) -> GameInfo:
    game = match.table.game
    return GameInfo(Setup.of(game), match.table.history.checkpoints[0].state.order != ())


def bot_name(bot: str | None) -> str:
    """A level, or a class without the path of its file; empty for a person."""
    return plain(bot.rpartition(":")[2], MAX_NAME) if bot else ""


def spectator_report(match: Match, permissions: Permissions, *, history: bool) -> Update:
    table = match.table
    seats = tuple(SeatInfo(seat.name, bot_name(seat.bot)) for seat in match.seats)
    state, events = table.view(None).state, table.events(None) if history else ()
    status = Status(seats, match.id, permissions)
    return Update(0, status, pack_state(state), 0, pack_events(events), game=game_info(match))
