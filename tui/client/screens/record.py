"""A player's record with their past games, and a host's archive of public ones."""

import time

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup

from whomp.saves.club.results import Placing, Result
from whomp.tui.client.base_screen import Page
from whomp.tui.client.dialogs.base import TextDialog
from whomp.tui.client.games.listing import age
from whomp.tui.client.games.record import record_rows
from whomp.tui.client.lines import Span, column, dim, line
from whomp.tui.client.screens.replay import ReplayScreen
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.list_table import ListTable
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol import solo as ask
from whomp.tui.protocol.requests import OpenReplay


class ResultsScreen(Page):
    """A list of finished games, each of which opens its replay."""

    BINDINGS = [Binding("r", "replay(True)", "review")]

    def __init__(self, session: Session, player: str | None = None) -> None:
        """`player` is a name, "" for the player's own games, or None for the public archive."""
        super().__init__(session)
        self.player, self.heading, self.table = player, Lines(id="heading"), ListTable()
        self._results: list[Result] = []
        self._may_have_more = True

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.table, BindingsBar())

    async def on_mount(self) -> None:
        self.table.add_columns("ended", "game", "result", "players")
        title = "Archive" if self.player is None else self.player or "My record"
        self.heading.show([line(Span(title, "title"))])
        with self.refusals_shown():
            await self.load()
        remark = "Enter replays a game." if self._results else "No game has ended yet."
        self.heading.show([line(Span(title, "title"), dim(f"  {remark}"))])
        self.refresh_bindings()

    async def load(self) -> None:
        await self._list_more()

    async def _list_more(self) -> None:
        more = await self.link.call(ask.ListResults(self.player, len(self._results)))
        self._results += more
        self._may_have_more = len(more) == ask.RESULTS_A_PAGE
        self.table.add_rows(map(Text, self._cells(result)) for result in more)

    def own_placing(self, result: Result) -> Placing | None:
        return None

    def _cells(self, result: Result) -> list[str]:
        own = self.own_placing(result)
        others = ", ".join(each.name for each in result.placings if each is not own)
        ended, game = age(time.time() - result.ended), f"{result.game.title()}, {result.map}"
        if own:
            outcome = result.outcome_of(own).ljust(4)
            return [ended, game[:25], f"{outcome} {own.rating_change or 'unrated'}", f"v {others}"]
        return [ended, game[:25], f"{result.winners} won in round {result.rounds}", others]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "replay" or bool(self._results)

    async def on_data_table_row_highlighted(self) -> None:
        if self._may_have_more and self.table.cursor_row >= len(self._results) - 1:
            with self.refusals_shown():
                await self._list_more()

    async def on_data_table_row_selected(self) -> None:
        await self.run_action("replay")

    async def action_replay(self, review: bool = False) -> None:
        game = await self.link.call(OpenReplay(result=self._results[self.table.cursor_row].id))
        await self.app.push_screen(ReplayScreen(self.session, game, review))


class RecordScreen(ResultsScreen):
    BINDINGS = [Binding("h", "head_to_head", "head to head")]

    def __init__(self, session: Session, player: str = "") -> None:
        super().__init__(session, player)
        self._profile: ask.Profile | None = None
        self._games = HorizontalGroup(id="records")

    def compose(self) -> ComposeResult:
        yield from (self.heading, self._games, self.table, BindingsBar())

    async def load(self) -> None:
        self._profile = await self.link.call(ask.GetProfile(self.player or ""))
        await self._games.mount_all(Lines() for _ in self._profile.records)
        self.on_resize()
        await super().load()

    def on_resize(self) -> None:
        if profile := self._profile:
            width, height = self.app.size
            room, rows = (width - 2) // len(profile.records) - 3, max(2, height // 6)
            parts = self._games.query(Lines), profile.records, profile.puzzles
            for pane, record, puzzles in zip(*parts, strict=False):
                pane.show(record_rows(record, puzzles, room, rows))

    def own_placing(self, result: Result) -> Placing | None:
        return result.placing_of(self._profile.account_id) if self._profile else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "head_to_head":
            return bool(self._profile and self._profile.rivalries)
        return super().check_action(action, parameters)

    async def action_head_to_head(self) -> None:
        rows = [
            line(column(r.name, 18), f"ahead {r.ahead}, level {r.level}, behind {r.behind}")
            for r in (self._profile.rivalries if self._profile else ())
        ]
        await self.app.push_screen(TextDialog("Head to head", rows))
