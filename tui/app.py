"""The application: its look, its link to a host, and the order in which keys are handled."""

import asyncio
import contextlib
import io
import logging
import os
import signal
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from rich.console import Console
from textual import events
from textual.app import App
from textual.filter import LineFilter

from whomp.core.text import JOINERS
from whomp.tui.host.link import Link
from whomp.tui.look.ascii import AsciiOnly
from whomp.tui.look.look import Look
from whomp.tui.screens.page import Page
from whomp.tui.settings import Settings
from whomp.tui.widgets.pane import Pressed

if TYPE_CHECKING:
    from whomp.tui.host.messages import Update
    from whomp.tui.host.seating import TableSpec

Opening = Callable[["WhompApp"], Awaitable[object]]
_SYSTEMS: dict[str, Literal["standard", "256", "truecolor"]] = {
    "truecolor": "truecolor",
    "256": "256",
}
_log = logging.getLogger("whomp")


class WhompApp(App[None], inherit_bindings=False):
    TITLE = "Whomp"
    ENABLE_COMMAND_PALETTE = False  # its screenshot command would write files on a host
    ALLOW_SELECT = False

    def __init__(
        self,
        link: Link,
        settings: Settings,
        opening: Opening | None = None,
        *,
        notice: str = "",
        rejoin_code: str = "",
    ) -> None:
        super().__init__(ansi_color=True)  # colours are the look's own, not to be converted
        self.link, self.notice, self.rejoin_code = link, notice, rejoin_code
        self.failure: BaseException | None = None
        self.last_tables: dict[bool, TableSpec] = {}  # what was last started, shared or not
        self._opening = opening
        self._ascii = [AsciiOnly()]
        link.on_update, link.on_lost = self._receive, self.exit
        self.use(settings)

    def use(self, settings: Settings) -> None:
        self.settings = settings
        self.look = look = Look(settings, os.environ)
        system = _SYSTEMS.get(look.colours, "standard")
        self.console = Console(
            color_system=system, file=io.StringIO(), force_terminal=True, _environ={}
        )
        for page in self.pages:
            page.refresh_page(force=True)

    async def remember(self, settings: Settings) -> None:
        from whomp.tui.host.messages import PutSettings

        before, self.settings = self.settings, settings
        looks = [(s.theme, s.palette, s.colours, s.characters) for s in (before, settings)]
        if looks[0] != looks[1]:
            self.use(settings)
        await self.link.call(PutSettings(settings))

    def get_line_filters(self) -> Sequence[LineFilter]:
        return () if self.look.unicode else self._ascii

    def get_default_screen(self) -> Page:
        if self._opening:
            return Page()
        from whomp.tui.screens.menu import MenuPage

        return MenuPage()

    @property
    def pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    async def on_mount(self) -> None:
        loop = asyncio.get_running_loop()
        if not self.is_headless:
            loop.set_exception_handler(self._report_loop_error)
            for name in ("SIGHUP", "SIGTERM", "SIGINT"):
                with contextlib.suppress(AttributeError, NotImplementedError):  # not on Windows
                    loop.add_signal_handler(getattr(signal, name), self._stop_on_signal)
        if self._opening:
            await self._opening(self)

    def _stop_on_signal(self) -> None:
        self.link.close()  # first, since a terminal that has gone may hold up the rest
        self.exit()

    def _report_loop_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if isinstance(error, Exception) and "future" not in context:
            self._handle_exception(error)
        else:
            _log.warning("%s", context["message"], exc_info=error)

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or error
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """No traceback on the player's screen: whoever ran the app reports `failure`."""

    # Keys and clicks are handled one at a time and in order, so that typing ahead of a
    # dialog or a new page lands where it was meant to.

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            joiner = event.character in tuple(JOINERS)
            printable = joiner or (event.is_printable and event.character != " ")
            await self._press(event.character or "" if printable else event.key)
        elif isinstance(event, events.Paste):
            self.pages[-1].paste(event.text)
        else:
            await super().on_event(event)

    async def on_pressed(self, message: Pressed) -> None:
        await self._press(message.key)

    async def _press(self, key: str) -> None:
        if key == "ctrl+c":
            self.exit()
        elif self.pages and not self._exit:
            await self.pages[-1].handle(key)

    def _receive(self, update: "Update") -> None:
        from whomp.tui.screens.board import BoardPage

        boards = [
            page for page in self.pages if isinstance(page, BoardPage) and page.link is self.link
        ]
        if update.setup is not None:  # another game: it replaces whatever was open
            while len(self.screen_stack) > 1:
                self.pop_screen()
            self.push_screen(BoardPage(self.link, update))
        elif boards:
            boards[0].take(update)

    def back(self) -> None:
        """Close the page on top, and the app if there is nothing to go back to."""
        if len(self.screen_stack) <= 1 + bool(self._opening):
            self.exit()
        else:
            self.pop_screen()
