"""Textual's inputs, with the little that Whomp adds to them."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.widgets import Input, Select

from whomp.core.text import JOINERS


class TextInput(Input):
    """An `Input` that takes joiners, which some scripts need, and as much of a paste as fits."""

    def __init__(self, text: str, limit: int, placeholder: str = "", pattern: str = ".*") -> None:
        super().__init__(text, placeholder, max_length=limit, restrict=pattern, compact=True)
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        room = (self.max_length or 0) - len(self.value) + abs(end - start)
        super().replace(text[: max(room, 0)], start, end)

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in JOINERS:
            self.insert_text_at_cursor(event.character)


class Chooser(Select[int]):
    """Its values are places among `labels`, since a `Select` cannot hold None."""

    BINDINGS = [Binding("left", "step(-1)"), Binding("right", "step(1)")]

    def __init__(self, labels: Sequence[str], chosen: int) -> None:
        self._count, options = len(labels), [(Text(label), at) for at, label in enumerate(labels)]
        super().__init__(options, value=chosen, allow_blank=False, compact=True)

    def action_step(self, step: int) -> None:
        self.value = ((self.selection or 0) + step) % self._count
