"""The commands that deal with the other people at a table."""

from collections.abc import Collection, Iterable
from functools import partial

from whomp.core.text import folded
from whomp.saves.match import MAX_NAME
from whomp.tui.client.games.log import chat_line
from whomp.tui.client.games.terms import away_in_words
from whomp.tui.client.lines import dim, line
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.pages import Menu, PageAction, QrCode, Question, Setter
from whomp.tui.client.model.table import TableSession
from whomp.tui.protocol import club
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right


async def next_turn(table: TableSession) -> None:
    await table.call(ask.Join(table.other_turns[0]))


async def say(table: TableSession, text: str) -> None:
    await table.call(ask.Chat(text))


async def chat(table: TableSession, for_team: bool = False) -> None:
    async def send(text: str) -> None:
        await table.call(ask.Chat(text, for_team))
        table.catch_up()
        table.scene.unread.clear()

    async def page() -> Question:
        table.scene.unread.clear()
        history = [*map(chat_line, table.scene.chat)] or [[dim("Nothing said yet.")]]
        to_all = "Chat with everyone" if table.permissions.allows(Right.TEAM_CHAT) else "Chat"
        title = "Chat with your team alone" if for_team else to_all
        return Question(send, ask.MAX_CHAT, title=title, history=history)

    await table.client.open(page)


async def team_chat(table: TableSession, text: str) -> None:
    await (table.call(ask.Chat(text, for_team=True)) if text else chat(table, for_team=True))


async def point(table: TableSession, name: str) -> None:
    """Point at the territory that is named, or else at the cursor's. A second time, stop."""
    scene = table.scene
    if not name and table.client.face == "plain":
        raise Refused("name a territory, as in: point Peru")
    land, seat = scene.board.find(name) if name else scene.cursor, scene.reader
    assert seat is not None
    stops = scene.pointer is not None and scene.pointer.land == land
    await table.call(ask.Point(seat, None if stops else land))
    table.client.say(f"you {'no longer ' * stops}point at {scene.land_name(land)}", "accent")


async def invite(table: TableSession) -> None:
    await ask_whom_to_invite(table.client, lambda name: table.call(ask.Invite(name)))


async def ask_whom_to_invite(client: Client, invite: Setter) -> None:
    names = [each.name for each in await client.call(club.ListPlayers()) if not each.is_me]

    def suggest(text: str) -> list[str]:
        return [name for name in names if folded(text) in folded(name)]

    client.show(Question(invite, MAX_NAME, title="Invite", suggest=suggest))


async def copy_link(table: TableSession) -> None:
    share_link(table.client, "This table", table.scene.status.url)


def share_link(client: Client, title: str, url: str) -> None:
    code = QrCode(url, [line("Send the link, or let a friend scan this with a phone.")], True)
    client.show(Menu(title=title, figure=code, is_dialog=True))
    client.say(url, "copy")


async def take_seat(table: TableSession) -> None:
    await table.client.once_named(partial(table.call, ask.Join(table.scene.status.join_key)))


async def start_clock(table: TableSession) -> None:
    await table.call(ask.StartClock())


async def hand_over(table: TableSession) -> None:
    entries = [
        PageAction(f"{seat.name}'s seat", partial(table.call, ask.HandOver(number)))
        for number, seat in enumerate(table.scene.status.seats)
        if seat.may_be_handed_over
    ]
    text = "A bot has played their last three turns. They will lose the game."
    table.client.offer("Hand to a bot", entries, text)


def remarks_on(player: club.PlayerRow) -> str:
    doing = "you" if player.is_me else player.doing
    away = away_in_words(player.away_until) if player.away_until else ""
    return ", ".join(filter(None, (doing, away, "muted" * player.muted)))


def player_entries(players: Iterable[club.PlayerRow], then: Setter) -> list[PageAction]:
    return [PageAction(p.name, partial(then, p), note=[dim(remarks_on(p))]) for p in players]


async def toggle_mute(client: Client, player: club.PlayerRow) -> None:
    await client.call(club.Mute(player.name, not player.muted))
    if isinstance(table := client.board, TableSession):
        table.scene.chat[:] = [note for note in table.scene.chat if note.speaker != player.name]
    client.say(f"you {'hear' if player.muted else 'no longer hear'} {player.name}", "accent")


async def mute(client: Client, first: Collection[str] = ()) -> None:
    """Ask whom to mute, listing the names in `first` before the rest."""
    players = [each for each in await client.call(club.ListPlayers()) if not each.is_me]
    if not players:
        raise Refused("nobody else has come to this host")
    players.sort(key=lambda player: player.name not in first)
    client.offer("Mute, or hear again", player_entries(players, partial(toggle_mute, client)))


async def mute_here(table: TableSession) -> None:
    speakers = {note.speaker for note in table.scene.chat}
    await mute(table.client, speakers | {seat.name for seat in table.scene.status.seats})
