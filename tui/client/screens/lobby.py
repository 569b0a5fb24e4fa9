"""A host's lobby: its tables, who is online, and what they say."""

import time
from collections.abc import Awaitable, Callable
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

from whomp.core.text import counted, round_name
from whomp.saves.club.chat import ChatLine
from whomp.tui.client.base_screen import Page
from whomp.tui.client.dialogs.base import ChoiceDialog
from whomp.tui.client.dialogs.players import player_dialog, player_line
from whomp.tui.client.dialogs.prompt import PromptDialog
from whomp.tui.client.games.terms import terms_in_short
from whomp.tui.client.lines import Line, Span, bold, cell, dim, line
from whomp.tui.client.screens.new_game import open_new_game
from whomp.tui.client.screens.record import RecordScreen
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.choices import Choice
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.list_table import ListTable
from whomp.tui.client.widgets.text import Lines, content
from whomp.tui.protocol import club as ask
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.requests import MAX_CHAT, Join

_REFRESH_SECONDS = 15  # for the rounds of games; any other change brings a bulletin
_TIME_TO_NOTICE = 1.0  # seconds
Deed = Callable[[], Awaitable[object]]


class LobbyScreen(Page):
    BINDINGS = [
        Binding("w", "join(True)", "watch"),
        Binding("d", "decline", "decline"),
        Binding("s", "say", "say"),
        Binding("p", "players", "players"),
        Binding("o", "open_table", "new"),
        Binding("c", "code", "code"),
        Binding("pageup", "scroll_chat(-1)", show=False, priority=True),
        Binding("pagedown", "scroll_chat(1)", show=False, priority=True),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._heading, self._table = Lines(id="heading"), ListTable()
        self._said, self._people = Static(), Lines()
        self._chat = VerticalScroll(self._said, id="chat", can_focus=False)
        self._online = VerticalScroll(self._people, id="online", can_focus=False)
        self._listed: list[ask.TableInfo] = []
        self._cursor_fell_at = -_TIME_TO_NOTICE  # when the table under it last vanished
        self._chat_shown: list[ChatLine] | None = None

    def compose(self) -> ComposeResult:
        self._chat.border_title = "Chat"
        yield from (self._heading, self._table)
        yield Horizontal(self._chat, self._online)
        yield BindingsBar()

    async def on_mount(self) -> None:
        self._table.add_columns("game", "terms", "stage", "players")
        self._chat.anchor()
        await self.fetch_again()
        self.set_interval(_REFRESH_SECONDS, self.fetch_again)

    async def fetch_again(self) -> None:
        with self.refusals_shown():
            lobby = await self.link.call(ask.GetLobby())
            self._show_tables(lobby.tables)
            self._people.show(list(map(player_line, lobby.online)))
            self._online.border_title = f"{len(lobby.online)} online"
            if lobby.chat != self._chat_shown:
                self._chat_shown, rows = lobby.chat, [*map(_chat_row, lobby.chat)]
                self._said.update(content(rows or [[dim("Nothing said yet. Press s to talk.")]]))

    def _show_tables(self, tables: list[ask.TableInfo]) -> None:
        # Tables keep their order and the cursor its table, so a key never lands on another.
        rows = {table.id: row for row, table in enumerate(self._listed)}
        tables.sort(key=lambda table: rows.get(table.id, len(rows)))
        if tables != self._listed:
            stays = [rows.get(table.id) == self._table.cursor_row for table in tables]
            if self._listed and not any(stays):
                self._cursor_fell_at = time.monotonic()
            self._listed = tables
            self._table.clear().add_rows(map(Text, _cells(table)) for table in tables)
            self._table.move_cursor(row=stays.index(True) if any(stays) else 0)
            self.refresh_bindings()
        empty = "" if tables else dim("  No public table is open just now.")
        self._heading.show([line(Span("Tables", "title"), empty)])

    @property
    def _chosen(self) -> ask.TableInfo:
        return self._listed[self._table.cursor_row]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "decline":
            return bool(self._listed) and self._chosen.invites_me
        return action != "join" or bool(self._listed)

    def on_data_table_row_highlighted(self) -> None:
        self.refresh_bindings()

    async def on_data_table_row_selected(self) -> None:
        await self.run_action("join")

    async def action_join(self, watch: bool = False) -> None:
        if time.monotonic() < self._cursor_fell_at + _TIME_TO_NOTICE:
            raise Refused("that table has just gone")
        await self.link.call(Join(self._chosen.id, watch))

    async def action_decline(self) -> None:
        await self.link.call(ask.Decline(self._chosen.id))
        await self.fetch_again()

    async def action_code(self) -> None:
        dialog = PromptDialog("Table code", lambda code: self.link.call(Join(code)), limit=12)
        await self.app.push_screen(dialog)

    async def action_open_table(self) -> None:
        await open_new_game(self, shared=True)

    async def action_say(self) -> None:
        async def say(text: str) -> None:
            await self.link.call(ask.SayInLobby(text))
            await self.fetch_again()

        await self.app.push_screen(PromptDialog("Say in the lobby", say, limit=MAX_CHAT))

    def action_scroll_chat(self, pages: int) -> None:
        self._chat.scroll_page_down() if pages > 0 else self._chat.scroll_page_up()

    async def action_players(self) -> None:
        players = await self.link.call(ask.ListPlayers())
        await self.open_dialog(player_dialog("Players", players), self._choose_for)

    async def _choose_for(self, player: ask.PlayerRow) -> None:
        name = player.name
        history = partial(self.app.push_screen, RecordScreen(self.session, name))
        choices = [Choice[Deed]("Ratings and games", history, "r")]
        if not player.is_me:
            choices.insert(
                0, Choice("Invite to a game", partial(open_new_game, self, True, name), "i")
            )
            label = "Hear again" if player.muted else "Mute: no chat or invitations from them"
            choices.append(Choice(label, partial(self._mute, name, not player.muted), "m"))
        await self.open_dialog(ChoiceDialog(name, choices), lambda deed: deed())

    async def _mute(self, name: str, muted: bool) -> None:
        await self.link.call(ask.Mute(name, muted))
        await self.fetch_again()


def _chat_row(said: ChatLine) -> Line:
    """Format a chat line, with its date unless that is today on the host.

    It shows no time of day, as the player's time zone is not known.
    """
    day = time.strftime("%b %d ", time.localtime(said.said))
    return line(
        "" if day == time.strftime("%b %d ") else dim(day), bold(f"{said.name}: "), said.text
    )


def _cells(table: ask.TableInfo) -> list[str]:
    stage = round_name(table.round) if table.begun else "full"
    stage = counted(table.open_seats, "open seat") if table.open_seats else stage
    stage += ", opener away" if table.opener_away else ""
    stage = "invites you" if table.invites_me else stage
    stage += f", {table.watchers} watching" if table.watchers else ""
    game, terms = (
        cell(f"{table.game.title()} on {table.map}", 19),
        terms_in_short(table.days, table.rated),
    )
    return [game, terms, stage, ", ".join(table.players)]
