"""A host's lobby: its tables, who is online and what they say, and what waits for the player."""

import time
from functools import partial

from whomp.core.text import counted, round_name, time_left
from whomp.saves.club.chat import ChatLine
from whomp.tui.client.games.terms import terms_in_short
from whomp.tui.client.lines import Line, bold, dim, line
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.new_game import invite_to_a_game, open_table
from whomp.tui.client.model.pages import Listing, PageAction, Question, Row
from whomp.tui.client.model.people import player_entries, remarks_on, toggle_mute
from whomp.tui.client.model.results import open_record
from whomp.tui.protocol import club as ask
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.requests import MAX_CHAT, Join

_REFRESH_SECONDS = 15  # for the rounds of games; any other change brings a bulletin


async def open_lobby(client: Client) -> None:
    places: dict[str, int] = {}  # tables keep their order, so that a key never lands on another

    async def page() -> Listing:
        lobby = await client.call(ask.GetLobby())
        tables = sorted(lobby.tables, key=lambda table: places.setdefault(table.id, len(places)))
        said = [*map(_chat_row, lobby.chat)] or [[dim("Nothing said yet.")]]
        return Listing(
            title="Tables",
            remark=[] if tables else [dim("No public table is open just now.")],
            rows=[_row(client, table) for table in tables],
            boxes={"Chat": said, f"{len(lobby.online)} online": [*map(_online_row, lobby.online)]},
            actions=(
                PageAction("say", partial(_ask_what_to_say, client), "s"),
                PageAction("players", partial(_players, client), "p"),
                PageAction("new", partial(open_table, client, ""), "o"),
                PageAction("code", partial(ask_for_code, client), "c"),
            ),
            every=_REFRESH_SECONDS,
            vanished="that table has just gone",
        )

    await client.open(page)


def _row(client: Client, table: ask.TableInfo) -> Row:
    stage = round_name(table.round) if table.begun else "seats all taken"
    stage = counted(table.open_seats, "open seat") if table.open_seats else stage
    stage += ", opener away" if table.opener_away else ""
    stage = "invites you" if table.invites_me else stage
    stage += f", {table.watchers} watching" if table.watchers else ""
    game = f"{table.game.title()} on {table.map}"[:22]
    terms = terms_in_short(table.days, table.rated)
    join = partial(client.call, Join(table.id))
    actions = [
        PageAction("open", partial(client.once_named, join) if table.open_seats else join),
        PageAction("watch", partial(client.call, Join(table.id, True)), "w"),
        *[PageAction("decline", partial(client.call, ask.Decline(table.id)), "d")]
        * table.invites_me,
    ]
    return Row(table.id, (game, terms, stage, ", ".join(table.players)), actions)


def _online_row(player: ask.PlayerRow) -> Line:
    return line(player.name, dim(f" {remarks_on(player).removeprefix('online').lstrip(', ')}"))


def _chat_row(said: ChatLine) -> Line:
    """Format a chat line, with its date unless that is today on the host.

    It shows no time of day, as the player's time zone is not known.
    """
    day = time.strftime("%b %d ", time.localtime(said.said))
    is_today = day == time.strftime("%b %d ")
    return line("" if is_today else dim(day), bold(f"{said.name}: "), said.text)


async def say(client: Client, text: str) -> None:
    await client.call(ask.SayInLobby(text))


async def _ask_what_to_say(client: Client, history: list[Line] | None = None) -> None:
    client.show(Question(partial(say, client), MAX_CHAT, title="Say in the lobby", history=history))


async def chat(client: Client) -> None:
    said = [*map(_chat_row, (await client.call(ask.GetLobby())).chat)]
    await _ask_what_to_say(client, said or [line("Nothing said yet.")])


async def ask_for_code(client: Client) -> None:
    client.ask("Table code", lambda code: client.call(Join(code)), limit=12)


async def _players(client: Client) -> None:
    players = await client.call(ask.ListPlayers())
    client.offer("Players", player_entries(players, partial(_player, client)))


async def _player(client: Client, player: ask.PlayerRow) -> None:
    name = player.name
    muting = "Hear again" if player.muted else "Mute: no chat or invitations from them"
    entries = [
        PageAction("Invite to a game", partial(invite_to_a_game, client, name), "i"),
        PageAction("Ratings and games", partial(open_record, client, name), "r"),
        PageAction(muting, partial(toggle_mute, client, player), "m"),
    ]
    client.offer(name, entries[1:2] if player.is_me else entries)


# What waits


async def next_turn(client: Client) -> None:
    if not (waiting := (await client.fetch_agenda()).turns):
        raise Refused("no game waits for you")
    await client.call(Join(waiting[0].table))


def _about(table: ask.TableInfo) -> str:
    people, terms = ", ".join(table.players) or "others", terms_in_short(table.days, table.rated)
    return f"{table.game.title()} on {table.map}, with {people}. Turns: {terms}."


async def invitation(client: Client) -> None:
    if not (tables := (await client.fetch_agenda()).invitations):
        raise Refused("you have no invitation")
    entries = [
        PageAction("Take the seat", partial(client.call, Join(tables[0].id)), "y"),
        PageAction("Decline", partial(client.call, ask.Decline(tables[0].id)), "d"),
    ]
    client.offer("An invitation", entries, _about(tables[0]))


async def turns(client: Client, if_any: bool = False) -> None:
    agenda, entries = await client.fetch_agenda(), []
    for turn in agenda.turns:
        left = time_left(turn.deadline, time.time())
        label = f"Your turn in {turn.game.title()}, {round_name(turn.round)}{left}"
        join = partial(client.call, Join(turn.table))
        entries.append(PageAction(f"{label}: {', '.join(turn.players)}.", join))
    for table in agenda.invitations:
        decline = PageAction("decline", partial(client.call, ask.Decline(table.id)))
        join = partial(client.call, Join(table.id))
        entries.append(PageAction(f"Invited: {_about(table)}", join, others=[decline]))
    if entries or not if_any:
        client.offer("", entries, "" if entries else "Nothing waits for you.")
