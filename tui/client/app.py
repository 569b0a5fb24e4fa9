"""The application: its theme, its input, and which screen an update from the server goes to."""

import asyncio
import io
import logging
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rich.console import Console
from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.message import Message
from textual.screen import Screen

from whomp.core.errors import WhompError
from whomp.core.text import sanitized
from whomp.tui.client.base_screen import BaseScreen, Page, is_too_small
from whomp.tui.client.input_order import InputQueue
from whomp.tui.client.keyboard import command_letter
from whomp.tui.client.look.ascii import AsciiOnly
from whomp.tui.client.look.terminal import locale_name
from whomp.tui.client.look.theme import theme_for
from whomp.tui.client.screens.menu import MenuScreen
from whomp.tui.client.session import Session, look_name
from whomp.tui.protocol.link import Link, Pushed
from whomp.tui.protocol.updates import Bulletin, Greeting, Update

_RIGHT_BUTTON = 3
_SYSTEMS: dict[str, Literal["standard", "256"]] = {"16": "standard", "256": "256"}


class WhompApp(App[None], inherit_bindings=False):
    TITLE = "Whomp"
    CSS_PATH = "whomp.tcss"
    ENABLE_COMMAND_PALETTE = False  # its screenshot command would write files on a host
    ALLOW_SELECT = False

    @dataclass
    class Updated(Message):
        update: Pushed

    def __init__(
        self, link: Link, greeting: Greeting, *, menu: bool = True, replay: Update | None = None
    ) -> None:
        """Without the `menu`, open on the link's table or on `replay`, and exit on leaving it."""
        super().__init__()
        self.session = Session(link, greeting, self._use_look)
        self.input = InputQueue(self, self._deliver)
        self.animation_level = "none"
        # No traceback on the player's screen: whoever ran the app reports `failure`.
        self._failure = io.StringIO()
        self.error_console = Console(file=self._failure, color_system=None)
        self._has_menu, self._replay = menu, replay
        # Set without its watcher, which would parse the stylesheet a second time.
        self.set_reactive(App.theme, self._register_look())
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def failure(self) -> str:
        """The report of the internal error that ended the app, if one did."""
        return self._failure.getvalue()

    def _use_look(self) -> None:
        self.theme = self._register_look()

    def _register_look(self) -> str:
        look, name = self.session.look, look_name(self.session.settings)
        system = _SYSTEMS.get(look.colours)
        self.console = Console(
            color_system=system or "truecolor", file=io.StringIO(), no_color=False
        )
        self._line_filters: list[LineFilter] = [] if look.unicode else [AsciiOnly()]
        if look.colours == "none":
            self._line_filters.append(NoColor())
        self.register_theme(theme_for(look, name))
        return name

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._line_filters

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from whomp.tui.client.driver import UnixDriver

        return UnixDriver

    def get_default_screen(self) -> Screen[None]:
        return MenuScreen(self.session) if self._has_menu else BaseScreen()

    async def on_mount(self) -> None:
        if not self.is_headless:
            asyncio.get_running_loop().set_exception_handler(self._report_loop_error)
        self.session.link.listen(lambda new: self.post_message(self.Updated(new)), self.exit)
        if self._replay:
            from whomp.tui.client.screens.replay import ReplayScreen

            await self.push_screen(ReplayScreen(self.session, self._replay))
        self.run_worker(self.input.run())

    def _report_loop_error(
        self, loop: asyncio.AbstractEventLoop, context: dict[str, object]
    ) -> None:
        """End the app on an error in a local server's task, as on an error in a screen."""
        error = context.get("exception")
        if isinstance(error, Exception) and "future" not in context:
            self.call_later(_raise, error)
        else:
            logging.getLogger("whomp").debug("%s: %r", context["message"], error)

    async def on_whomp_app_updated(self, message: Updated) -> None:
        from whomp.tui.client.screens.board import BoardScreen  # not needed for the menu
        from whomp.tui.client.screens.practice import board_screen

        if isinstance(message.update, Bulletin):
            self._pass_on(message.update)
            return
        if message.update.game:  # another game: it replaces whatever was open
            with self.batch_update():
                while len(self.screen_stack) > 1:
                    self.pop_screen()
                await self.push_screen(board_screen(self.session, message.update))
            return
        for screen in self.screen_stack:
            if isinstance(screen, BoardScreen):
                screen.receive(message.update)

    def _pass_on(self, bulletin: Bulletin) -> None:
        if bulletin.greeting:
            self.session.greet(bulletin.greeting)
        if bulletin.text:
            self.notify(bulletin.text, timeout=60, markup=False)
        for page in [screen for screen in self.screen_stack if isinstance(screen, Page)][-1:]:
            page.call_later(page.fetch_again)

    async def action_back(self) -> None:
        """Close the screen on top, or the app if there is nothing to go back to."""
        if len(self.screen_stack) > (1 if self._has_menu else 2):
            self.pop_screen()
        else:
            self.exit()

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Run an action, and show the player the message of any `WhompError` that it raises."""
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except WhompError as error:
            self._say(error)
            return True

    def _say(self, error: WhompError) -> None:
        if isinstance(self.screen, BaseScreen):
            self.screen.say(str(error))

    # Input

    def simulate_key(self, key: str) -> None:
        """Queue a key on behalf of a click, ahead of any input that came after the click."""
        self.input.put(events.Key(key, None), first=True)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.AppBlur):  # ignored, or a new screen would have no focus
            return
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif isinstance(event, events.Key) and event.key == "ctrl+c":
            self.exit()
        else:
            self.input.put(event)

    async def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.MouseEvent) and event.button == _RIGHT_BUTTON:
            if not isinstance(event, events.MouseUp):
                return
            event = events.Key("escape", None)
        if isinstance(event, events.Paste):
            event = events.Paste(sanitized(event.text, 2000))
        if isinstance(event, events.Key):
            await self._deliver_key(event)
        elif not is_too_small(self.size):
            if isinstance(event, events.MouseDown) and await self._comes_too_soon(agrees=True):
                return
            await super().on_event(event)

    async def _comes_too_soon(self, agrees: bool) -> bool:
        """Let the screen catch up, and return whether the input would answer an unseen question."""
        screen = self.screen
        asks = isinstance(screen, BaseScreen) and await screen.catch_up()
        return self.screen is not screen or (asks and agrees)

    async def _deliver_key(self, event: events.Key) -> None:
        if event.key == "ctrl+z":
            return self._suspend()
        if is_too_small(self.size):
            return self.exit() if event.key == "q" else None
        self.clear_notifications()
        if await self._comes_too_soon(agrees=event.key in ("enter", "space")):
            return None
        letter, focused = event.character or "", self.focused
        if letter.isalpha() and not (letter.isascii() and letter.islower()):
            wanted = focused and focused.check_consume_key(event.key, letter)
            if not wanted and event.key not in self.screen.active_bindings:
                try:
                    letter = command_letter(letter, locale_name(os.environ))
                except WhompError as error:
                    return self._say(error)
                event = events.Key(letter, letter)
        return await super().on_event(event)

    def _suspend(self) -> None:
        """Stop the whole job, as Ctrl+Z would, if there is a shell to return to."""
        if sys.platform != "win32" and os.getpgrp() != os.getsid(0) and not self.is_headless:
            with self.suspend():
                handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                os.killpg(0, signal.SIGTSTP)
                signal.signal(signal.SIGTSTP, handler)


def _raise(error: Exception) -> None:
    raise error
