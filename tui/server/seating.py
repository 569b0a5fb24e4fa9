"""Turning the table that a player asks for into a match."""

from collections.abc import Sequence

from whomp.ai.roster import LEVELS, checked_bot
from whomp.core.board.model import Board
from whomp.core.errors import SetupError
from whomp.core.game import Game, State
from whomp.core.notation import SEAT_NAMES
from whomp.core.options import valid_values
from whomp.core.registry import new_game
from whomp.core.table import Table
from whomp.core.text import plain
from whomp.saves.match import MAX_NAME, Match, Seat
from whomp.tui.protocol.permissions import Permissions, Right
from whomp.tui.protocol.tables import BotSeat, Holder, OpenSeat, TableSpec
from whomp.tui.server.players import Player


def new_seat(holder: Holder, number: int, player: Player, permissions: Permissions) -> Seat:
    if isinstance(holder, OpenSeat):
        permissions.require(Right.PLAY_WITH_OTHERS)
        return Seat(SEAT_NAMES[number])
    if isinstance(holder, BotSeat):
        if holder.bot not in LEVELS:
            permissions.require(Right.USE_FILES)
        return Seat(SEAT_NAMES[number], checked_bot(holder.bot))
    return Seat(plain(holder.name, MAX_NAME) or SEAT_NAMES[number], owner=player.id)


def new_seats(
    game: Game[State], holders: Sequence[Holder], player: Player, permissions: Permissions
) -> list[Seat]:
    if len(holders) != game.players:
        raise SetupError(f"this game has {game.players} seats, not {len(holders)}")
    seats = [new_seat(holder, n, player, permissions) for n, holder in enumerate(holders)]
    for seat in seats:
        seat.orders = valid_values(game.standing_orders, player.settings.orders)
    return seats


def new_match(spec: TableSpec, board: Board, player: Player, permissions: Permissions) -> Match:
    game = new_game(spec.game, len(spec.seats), board=board, preset=spec.preset, rules=spec.rules)
    if spec.seed is not None or spec.position is not None:
        permissions.require(Right.KNOW_DICE)
    position = None if spec.position is None else game.parse_position(spec.position)
    seats = new_seats(game, spec.seats, player, permissions)
    return Match(Table(game, spec.seed, position), seats, spec.think)
