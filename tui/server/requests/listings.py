"""Lists of tables, open or resting: those that wait for a player, and those that anyone may see."""

from asyncio import to_thread
from collections.abc import Callable, Iterable
from math import inf

from whomp.saves.codec import summary_of
from whomp.saves.match import Match
from whomp.saves.schema import Summary
from whomp.tui.protocol.club import TableInfo, WaitingTurn
from whomp.tui.server.policy.players import Player
from whomp.tui.server.server import Server

_WAITING_LISTED, _RESTING_LISTED = 100, 30


def with_open_rooms(
    server: Server, saved: Iterable[Summary], belongs: Callable[[Match], bool]
) -> list[Summary]:
    """The games in memory that `belongs` picks, and those of `saved` that are not in memory."""
    rooms = server.rooms
    in_memory = [summary_of(room.match) for room in rooms.values() if belongs(room.match)]
    return [*in_memory, *(summary for summary in saved if summary.id not in rooms)]


async def waiting_turns(server: Server, player: Player) -> list[WaitingTurn]:
    own = player.identities
    saved = await to_thread(server.store.awaiting, own)
    games = with_open_rooms(server, saved, lambda match: match.awaited in own)
    games.sort(key=lambda game: (game.deadline or inf, game.saved))
    as_unix = server.club.clock.as_unix
    return [
        WaitingTurn(game.id, game.game, game.round, as_unix(game.deadline), seated_names(game))
        for game in games
    ]


async def invitations(server: Server, player: Player) -> list[TableInfo]:
    def invites(match: Match) -> bool:
        return any(seat.invited in player.identities for seat in match.open_seats)

    saved = await to_thread(server.store.inviting, player.identities)
    tables = with_open_rooms(server, saved, invites)
    return [_info(server, player, each) for each in tables if player.muted.isdisjoint(each.owners)]


async def public_tables(server: Server, player: Player) -> list[TableInfo]:
    """List the public tables that wait for players or have someone there, and recent slow ones."""
    waiting = await to_thread(server.store.waiting_tables, _WAITING_LISTED)
    resting = await to_thread(server.store.slow_tables, _RESTING_LISTED)
    tables = with_open_rooms(
        server, waiting + resting, lambda match: not (match.terms.code or match.table.state.over)
    )
    tables = [table for table in tables if table.begun or not _is_banned(server, table.owners[0])]
    tables.sort(key=lambda table: (table.open_seats == len(table.invited), table.begun))
    return [_info(server, player, table) for table in tables]


def seated_names(table: Summary) -> tuple[str, ...]:
    """Return the seated people's names. A summary from before format 3 gives the bots' too."""
    seats = table.people or (range(len(table.players)) if table.begun else ())
    return tuple(name for seat, name in enumerate(table.players) if seat in seats)


def watchers(server: Server, table: Summary) -> int:
    room = server.rooms.get(table.id)
    return room.attendance.watchers(room.match) if room else 0


def _is_banned(server: Server, identity: str) -> bool:
    account = server.club.accounts.get(identity)
    return account is not None and account.is_banned


def _is_attended(server: Server, table: Summary) -> bool:
    room = server.rooms.get(table.id)
    return room is not None and room.attendance.opener_here(room.match)


def _info(server: Server, player: Player, table: Summary) -> TableInfo:
    return TableInfo(
        id=table.id,
        game=table.game,
        map=table.map,
        players=seated_names(table),
        open_seats=table.open_seats - len(table.invited),
        round=table.round,
        begun=table.begun,
        days=table.days,
        rated=table.rated,
        watchers=watchers(server, table),
        invites_me=not player.identities.isdisjoint(table.invited),
        opener_away=table.days is None and not (table.begun or _is_attended(server, table)),
    )
