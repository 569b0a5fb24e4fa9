"""The application: its theme, its input, and a screen for each of the model's pages."""

import asyncio
import io
import logging
import os
import signal
import sys
from collections import deque
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Literal, cast

from rich.console import Console
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message import Message
from textual.notifications import SeverityLevel
from textual.screen import Screen

from whomp.core.errors import WhompError
from whomp.core.text import sanitized
from whomp.saves.settings import Settings
from whomp.tui.client.lines import Line, Span, line, sentence, text_of
from whomp.tui.client.model.client import Client, Notice, Opened
from whomp.tui.client.model.pages import QrCode
from whomp.tui.client.terminal.input_order import InputQueue
from whomp.tui.client.terminal.keyboard import command_letter
from whomp.tui.client.terminal.look.ascii import AsciiOnly
from whomp.tui.client.terminal.look.look import Look
from whomp.tui.client.terminal.look.terminal import locale_name
from whomp.tui.client.terminal.look.theme import NoColours, theme_for
from whomp.tui.client.terminal.screen import PageScreen, is_too_small
from whomp.tui.client.terminal.widgets.text import COPIED

_RIGHT_BUTTON = 3
_SYSTEMS: dict[str, Literal["standard", "256"]] = {"16": "standard", "256": "256"}


def _look_name(settings: Settings) -> str:
    """Return the theme's name, which is the same for any two settings that look alike."""
    return f"whomp-{settings.theme}-{settings.palette}-{settings.colours}-{settings.characters}"


