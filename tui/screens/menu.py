"""The first page. What it needs of the games is loaded after it has been drawn."""

import asyncio
from typing import TYPE_CHECKING

from whomp.tui.lines import Keys, Line, Span, centred, dim, line
from whomp.tui.screens.form_page import FormPage
from whomp.tui.widgets.dialogs import Menu, Question
from whomp.tui.widgets.form import Row

if TYPE_CHECKING:
    from whomp.saves.schema import Summary

_LETTERS = (
    ("█   █", "█ ▄ █", "█▀ ▀█"),
    ("█   █", "█▀▀▀█", "█   █"),
    ("▄▀▀▀▄", "█   █", "▀▄▄▄▀"),
    ("█▄ ▄█", "█ ▀ █", "█   █"),
    ("█▀▀▀▄", "█▄▄▄▀", "█    "),
)


class MenuPage(FormPage):
    def __init__(self) -> None:
        super().__init__()
        self._latest: tuple[str, Summary] | None = None
        self._newcomer = False
        self._looking: asyncio.Task[None] | None = None

    def on_mount(self) -> None:
        if self.whomp.notice:
            self.say(self.whomp.notice)

    def on_screen_resume(self) -> None:
        self._looking = None
        self.call_after_refresh(self._look_for_saves)

    def _look_for_saves(self) -> "asyncio.Task[None]":
        self._looking = self._looking or asyncio.create_task(self._find_latest())
        return self._looking

    async def _find_latest(self) -> None:
        from whomp.saves.store import latest_unfinished
        from whomp.tui.host.messages import ListSaves

        entries = await self.whomp.link.call(ListSaves())
        entry = latest_unfinished(entries)
        self._latest = (entry.file, entry.summary) if entry and entry.summary else None
        self._newcomer, self.form.index = not entries, 0
        self.refresh_page()

    async def press(self, key: str) -> None:
        await self._look_for_saves()
        if not await self.form.press(key) and key == "q":
            self.app.exit()

    def rows(self) -> list[Row]:
        hosted, latest = self.whomp.link.hosted, self._latest
        learn = "New here? Start with a lesson" if self._newcomer else ""
        rows = [
            Row("Play alone" if hosted else "New game", self._new_game, key="n"),
            Row("My games" if hosted else "Load", self._load, key="l"),
            Row("Learn", self._learn, [Span(learn, "accent")], key="t"),
            Row("Settings", self._settings, key="s"),
            Row("Quit", self.app.exit, key="q"),
        ]
        if hosted:
            rows[1:1] = [
                Row("Open a table", lambda: self._new_game(shared=True), key="o"),
                Row("Join or watch", self._lobby, key="j"),
            ]
        if self.whomp.rejoin_code:
            rows.insert(
                -1, Row("Rejoin", self._ask_code, "with a code from an earlier visit", key="r")
            )
        if latest:
            about = f"{latest[1].game.title()}, round {latest[1].round}"
            rows.insert(0, Row("Continue", self._continue, about, key="c"))
        return rows

    def keys(self) -> Keys:
        return ("up", ""), ("down", "move"), ("enter", "choose"), ("q", "quit")

    def lay_out(self, width: int, height: int) -> None:
        top = max(1, (height - 19) // 2)
        self.body.place((width - self.form_width) // 2, top, self.form_width, height - top)

    def body_lines(self, width: int, height: int) -> list[Line]:
        if self.whomp.look.unicode:
            logo = [
                [Span(f" {rows[y]} ", f"side{n}") for n, rows in enumerate(_LETTERS)]
                for y in range(3)
            ]
        else:
            logo = [[], [Span(f"  {char}  ", f"side{n}") for n, char in enumerate("WHOMP")], []]
        top = [*logo, [], [dim("Two strategy games on one world")], []]
        lines = [centred(row, width) for row in top]
        lines += [line(" " * 14, row) for row in self.form.lines(width - 14, self.form.height)]
        if code := self.whomp.rejoin_code:
            lines[-1] = centred(line("Your rejoin code: ", Span(code, "title")), width)
            lines.append(centred([dim("Note it down: it brings you back to your games.")], width))
        return lines

    async def _continue(self) -> None:
        from whomp.tui.screens.load import resume

        if self._latest:
            await resume(self, self._latest[0])

    async def _new_game(self, shared: bool = False) -> None:
        from whomp.tui.screens.new_game import open_new_game

        await open_new_game(self.whomp, shared)

    async def _load(self) -> None:
        from whomp.tui.screens.load import open_saves

        await open_saves(self.whomp)

    async def _lobby(self) -> None:
        from whomp.tui.screens.lobby import LobbyPage

        await self.app.push_screen(LobbyPage())

    async def _settings(self) -> None:
        from whomp.tui.screens.settings import SettingsPage

        await self.app.push_screen(SettingsPage())

    def _learn(self) -> None:
        from whomp.tui.screens.lesson import learning_rows

        self.ask(Menu("Learn", lambda: learning_rows(self), help_rows=3))

    def _ask_code(self) -> None:
        from whomp.tui.host.messages import Rejoin

        async def rejoin(code: str) -> None:
            self.whomp.use(await self.whomp.link.call(Rejoin(code)))
            self.whomp.rejoin_code = code.upper()
            await self._find_latest()

        self.ask(Question("Your rejoin code", rejoin, limit=30))
