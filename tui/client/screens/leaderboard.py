"""A host's leaderboard, a player's history, and the archive of public games."""

import time

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from whomp.core.registry import GAMES
from whomp.core.text import counted
from whomp.saves.club.ratings import PROVISIONAL_GAMES
from whomp.saves.club.results import Placing, Result, Standing
from whomp.tui.client.base_screen import Page
from whomp.tui.client.dialogs.base import TextDialog
from whomp.tui.client.games.listing import age
from whomp.tui.client.lines import Line, Span, bold, cell, dim, joined, line
from whomp.tui.client.screens.replay import ReplayScreen
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.list_table import ListTable
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol import club as ask
from whomp.tui.protocol.requests import OpenReplay

_RIVALS_AT_A_GLANCE = 3


def _rating(standing: Standing) -> str:
    return f"{standing.rating:.0f}{'?' if standing.played < PROVISIONAL_GAMES else ''}"


class LeaderboardScreen(Page):
    BINDINGS = [
        Binding("g,left,right,tab", "next_game", "other game", id="next_game", priority=True),
        Binding("h", "own_history", "my history", id="own_history"),
        Binding("a", "archive", "archive", id="archive"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._heading, self._about, self._table = (
            Lines(id="heading"),
            Lines(id="about"),
            ListTable(),
        )
        self._games = list(GAMES)  # the one that is shown comes first
        self._standings: list[Standing] = []

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._table, self._about, BindingsBar())

    async def on_mount(self) -> None:
        self._table.show_header = True
        self._table.add_columns("", cell("Player", 16), "Rating", "Games", "Won")
        with self.refusals_shown():
            self._standings = await self.link.call(ask.GetLeaderboard())
        self._games.sort(key=lambda game: -sum(s.played for s in self._standings if s.game == game))
        self._show()

    @property
    def _shown(self) -> list[Standing]:
        return [standing for standing in self._standings if standing.game == self._games[0]]

    def _show(self) -> None:
        games = ([(bold if game == self._games[0] else dim)(game.title())] for game in GAMES)
        self._heading.show([line(Span("Leaderboard", "title"), "   ", joined(dim(" · "), games))])
        self._table.clear().add_rows(
            map(Text, (str(place), each.name, _rating(each), str(each.played), str(each.won)))
            for place, each in enumerate(self._shown, 1)
        )
        unsure = f"? marks a rating from fewer than {PROVISIONAL_GAMES} games."
        rated = "Games between people are rated, unless they allow hints or loading."
        self._about.show(
            [[dim(unsure if self._shown else "No rated game has ended yet.")], [dim(rated)]]
        )

    def action_next_game(self) -> None:
        self._games.append(self._games.pop(0))
        self._show()

    async def on_data_table_row_selected(self) -> None:
        name = self._shown[self._table.cursor_row].name
        await self.app.push_screen(HistoryScreen(self.session, name))

    async def action_own_history(self) -> None:
        await self.app.push_screen(HistoryScreen(self.session, self.session.settings.name))

    async def action_archive(self) -> None:
        await self.app.push_screen(HistoryScreen(self.session))


class HistoryScreen(Page):
    BINDINGS = [Binding("h", "head_to_head", "head to head", id="head_to_head")]

    def __init__(self, session: Session, name: str = "") -> None:
        """Of the player of that `name`, or else of all public games."""
        super().__init__(session)
        self._player = name
        self._heading, self._about, self._table = (
            Lines(id="heading"),
            Lines(id="about"),
            ListTable(),
        )
        self._results: list[Result] = []
        self._rivals: list[Line] = []
        self._may_have_more = True

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._about, self._table, BindingsBar())

    async def on_mount(self) -> None:
        self._table.add_columns("ended", "game", "result", "players")
        self._about.display = bool(self._player)
        with self.refusals_shown():
            await self._list_more()
            if self._player:
                self._show_profile(await self.link.call(ask.GetProfile(self._player)))
        remark = "Enter replays a game." if self._results else "No game has ended yet."
        self._heading.show([line(Span(self._player or "Archive", "title"), dim(f"  {remark}"))])

    def _show_profile(self, profile: ask.Profile) -> None:
        ratings = [
            line(
                cell(s.game.title(), 14),
                bold(cell(_rating(s), 7)),
                f"won {s.won} of ",
                counted(s.played, "rated game"),
            )
            for s in profile.standings
        ]
        self._rivals = [
            line(cell(r.name, 18), f"ahead {r.ahead}, level {r.level}, behind {r.behind}")
            for r in profile.rivalries
        ]
        rivals = [line(dim(cell("Against", 14)), row) for row in self._rivals[:_RIVALS_AT_A_GLANCE]]
        self._about.show([*(ratings or [[dim("No rating yet.")]]), *rivals])
        self.refresh_bindings()

    async def _list_more(self) -> None:
        more = await self.link.call(ask.ListResults(self._player, len(self._results)))
        self._results += more
        self._may_have_more = len(more) == ask.RESULTS_A_PAGE
        self._table.add_rows(map(Text, self._cells(result)) for result in more)

    def _cells(self, result: Result) -> list[str]:
        own = next((each for each in result.placings if each.name == self._player), None)
        others = ", ".join(each.name for each in result.placings if each is not own)
        ended, game = age(time.time() - result.ended), result.game.title()
        if own:
            return [ended, game, f"{_outcome(own)} {own.rating_change or 'unrated'}", f"v {others}"]
        winners = " and ".join(each.name for each in result.placings if each.won) or "a bot"
        return [ended, game, f"{winners} won in round {result.rounds}", others]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "head_to_head" or bool(self._rivals)

    async def action_head_to_head(self) -> None:
        await self.app.push_screen(TextDialog(f"{self._player}, head to head", self._rivals))

    async def on_data_table_row_highlighted(self) -> None:
        if self._may_have_more and self._table.cursor_row >= len(self._results) - 1:
            with self.refusals_shown():
                await self._list_more()

    async def on_data_table_row_selected(self) -> None:
        with self.refusals_shown():
            game = await self.link.call(OpenReplay(result=self._results[self._table.cursor_row].id))
            await self.app.push_screen(ReplayScreen(self.session, game))


def _outcome(placing: Placing) -> str:
    return "won " if placing.won else "quit" if placing.quit else "lost"
