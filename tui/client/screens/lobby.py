"""The public tables of a host."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from whomp.core.text import counted
from whomp.tui.client.base_screen import Page
from whomp.tui.client.dialogs.prompt import PromptDialog
from whomp.tui.client.lines import Span, dim, line
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.list_table import ListTable
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol.requests import Join, ListTables, TableInfo

_REFRESH_SECONDS = 2


class LobbyScreen(Page):
    BINDINGS = [
        Binding("w", "join(True)", "watch", id="watch"),
        Binding("c", "code", "enter a table's code", id="table_code"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._heading, self._table = Lines(id="heading"), ListTable()
        self._listed: list[TableInfo] = []

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._table, BindingsBar())

    async def on_mount(self) -> None:
        self._table.add_columns("game", "stage", "players")
        await self._fetch()
        self.set_interval(_REFRESH_SECONDS, self._fetch)

    async def _fetch(self) -> None:
        with self.refusals_shown():
            tables = await self.link.call(ListTables())
            # Tables keep their order and the cursor its table, so a key never lands on another.
            rows = {table.id: row for row, table in enumerate(self._listed)}
            tables.sort(key=lambda table: (rows.get(table.id, len(rows)), not table.open_seats))
            if tables != self._listed:
                stays = [rows.get(table.id) == self._table.cursor_row for table in tables]
                self._listed = tables
                self._table.clear().add_rows(map(Text, _cells(table)) for table in tables)
                self._table.move_cursor(row=stays.index(True) if any(stays) else 0)
                self.refresh_bindings()
            empty = "" if tables else dim("  No public table is open just now.")
            self._heading.show([line(Span("Tables", "title"), empty)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "join" or bool(self._listed)

    async def on_data_table_row_selected(self) -> None:
        await self.run_action("join")

    async def action_join(self, watch: bool = False) -> None:
        await self.link.call(Join(self._listed[self._table.cursor_row].id, watch))

    async def action_code(self) -> None:
        dialog = PromptDialog("Table code", lambda code: self.link.call(Join(code)), limit=12)
        await self.app.push_screen(dialog)


def _cells(table: TableInfo) -> list[str]:
    stage = f"round {table.round}" if table.begun else "full"
    stage = counted(table.open_seats, "open seat") if table.open_seats else stage
    return [f"{table.game.title()} on {table.map[:20]}", stage, ", ".join(table.players)]
