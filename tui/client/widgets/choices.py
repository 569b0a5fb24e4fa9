"""A menu whose entries may each have a key."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rich.cells import cell_len
from textual import events
from textual.binding import Binding
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from whomp.tui.client.lines import Line, Span, cell, line
from whomp.tui.client.widgets.text import content

T = TypeVar("T")


@dataclass(frozen=True)
class Choice(Generic[T]):
    label: str
    value: T | None  # None for a heading, which cannot be chosen
    key: str = ""
    note: Line = field(default_factory=list)


class ChoiceList(OptionList, Generic[T]):
    BINDINGS = [
        Binding("enter,space", "select", "choose"),
        Binding("down,tab", "cursor_down", show=False),
        Binding("up,shift+tab", "cursor_up", show=False),
    ]

    def __init__(self, choices: Iterable[Choice[T]] = ()) -> None:
        super().__init__(compact=True)
        self.offer(choices)

    def offer(self, choices: Iterable[Choice[T]]) -> None:
        self.choices = list(choices)
        self._label_width = max((cell_len(c.label) for c in self.choices if c.value), default=0)
        self.set_options(Option("", disabled=choice.value is None) for choice in self.choices)
        self.action_first()
        self._draw()

    def change(self, choices: Iterable[Choice[T]]) -> None:
        """As `offer`, but the cursor keeps its entry, so that a key does not land on another."""
        if (choices := list(choices)) != self.choices:
            values, chosen = [choice.value for choice in choices], self.chosen
            self.offer(choices)
            self.highlighted = values.index(chosen) if chosen in values else self.highlighted

    def _draw(self) -> None:
        """Draw the entries. The highlighted one drops its colours, which might not show there."""
        keyed = any(choice.key for choice in self.choices)
        for index, choice in enumerate(self.choices):
            label = cell(choice.label, self._label_width + 2) if choice.note else choice.label
            key = Span(f"{choice.key:1}  ", "key") if keyed and choice.value is not None else ""
            spans = line(" ", key, label, choice.note)
            if index == self.highlighted:
                spans = [Span(span.text) for span in spans]
            self.replace_option_prompt_at_index(index, content([spans]))

    def on_option_list_option_highlighted(self) -> None:
        self._draw()

    @property
    def chosen(self) -> T | None:
        return None if self.highlighted is None else self.choices[self.highlighted].value

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return any(choice.key == character for choice in self.choices)

    def on_key(self, event: events.Key) -> None:
        keys = [choice.key for choice in self.choices]
        if event.character in keys:
            event.stop()
            self.highlighted = keys.index(event.character)
            self.action_select()
