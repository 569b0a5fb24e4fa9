"""The chat dialog: what has been said at the table, and a field to say more."""

from collections.abc import Awaitable, Callable, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from whomp.saves.match import Note
from whomp.tui.client.dialogs.prompt import PromptDialog
from whomp.tui.client.games.log import chat_line
from whomp.tui.client.lines import dim
from whomp.tui.client.widgets.text import content
from whomp.tui.protocol.requests import MAX_CHAT


class ChatDialog(PromptDialog):
    BINDINGS = [
        Binding("pageup", "scroll_chat(-1)", "earlier", priority=True),
        Binding("pagedown", "scroll_chat(1)", show=False, priority=True),
    ]

    def __init__(self, said: Sequence[Note], say: Callable[[str], Awaitable[object]]) -> None:
        super().__init__("Chat", say, limit=MAX_CHAT)
        self._text = Static()
        self._history = VerticalScroll(self._text, id="history", can_focus=False)
        self._said = said

    def compose_body(self) -> ComposeResult:
        yield self._history
        yield from super().compose_body()

    def on_mount(self) -> None:
        self._history.anchor()
        self.show_said()

    def show_said(self) -> None:
        self._text.update(content([*map(chat_line, self._said)] or [[dim("Nothing said yet.")]]))

    def action_scroll_chat(self, pages: int) -> None:
        self._history.scroll_page_down() if pages > 0 else self._history.scroll_page_up()
