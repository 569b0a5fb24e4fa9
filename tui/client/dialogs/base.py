"""The base of all dialogs, and the simplest ones: a choice, a confirmation and a text."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from whomp.tui.client.base_screen import BaseScreen
from whomp.tui.client.lines import Line, line
from whomp.tui.client.widgets.choices import Choice, ChoiceList
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.text import Lines, content

T = TypeVar("T")


class Dialog(BaseScreen[T], ModalScreen[T]):
    BINDINGS = [Binding("escape,backspace,q", "dismiss", "close")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self.title or "")
            yield from self.compose_body()
            yield BindingsBar()

    def compose_body(self) -> ComposeResult:
        yield from ()


class ChoiceDialog(Dialog[T]):
    def __init__(self, title: str, choices: Iterable[Choice[T]], text: Sequence[Line] = ()) -> None:
        super().__init__(title)
        self._list, self._text = ChoiceList(choices), text

    def compose_body(self) -> ComposeResult:
        if self._text:
            yield Static(content(self._text), id="text")
        yield self._list

    def on_option_list_option_selected(self) -> None:
        self.dismiss(self._list.chosen)


class ConfirmDialog(ChoiceDialog[bool]):
    """Asks before something that cannot be taken back. The safe answer is the default."""

    def __init__(self, title: str, text: str, answer: str) -> None:
        choices = Choice("Cancel", False, "n"), Choice(answer, True, "y")
        super().__init__(title, choices, [line(text)])


class TextDialog(Dialog[None]):
    BINDINGS = [Binding("enter", "dismiss", show=False)]

    def __init__(self, title: str, lines: Sequence[Line]) -> None:
        super().__init__(title)
        self._rows = lines

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(Lines(self._rows))
