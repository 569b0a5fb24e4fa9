"""A menu whose entries may each have a key."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from whomp.tui.client.lines import KEY_NAMES, Span, cell, line
from whomp.tui.client.model.pages import PageAction
from whomp.tui.client.terminal.widgets.text import content


class ChoiceList(OptionList):
    BINDINGS = [Binding("tab", "cursor_down"), Binding("shift+tab", "cursor_up")]

    def __init__(self) -> None:
        super().__init__(compact=True)
        self.entries: Sequence[PageAction] = ()
        self._lit: int | None = None

    def offer(self, entries: Sequence[PageAction], start: int | None) -> None:
        """With no `start`, the cursor keeps its entry, so that a key does not land on another."""
        chosen, is_same, self.entries = self.chosen, entries == self.entries, entries
        if is_same and start in (None, self.highlighted):
            return
        self._label_width = max((cell_len(each.label) for each in entries if each.note), default=0)
        self._key_width = max((len(KEY_NAMES.get(e.key, e.key)) for e in entries), default=0)
        names = [each.key or each.label for each in entries]
        usable = [at for at, each in enumerate(entries) if each.run]
        kept = [at for at in usable if chosen and names[at] == (chosen.key or chosen.label)]
        self._lit = next(iter((kept if start is None else usable[start:]) + usable), None)
        self.set_options(Option(self._prompt(n), disabled=not e.run) for n, e in enumerate(entries))
        self.highlighted = self._lit

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual fails on paging a list that has no room, as before its first layout."""
        return not action.startswith("page_") or bool(self.scrollable_content_region)

    def _prompt(self, index: int) -> Content:
        """The highlighted entry drops its colours, which might not show there."""
        entry = self.entries[index]
        label = cell(entry.label, self._label_width + 2) if entry.note else entry.label
        key = KEY_NAMES.get(entry.key, entry.key).ljust(self._key_width + 2)
        shows_key = self._key_width and entry.run
        spans = line(" ", Span(key, "key") if shows_key else "", label, entry.note)
        return content([[Span(span.text) for span in spans] if index == self._lit else spans])

    def on_option_list_option_highlighted(self) -> None:
        before, self._lit = self._lit, self.highlighted
        for index in {before, self._lit} if before != self._lit else ():
            if index is not None:
                self.replace_option_prompt_at_index(index, self._prompt(index))

    @property
    def chosen(self) -> PageAction | None:
        at = self.highlighted
        return self.entries[at] if self.entries and at is not None else None
