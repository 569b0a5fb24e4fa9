"""Labelled inputs that the arrow keys move among, with a line of help for each."""

from collections.abc import Hashable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select, Static

from whomp.tui.client.model.client import Client
from whomp.tui.client.model.pages import Field, Form, PageAction
from whomp.tui.client.terminal.views.view import View
from whomp.tui.client.terminal.widgets.inputs import Chooser, TextInput
from whomp.tui.client.terminal.widgets.map_pane import MapPane
from whomp.tui.client.terminal.widgets.text import Lines, content

_TYPING_PAUSE = 1.0  # seconds after which a text that others see is sent
_JUMPS = {"home": 0, "pageup": 0, "end": -1, "pagedown": -1}


class FieldRow(HorizontalGroup):
    def __init__(self, client: Client, field: Field) -> None:
        self._client, self.field = client, field
        self._timer: Timer | None = None
        self._sent: str | None = None
        typed = field.beside or field
        self._values = list(field.options or ())
        labels = list((field.options or {}).values())
        self._chooser = Chooser(labels, self._values.index(field.value)) if labels else None
        pattern = "([1-9][0-9]*)?" if field.is_number else ".*"
        self._text = TextInput("", typed.limit, typed.placeholder, pattern)
        super().__init__(Label(content([field.label])), *filter(None, [self._chooser]), self._text)
        self.show(field)

    @property
    def _typed(self) -> Field | None:
        return self.field.beside if self._chooser else self.field

    def show(self, field: Field) -> None:
        self.field = field
        self.set_class(field.beside is not None, "-pair")
        self._text.display = self._typed is not None
        with self.prevent(Select.Changed, Input.Changed):
            if self._chooser and self._chooser.is_mounted:
                self._chooser.value = self._values.index(field.value)
            if (typed := self._typed) and not self._text.has_focus:
                self._text.max_length, self._text.placeholder = typed.limit, typed.placeholder
                self._text.value = str(typed.value)

    async def _set(self, field: Field | None, value: Hashable) -> None:
        if field and value != field.value:  # inputs also report the value that they start with
            await self._client.perform(partial(field.set, value))

    async def on_select_changed(self, event: Select.Changed) -> None:
        if isinstance(event.value, int):
            await self._set(self.field, self._values[event.value])

    async def on_input_changed(self) -> None:
        if self._timer:
            self._timer.stop()
        if self.field.is_seen_by_others:
            self._timer = self.set_timer(_TYPING_PAUSE, self.send_text)
        else:
            await self.send_text()

    async def send_text(self) -> None:
        if self._timer:
            self._timer.stop()
        if self._sent != (text := self._text.value):  # a refusal is told only once
            self._sent = text
            await self._set(self._typed, text)

    async def on_input_blurred(self) -> None:
        await self.send_text()


class ActionRow(Button):
    def __init__(self, client: Client, action: PageAction) -> None:
        super().__init__(Content(action.label), compact=True)
        self._client, self._action, self.active_effect_duration = client, action, 0

    async def on_button_pressed(self) -> None:
        if self._action.run:
            await self._client.perform(self._action.run)


class _Rows(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Scrolls only to follow the focus, which the arrow keys move."""


def _likeness(row: Field | PageAction) -> Hashable:
    """A row's widget can show any later row with the same likeness."""
    return row.label if isinstance(row, PageAction) else (row.id, *(row.options or {}).items())


class FormView(View[Form]):
    def compose_body(self) -> ComposeResult:
        self._rows, self._help = _Rows(), Static(id="help", markup=False)
        self._widgets: dict[Hashable, Widget] = {}
        self._map = MapPane(self.look, labelled=False)
        self._caption = Lines(id="caption")
        self._text = Lines(id="mode")
        fields = Vertical(self._rows, self._help, id="fields")
        preview = Vertical(self._map, self._caption, id="preview")
        yield from (Horizontal(fields, preview), self._text) if self.page.preview else [fields]

    def _widget_for(self, row: Field | PageAction) -> Widget:
        if isinstance(row, Field):
            return FieldRow(self.client, row)
        heading = Label(Content(row.label), classes="section")
        return ActionRow(self.client, row) if row.run else heading

    async def show(self, is_first: bool) -> None:
        form, before, focused = self.page, self._widgets, self.screen.focused
        around = focused.ancestors_with_self if focused else []
        place = next((at for at, each in enumerate(before.values()) if each in around), None)
        widgets = [before.get(_likeness(row)) or self._widget_for(row) for row in form.rows]
        self._widgets = dict(zip(map(_likeness, form.rows), widgets, strict=True))
        async with self.batch():
            if gone := [widget for widget in before.values() if widget not in widgets]:
                await self._rows.remove_children(gone)
            mounting = []
            for at, (row, widget) in enumerate(zip(form.rows, widgets, strict=True)):
                if not widget.is_attached:
                    is_last = at >= len(self._rows.children)
                    mounting.append(self._rows.mount(widget, before=None if is_last else at))
                elif isinstance(widget, FieldRow) and isinstance(row, Field):
                    widget.show(row)
            for each in mounting:
                await each
        if place is not None and any(each in gone for each in around):
            heirs = (w for w in self.screen.focus_chain if widgets[place] in w.ancestors_with_self)
            self.screen.set_focus(next(heirs))
        if form.preview:
            self._map.show(form.preview.picture)
            self._caption.show(form.preview.text)
            self._text.show(form.text)
        self.on_descendant_focus()

    @property
    def _focused_row(self) -> FieldRow | None:
        nodes = self.screen.focused.ancestors if self.screen.focused else []
        return next((node for node in nodes if isinstance(node, FieldRow)), None)

    def on_descendant_focus(self) -> None:
        self._help.update(row.field.help if (row := self._focused_row) else "", layout=False)

    async def press(self, key: str) -> bool:
        screen, is_typing = self.screen, isinstance(self.screen.focused, Input)
        if any(chooser.expanded for chooser in self.query(Chooser)):
            return False
        if key in ("down", "tab") or (key == "enter" and is_typing):
            screen.focus_next()
        elif key in ("up", "shift+tab"):
            screen.focus_previous()
        elif key in _JUMPS and not (is_typing and key in ("home", "end")):
            screen.set_focus(screen.focus_chain[_JUMPS[key]])
        else:
            if key == "escape" and is_typing and (row := self._focused_row):
                await row.send_text()
                if self.client.notices:  # it was refused: one more escape leaves it as it was
                    return True
            return await super().press(key)
        return True

    def takes(self, letter: str) -> bool:
        return super().takes(letter) or any(chooser.expanded for chooser in self.query(Chooser))
