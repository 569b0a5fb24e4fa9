"""Turning the table that a player asks for into a match."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from whomp.ai.rivals import RIVALS
from whomp.ai.roster import BOT_TITLES, STAND_IN, checked_bot
from whomp.core.board.model import Board
from whomp.core.errors import SetupError
from whomp.core.game import Game, State
from whomp.core.notation import SEAT_NAMES
from whomp.core.options import valid_values
from whomp.core.registry import new_game
from whomp.core.table import Table
from whomp.core.text import sanitized
from whomp.saves.club.codes import new_table_code
from whomp.saves.match import MAX_NAME, Match, Seat
from whomp.tui.protocol.permissions import Permissions, Right
from whomp.tui.protocol.tables import BotSeat, Holder, OpenSeat, TableSpec
from whomp.tui.server.club.club import Club
from whomp.tui.server.policy.players import Player
from whomp.tui.server.policy.rating import settle_rating


def name_bots(seats: Sequence[Seat]) -> None:
    """Call a rival by its name and, if there are several of it, by its seat's colour too."""
    for number, seat in enumerate(seats):
        if seat.bot in RIVALS:
            is_alone = [each.bot for each in seats].count(seat.bot) == 1
            seat.name = f"{'' if is_alone else SEAT_NAMES[number]} {RIVALS[seat.bot].title}".strip()


def new_seat(holder: Holder, number: int, player: Player, permissions: Permissions) -> Seat:
    if isinstance(holder, OpenSeat):
        permissions.require(Right.PLAY_WITH_OTHERS)
        return Seat(SEAT_NAMES[number])
    if isinstance(holder, BotSeat):
        if holder.bot not in BOT_TITLES:
            permissions.require(Right.USE_FILES)
        return Seat(SEAT_NAMES[number], checked_bot(holder.bot))
    return Seat(sanitized(holder.name, MAX_NAME) or SEAT_NAMES[number], owner=player.id)


def new_seats(
    game: Game[State], holders: Sequence[Holder], player: Player, permissions: Permissions
) -> list[Seat]:
    if len(holders) != game.players:
        raise SetupError(f"this game has {game.players} seats, not {len(holders)}")
    seats = [new_seat(holder, n, player, permissions) for n, holder in enumerate(holders)]
    for seat in seats:
        seat.orders = valid_values(game.standing_orders, player.settings.orders)
    name_bots(seats)
    for number, seat in enumerate(seats):
        if any(other.name.casefold() == seat.name.casefold() for other in seats[:number]):
            colour = SEAT_NAMES[number]
            seat.name = f"{colour} {seat.name[: MAX_NAME - len(colour) - 1]}"
    return seats


def without_others(match: Match, own: Collection[int], player: Player) -> list[Seat]:
    """The seats for a game that branches off `match`: those of other people go to bots.

    So do the player's own if they are out, since the game would otherwise end at once.
    """
    own = own if set(own) & set(match.people_in_play) else ()
    return [
        Seat(seat.name, seat.bot, "" if seat.bot else player.id, seat.orders)
        if number in own or (seat.bot and not seat.quitter)
        else Seat(SEAT_NAMES[number], STAND_IN)
        for number, seat in enumerate(match.seats)
    ]


def name_own_seats(match: Match, player: Player) -> None:
    """Put the account's name on the player's seats, so that others at the table can trust it."""
    for count, seat in enumerate(seat for seat in match.seats if seat.owner in player.identities):
        seat.name = f"{player.name[: MAX_NAME - 3]} +{count}" if count else player.name


def rematch_of(old: Match, player: Player, club: Club) -> Match:
    """A table like `old`, at which the other people's seats wait for them."""
    seats = []
    for number, seat in enumerate(old.seats):
        if seat.player in {"", *player.identities}:
            bot, owner = (None, player.id) if seat.player else (seat.bot, "")
            seats.append(Seat(seat.name, bot, owner, seat.orders))
        else:
            seats.append(Seat(SEAT_NAMES[number], orders=seat.orders, invited=seat.player))
    waits, code = any(seat.invited for seat in seats), old.terms.code and new_table_code()
    terms = replace(
        old.terms.as_chosen(),
        opener=player.id,
        code=code,
        begun=not waits,
        rematch=waits,
        scenario=old.terms.scenario,
    )
    game, start = old.table.game, old.table.history.checkpoints[0].state
    table = Table(game, position=start) if terms.scenario else club.next_table(game)
    match = Match(table, seats, old.think, terms)
    if waits:
        name_own_seats(match, player)
    settle_rating(match)
    return match


def new_match(
    spec: TableSpec, board: Board, player: Player, permissions: Permissions, club: Club
) -> Match:
    game = new_game(spec.game, len(spec.seats), board=board, preset=spec.preset, rules=spec.rules)
    if is_chosen := spec.seed is not None or spec.position is not None:
        permissions.require(Right.KNOW_DICE)
    position = None if spec.position is None else game.parse_position(spec.position)
    seats = new_seats(game, spec.seats, player, permissions)
    table = Table(game, spec.seed, position) if is_chosen else club.next_table(game)
    match = Match(table, seats, spec.think)
    if OpenSeat() in spec.seats:
        name_own_seats(match, player)
    return match
