"""A host's leaderboard."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from whomp.core.registry import GAMES
from whomp.saves.club.ratings import PROVISIONAL_GAMES
from whomp.saves.club.results import LeaderboardRow
from whomp.tui.client.base_screen import Page
from whomp.tui.client.games.record import rating_text
from whomp.tui.client.lines import Span, bold, cell, dim, joined, line
from whomp.tui.client.screens.record import RecordScreen, ResultsScreen
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.list_table import ListTable
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol import club as ask


class LeaderboardScreen(Page):
    BINDINGS = [
        Binding("g,left,right,tab", "next_game", "next game", priority=True),
        Binding("h", "own_history", "my record"),
        Binding("a", "archive", "archive"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._heading, self._about, self._table = (
            Lines(id="heading"),
            Lines(id="about"),
            ListTable(),
        )
        self._games = list(GAMES)  # the one that is shown comes first
        self._rows: list[LeaderboardRow] = []

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._table, self._about, BindingsBar())

    async def on_mount(self) -> None:
        self._table.show_header = True
        self._table.add_columns("", cell("Player", 16), "Rating", "Games", "Won")
        with self.refusals_shown():
            self._rows = await self.link.call(ask.GetLeaderboard())
        self._games.sort(key=lambda game: -sum(s.played for s in self._rows if s.game == game))
        self._show()

    @property
    def _shown(self) -> list[LeaderboardRow]:
        return [row for row in self._rows if row.game == self._games[0]]

    def _show(self) -> None:
        games = ([(bold if game == self._games[0] else dim)(game.title())] for game in GAMES)
        self._heading.show([line(Span("Leaderboard", "title"), "   ", joined(dim(" · "), games))])
        places: dict[int, int] = {}  # by the rating as shown, so that equals share a place
        for place, each in enumerate(self._shown, 1):
            places.setdefault(round(each.rating), place)
        self._table.clear().add_rows(
            map(
                Text,
                (
                    str(places[round(each.rating)]),
                    each.name,
                    rating_text(each.rating, each.played),
                    str(each.played),
                    str(each.won),
                ),
            )
            for each in self._shown
        )
        unsure = f"? marks a rating from fewer than {PROVISIONAL_GAMES} games."
        rated = "It ranks games between people, with no hints, loading or house rules."
        self._about.show(
            [[dim(unsure if self._shown else "No rated game has ended yet.")], [dim(rated)]]
        )

    def action_next_game(self) -> None:
        self._games.append(self._games.pop(0))
        self._show()

    async def on_data_table_row_selected(self) -> None:
        name = self._shown[self._table.cursor_row].name
        await self.app.push_screen(RecordScreen(self.session, name))

    async def action_own_history(self) -> None:
        await self.app.push_screen(RecordScreen(self.session))

    async def action_archive(self) -> None:
        await self.app.push_screen(ResultsScreen(self.session))
