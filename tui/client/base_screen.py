"""What every screen and dialog shares: warnings, opening dialogs, and the minimum size."""

import contextlib
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeVar

from textual.binding import Binding
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from whomp.core.errors import WhompError
from whomp.tui.client.lines import sentence
from whomp.tui.client.session import Session

MIN_WIDTH, MIN_HEIGHT = 80, 24
COPIED = "copied, if your terminal allows that"
T = TypeVar("T")
Answer = TypeVar("Answer")


def is_too_small(size: Size) -> bool:
    return size.width < MIN_WIDTH or size.height < MIN_HEIGHT


class TooSmallNotice(Static):
    def render(self) -> str:
        width, height = self.app.size
        return f"Whomp needs {MIN_WIDTH}x{MIN_HEIGHT}; this is {width}x{height}. Please enlarge it."


class BaseScreen(Screen[T]):
    @property
    def focus_chain(self) -> list[Widget]:
        """The focusable widgets, in the order they were composed.

        Textual sorts them by position, which may be out of date when a key is typed ahead.
        """
        return sorted(super().focus_chain, key=self.walk_children(Widget).index)

    def say(self, text: str) -> None:
        """Show a warning, until the next key."""
        self.notify(sentence(text), severity="warning", timeout=20, markup=False)

    @contextlib.contextmanager
    def refusals_shown(self) -> Iterator[None]:
        """Show a `WhompError` as a warning. For handlers and workers: the app covers actions."""
        try:
            yield
        except WhompError as error:
            self.say(str(error))

    async def open_dialog(
        self, dialog: Screen[Answer], then: Callable[[Answer], Awaitable[object]]
    ) -> None:
        """Open `dialog`, and pass on its answer unless that is None or False."""

        async def answered(answer: Answer | None) -> None:
            if answer is not None and answer is not False:
                with self.refusals_shown():
                    await then(answer)

        await self.app.push_screen(dialog, answered)

    async def catch_up(self) -> bool:
        """Bring the display up to date. The app awaits this before each key or click.

        Returns whether that has brought up a question, which the player cannot have read yet.
        """
        return False

    def on_resize(self) -> None:
        notices = self.query_children(TooSmallNotice)
        if not is_too_small(self.app.size):
            notices.remove()
        elif not notices:
            self.mount(TooSmallNotice())


class Page(BaseScreen[None]):
    """A screen that fills the terminal."""

    BINDINGS = [Binding("escape,backspace,q", "app.back", "back")]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.link = session, session.link

    async def fetch_again(self) -> None:
        """Reload the page's data. Called when the server reports a change away from the table."""

    def show_notices(self) -> None:
        if self.session.notices:
            self.say("; ".join(self.session.notices))
            self.session.notices = []
