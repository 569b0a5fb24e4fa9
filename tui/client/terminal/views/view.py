"""What every view shares: a heading or a frame, the key bar, and the keys of its page's actions."""

from collections.abc import Sequence
from itertools import takewhile
from typing import ClassVar, Generic, TypeVar, cast

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from whomp.tui.client.lines import Keys, Line, Span, line, width_of, wrap
from whomp.tui.client.model.client import Client, Opened
from whomp.tui.client.model.pages import Page, PageAction
from whomp.tui.client.terminal.input_order import is_typing
from whomp.tui.client.terminal.look.look import Look
from whomp.tui.client.terminal.widgets.text import KeyBar, Lines

P = TypeVar("P", bound=Page, covariant=True)
_BACK = "escape", "backspace", "q"


class View(Vertical, Generic[P]):
    SITS_LOW: ClassVar[bool] = False  # as a dialog, so that it hides little of the map

    _has_begun = False  # until then it has no widgets to show a page in

    def __init__(self, client: Client, opened: Opened, look: Look) -> None:
        super().__init__(classes="-dialog" if opened.page.is_dialog else "")
        self.client, self.opened, self.look = client, opened, look
        self.is_on_top = True
        self._heading, self.bar = Lines(id="heading"), KeyBar()
        self._shown: Page | None = None

    @property
    def page(self) -> P:
        return cast(P, self.opened.page)

    def compose(self) -> ComposeResult:
        if not self.page.is_dialog:
            yield self._heading
        yield from self.compose_body()
        yield self.bar

    def compose_body(self) -> ComposeResult:
        yield from ()

    async def on_mount(self) -> None:
        await self.begin(self.opened)
        if self.page.every:
            self.set_interval(self.page.every, self.client.refresh_soon)

    async def begin(self, opened: Opened) -> None:
        self.opened, self._shown, self.display, self._has_begun = opened, None, True, True
        await self.follow()
        self.screen.set_focus(next(iter(self.screen.focus_chain), None), scroll_visible=False)

    async def follow(self) -> None:
        """Show the page, if it is another than was shown."""
        if self._has_begun and self._shown is not self.page:
            is_first, self._shown = self._shown is None, self.page
            await self.show(is_first)
            self.redraw()

    async def show(self, is_first: bool) -> None:
        """Bring the widgets up to date with the page."""

    def redraw(self) -> None:
        """Draw what depends on the size or the cursor."""
        self._heading.show([line(Span(self.page.title, "title"), "  ", self.page.remark)])
        named = [(each.key.split()[0], each.label) for each in self.actions() if each.key]
        self.bar.prompt = [], [*self.usual_keys(), *named], ()

    def usual_keys(self) -> Keys:
        return [("escape", "close" if self.page.is_dialog else "back")]

    def actions(self) -> Sequence[PageAction]:
        """Those that have a key in the bar now."""
        return self.page.actions

    def say(self, text: Line) -> bool:
        """Show a notice until the next key, or return False if this view has no place for one."""
        return False

    async def skip_animation(self) -> bool:
        """Skip any animation. Return whether that brought up a question, which is still unread."""
        return False

    def takes(self, letter: str) -> bool:
        """Whether the letter means something as it is, so that it is not read as another."""
        return is_typing(self.app) or self._action_for(letter) is not None

    def _action_for(self, key: str) -> PageAction | None:
        return next((each for each in self.actions() if key in each.key.split()), None)

    async def press(self, key: str) -> bool:
        """Handle a key, or return False to leave it to the widget that has the focus."""
        if is_typing(self.app) and key != "escape":
            return False
        if action := self._action_for(key):
            await self.client.choose(self.opened, action)
        elif key in _BACK:
            self.client.close(self.opened)
        return bool(action) or key in _BACK


def wrapped(lines: Sequence[Line], width: int) -> list[list[Line]]:
    """Return the rows of each line. They hang under its text if a `key` leads it."""
    leads = (width_of(takewhile(lambda span: span.role in ("key", "cell"), said)) for said in lines)
    return [wrap(said, width, min(next(leads), width // 2)) for said in lines]


def scroll_by_page(widget: Widget, key: str) -> None:
    (widget.scroll_page_up if key == "pageup" else widget.scroll_page_down)(animate=False)
