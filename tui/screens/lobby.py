"""The public tables of a host."""

from functools import partial

from whomp.core.text import counted
from whomp.tui.host import messages as m
from whomp.tui.lines import Keys, Span, dim, line
from whomp.tui.screens.form_page import FormPage
from whomp.tui.widgets.dialogs import Question
from whomp.tui.widgets.form import Result, Row

_REFRESH_SECONDS = 2


class LobbyPage(FormPage):
    heading = "Tables"
    form_width = 78

    def __init__(self) -> None:
        super().__init__()
        self._tables: list[m.TableInfo] = []

    async def on_mount(self) -> None:
        await self._fetch()
        self.set_interval(_REFRESH_SECONDS, self._fetch)

    async def _fetch(self) -> None:
        tables = await self.whomp.link.call(m.ListTables())
        # Tables already listed keep their rows, so that a key never lands on another.
        places = {table.id: place for place, table in enumerate(self._tables)}
        self._tables = sorted(
            tables, key=lambda t: places.get(t.id, len(places) + (not t.open_seats))
        )
        self.refresh_page()

    def _join(self, table: str, watch: bool = False) -> Result:
        return self.whomp.link.call(m.Join(table, watch))

    def rows(self) -> list[Row]:
        rows = []
        for table in self._tables:
            seats = Span(counted(table.open_seats, "open seat"), "good")
            stage = (
                seats
                if table.open_seats
                else dim(f"round {table.round}" if table.begun else "full")
            )
            about = line(stage, f"  {', '.join(table.players)}")
            help_text = "Enter takes a seat." if table.open_seats else "Enter watches."
            rows.append(
                Row(
                    f"{table.game.title()} on {table.map[:20]}",
                    partial(self._join, table.id),
                    about,
                    help=help_text,
                )
            )
        asking = Question("Table code", self._join, limit=12)
        by_code = Row(
            "Enter a code",
            lambda: self.ask(asking),
            help="For a table that is not listed.",
            key="c",
        )
        return [*(rows or [Row("No public table is open just now.")]), Row(""), by_code]

    def keys(self) -> Keys:
        return ("enter", "join"), ("w", "watch"), ("c", "code"), ("escape", "back")

    async def press(self, key: str) -> None:
        if key == "w" and self.form.index < len(self._tables):
            await self.whomp.link.call(m.Join(self._tables[self.form.index].id, watch=True))
        else:
            await super().press(key)
