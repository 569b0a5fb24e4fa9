"""Forms: labelled inputs that the arrow keys move among, with a line of help for each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical, VerticalScroll
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label, Select, Static

from whomp.ai.rivals import RIVALS, ratings_at
from whomp.ai.roster import LEVEL_TITLES
from whomp.core.text import JOINERS
from whomp.saves.match import MAX_NAME
from whomp.tui.client.lines import Line, line, seat_chip
from whomp.tui.client.widgets.text import content
from whomp.tui.protocol.tables import BotSeat, Holder, OpenSeat, Person

T = TypeVar("T")


class TextInput(Input):
    """An `Input` that takes joiners, which some scripts need, and as much of a paste as fits."""

    def __init__(self, text: str, limit: int, placeholder: str = "", pattern: str = ".*") -> None:
        super().__init__(text, placeholder, max_length=limit, restrict=pattern, compact=True)
        self.select_on_focus = self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        room = (self.max_length or 0) - len(self.value) + abs(end - start)
        super().replace(text[: max(room, 0)], start, end)

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in JOINERS:
            self.insert_text_at_cursor(event.character)


class Chooser(Select[T]):
    BINDINGS = [
        Binding("left", "step(-1)", "previous"),
        Binding("right", "step(1)", "next"),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]

    def __init__(self, labels: Mapping[T, str], value: T) -> None:
        self._values = list(labels)
        options = [(Text(label), option) for option, label in labels.items()]
        super().__init__(options, value=value, allow_blank=False, compact=True)

    def action_step(self, step: int) -> None:
        at = [value == self.value for value in self._values].index(True)
        self.value = self._values[(at + step) % len(self._values)]


class Field(HorizontalGroup, Generic[T]):
    @dataclass
    class Changed(Message):
        field: Widget

    def __init__(self, key: str, label: Line, value: T, help: str, *inputs: Widget) -> None:
        super().__init__(Label(content([label])), *inputs)
        self.key, self.value, self.help = key, value, help

    def _take(self, value: T) -> None:
        if value != self.value:  # inputs also report the value that they start with
            self.value = value
            self.post_message(self.Changed(self))


class ChoiceField(Field[T]):
    def __init__(self, key: str, labels: Mapping[T, str], value: T, help: str) -> None:
        # A value from a file, or from before a limit changed, may not be among the usual ones.
        self._chooser = Chooser({**labels, value: labels.get(value, str(value))}, value)
        super().__init__(key, line(key.capitalize()), value, help, self._chooser)

    def set(self, value: T) -> None:
        """Set the value without posting `Changed`."""
        self.value = self._chooser.value = value

    def on_select_changed(self) -> None:
        if (value := self._chooser.selection) is not None:
            self._take(value)


def word_field(key: str, words: tuple[str, ...], value: str, help: str) -> ChoiceField[str]:
    return ChoiceField(key, {word: word for word in words}, value, help)


class TextField(Field[str]):
    def __init__(self, key: str, text: TextInput, help: str) -> None:
        super().__init__(key, line(key.capitalize()), text.value, help, text)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._take(event.value)


class SeatField(Field[Holder]):
    def __init__(
        self, seat: int, holder: Holder, game: str, players: int, may_be_open: bool = False
    ) -> None:
        ratings = ratings_at(game, players)
        kinds: dict[Holder, str] = {Person(): "Me" if may_be_open else "Person"}
        if may_be_open:
            kinds[OpenSeat()] = "Open"
        kinds |= {BotSeat(bot): f"{r.title} {ratings[bot]}" for bot, r in RIVALS.items()}
        kinds |= {BotSeat(level): f"{title} bot" for level, title in reversed(LEVEL_TITLES.items())}
        kind, name = (Person(), holder.name) if isinstance(holder, Person) else (holder, "")
        self._kind = Chooser(kinds | {kind: kinds.get(kind, "Own bot")}, kind)
        self._person = TextInput(name, MAX_NAME, "name")
        label, help = line(f"Seat {seat + 1} ", seat_chip(seat)), "A person, with a name, or a bot."
        if may_be_open:
            help = "You, whoever joins or is invited, or a bot. Bots fill seats left open."
        super().__init__("seat", label, holder, help, self._kind, self._person)
        self._usual_help = help
        self._describe(holder)
        self._is_named = not may_be_open  # with others, one goes by the account's name
        self.set_class(isinstance(holder, Person) and self._is_named, "-person")

    def _describe(self, holder: Holder) -> None:
        rival = RIVALS.get(holder.bot) if isinstance(holder, BotSeat) else None
        self.help = rival.about if rival else self._usual_help

    def on_select_changed(self) -> None:
        kind = self._kind.selection or Person()
        self._describe(kind)
        self.set_class(kind == Person() and self._is_named, "-person")
        self._take(Person(self._person.value) if kind == Person() else kind)

    def on_input_changed(self) -> None:
        self.on_select_changed()


class Form(Vertical):
    BINDINGS = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
        Binding("home,pageup", "jump(0)", show=False),
        Binding("end,pagedown", "jump(-1)", show=False),
    ]

    def __init__(self, *rows: Widget) -> None:
        super().__init__()
        self._rows, self._help = rows, Static(id="help", markup=False)

    def compose(self) -> ComposeResult:
        yield _Rows(*self._rows)
        yield self._help

    def action_jump(self, index: int) -> None:
        self.screen.focus_chain[index].focus()

    def on_input_submitted(self) -> None:
        self.screen.focus_next()

    def on_descendant_focus(self) -> None:
        self.show_help()

    def show_help(self) -> None:
        """Show the help of the field that has the focus."""
        nodes = self.screen.focused.ancestors if self.screen.focused else []
        helps = [node.help for node in nodes if isinstance(node, Field)]
        self._help.update(helps[0] if helps else "", layout=False)


class _Rows(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Scrolls only to follow the focus, which the arrow keys move."""