class WhompApp(App[None], inherit_bindings=False):
    TITLE = "Whomp"
    CSS_PATH = "whomp.tcss"
    ENABLE_COMMAND_PALETTE = False  # its screenshot command would write files on a host
    ALLOW_SELECT = False

    class Changed(Message):
        pass

    def __init__(self, client: Client) -> None:
        super().__init__()
        self.client = client
        self.input = InputQueue(self, self._deliver)
        self.animation_level = "none"
        # No traceback on the player's screen: whoever ran the app reports `failure`.
        self._failure = io.StringIO()
        self.error_console = Console(file=self._failure, color_system=None)
        self._is_behind = True  # until the first screen is up
        # Set without its watcher, which would parse the stylesheet a second time.
        self.set_reactive(App.theme, self._register_look())
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def failure(self) -> str:
        """The report of the internal error that ended the app, if one did."""
        return self._failure.getvalue()

    def _register_look(self) -> str:
        settings = self.client.settings
        self.look = look = Look(settings, os.environ)
        self.client.needs_letters, name = look.lettered, _look_name(settings)
        system = _SYSTEMS.get(look.colours) or "truecolor"
        self.console = Console(color_system=system, file=io.StringIO(), no_color=False)
        self._line_filters: list[LineFilter] = [] if look.unicode else [AsciiOnly()]
        if look.colours == "none":
            self._line_filters.append(NoColours())
        self.register_theme(theme_for(look, name))
        return name

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._line_filters

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from whomp.tui.client.terminal.driver import UnixDriver

        return UnixDriver

    def get_default_screen(self) -> Screen[None]:
        return self._screen_for(self.client.pages[0]) if self.client.has_menu else Screen()

    def _screen_for(self, opened: Opened) -> PageScreen:
        return PageScreen(self.client, opened, self.look)

    async def on_mount(self) -> None:
        if not self.is_headless:
            asyncio.get_running_loop().set_exception_handler(self._report_loop_error)
        client = self.client
        client.on_change = self._note_change
        client.start()
        self.run_worker(self.input.run())

    def on_ready(self) -> None:
        self._is_behind = False
        self._note_change()

    def _report_loop_error(self, loop: object, context: dict[str, object]) -> None:
        """End the app on an error in a local server's task, as on an error in a screen."""
        error = context.get("exception")
        if isinstance(error, Exception) and "future" not in context:
            self.call_later(_raise, error)
        else:
            logging.getLogger("whomp").debug("%s: %r", context["message"], error)

    # Following the model

    def _note_change(self) -> None:
        if not self._is_behind:
            self._is_behind = self.post_message(self.Changed())

    async def on_whomp_app_changed(self) -> None:
        client, self._is_behind = self.client, False
        if client.has_ended or not client.pages:
            return self.exit() if client.has_ended else None
        if not all(screen.is_attached for screen in self.screen_stack):
            return None  # it is ending, and Textual would refuse a new widget
        if _look_name(client.settings) != self.theme:
            self.theme = self._register_look()
        screens = [screen for screen in self.screen_stack if isinstance(screen, PageScreen)]
        wanted = [opened for opened in client.pages if not opened.page.is_dialog]
        with self.batch_update() if [s.opened for s in screens] != wanted else nullcontext():
            while [screen.opened for screen in screens] != wanted[: len(screens)]:
                screens.pop()
                self.pop_screen()
            for opened in wanted[len(screens) :]:
                screens.append(self._screen_for(opened))
                await self.push_screen(screens[-1])
            self._show_notices(screens[-1])
            for screen in screens:
                await screen.follow(self.look, is_on_top=screen is screens[-1])
        return None

    def _show_notices(self, screen: PageScreen) -> None:
        notices, self.client.notices = self.client.notices, deque[Notice]()
        said = Line()
        for text, kind in notices:
            if kind == "copy":
                self.copy_to_clipboard(text)
                if isinstance(self.client.pages[-1].page.figure, QrCode):  # which says so itself
                    continue
                text, kind = f"{COPIED}: {text}", "accent"
            if kind == "news":
                self.notify(text, timeout=60, markup=False)
            else:
                said += line(" " * bool(said), Span(sentence(text), kind))
        if said and not screen.view.say(said):
            severity: SeverityLevel = "warning" if said[0].role == "warn" else "information"
            self.notify(text_of(said), severity=severity, timeout=20, markup=False)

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
        elif isinstance(screen := self.screen, PageScreen) and not is_too_small(self.size):
            if isinstance(event, events.MouseDown) and await self._comes_too_soon(agrees=True):
                return
            if not (isinstance(event, events.MouseEvent) and screen.is_under_dialog(event)):
                await super().on_event(event)

    async def _comes_too_soon(self, agrees: bool) -> bool:
        """Let the screen catch up, and return whether the input would answer an unseen question."""
        client, screen = self.client, self.screen
        if not isinstance(screen, PageScreen):
            return True
        top = screen.top_view.opened
        await client.refresh()
        asks = await screen.view.skip_animation()
        if self._is_behind:
            await self.input.wait_until_handled()
        return screen.top_view.opened is not top or not screen.is_active or (asks and agrees)

    async def _deliver_key(self, event: events.Key) -> None:
        if event.key == "ctrl+z":
            return self._suspend()
        if event.key == "ctrl+l":
            self.screen.refresh()
            return None
        if is_too_small(self.size):
            return self.exit() if event.key == "q" else None
        self.clear_notifications()
        if await self._comes_too_soon(agrees=event.key in ("enter", "space")):
            return None
        view = cast(PageScreen, self.screen).top_view
        key = event.key
        if event.character and event.is_printable and key != "space":
            key = event.character  # as commands name it: "?", not "question_mark"
        if len(key) == 1 and key.isalpha() and not view.takes(key):
            try:
                key = command_letter(key, locale_name(os.environ))
            except WhompError as error:
                return self.client.say(str(error))
        return None if await view.press(key) else await super().on_event(event)

    def _suspend(self) -> None:
        """Stop the whole job, as Ctrl+Z would, if there is a shell to return to."""
        if sys.platform != "win32" and os.getpgrp() != os.getsid(0) and not self.is_headless:
            with self.suspend():
                handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                os.killpg(0, signal.SIGTSTP)
                signal.signal(signal.SIGTSTP, handler)


def _raise(error: Exception) -> None:
    raise error
