"""Text with entries to choose from: most dialogs, and a few pages."""

from collections.abc import Sequence
from itertools import chain

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from whomp.tui.client.lines import Keys, dim
from whomp.tui.client.model.client import Client, Opened
from whomp.tui.client.model.pages import Menu, PageAction
from whomp.tui.client.terminal.look.look import Look
from whomp.tui.client.terminal.views.view import View, scroll_by_page, wrapped
from whomp.tui.client.terminal.widgets.choices import ChoiceList
from whomp.tui.client.terminal.widgets.text import Lines

_FRAME_ROWS, _FRAME_COLUMNS = 3, 5  # the border and the keys; the border, margins and scroll bar
_WIDTH, _TEXT_WIDTH = 62, 86  # of a dialog with entries, and of one without


class MenuView(View[Menu]):
    def __init__(self, client: Client, opened: Opened, look: Look) -> None:
        super().__init__(client, opened, look)
        self.list, self._text, self._help = ChoiceList(), Lines(), Lines(id="help")
        self._reading = VerticalScroll(self._text, id="reading", can_focus=not self.page.entries)
        self._figure, self._laid_out_for = None, object()
        self._width = _WIDTH if self.page.entries else _TEXT_WIDTH
        if self.page.figure:
            from whomp.tui.client.terminal.figures import figure_for

            self._figure = figure_for(self.page.figure, look)
            self._width = self._figure.WIDTH
            self.set_class(self._figure.IS_TALL, "-full")
        if self.page.is_dialog:
            self.styles.width = self._width
            self.set_class(bool(self.page.entries), "-asks")

    def compose_body(self) -> ComposeResult:
        parts = self._figure, self.page.text and self._reading, self.list
        yield from filter(None, parts if self.page.is_dialog else reversed(parts))
        if self._figure and self._figure.IS_TALL:
            yield self._help

    async def show(self, is_first: bool) -> None:
        self.list.display = bool(self.page.entries)
        self.list.offer(self.page.entries, self.page.first_entry if is_first else None)
        if self.page.entries and self.is_on_top and not self.list.has_focus:
            self.screen.set_focus(self.list, scroll_visible=False)

    def redraw(self) -> None:
        super().redraw()
        width, height = self.app.size
        width = (min(width, self._width) if self.page.is_dialog else width) - _FRAME_COLUMNS
        self._help.display = bool(help := self.list.chosen and self.list.chosen.help)
        self._help.show(wrapped([[dim(help or "")]], width)[0])
        if self._laid_out_for == (self.page, width, height):
            return
        self._laid_out_for, rows = (self.page, width, height), wrapped(self.page.text, width)
        while rows and not rows[-1][0]:
            rows.pop()
        self._text.show(list(chain(*rows)))
        if self._figure:
            self._figure.draw(width + 1, height - _FRAME_ROWS - len(self.page.entries))
        above = sum(map(len, rows[: self.page.first_line]))
        if above or (self.page.is_dialog and self._reading.scroll_y):
            self.call_after_refresh(self._reading.scroll_to, y=above, animate=False)

    def usual_keys(self) -> Keys:
        scrolls = [("pagedown", "more")] if self._reading.max_scroll_y else []
        chooses = [("enter", "choose")] if self.page.entries else []
        return [*chooses, *super().usual_keys(), *scrolls]

    def actions(self) -> Sequence[PageAction]:
        return [*(self.list.chosen.others if self.list.chosen else ()), *self.page.actions]

    def takes(self, letter: str) -> bool:
        return super().takes(letter) or any(letter == each.key for each in self.page.entries)

    async def press(self, key: str) -> bool:
        keys = [each.key if len(each.key) == 1 else "" for each in self.page.entries]  # no arrows
        if key in keys:
            self.list.highlighted = keys.index(key)
        if self.list.chosen and key in (*keys, "enter", "space"):
            await self.client.choose(self.opened, self.list.chosen)
        elif not keys and key in ("enter", "?", "v") and not self._action_for(key):
            self.client.close(self.opened)
        elif key in ("pagedown", "space", "pageup") and self._reading.max_scroll_y:
            scroll_by_page(self._reading, key)
        else:
            return await super().press(key)
        return True

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    async def on_option_list_option_selected(self) -> None:
        await self.press("enter")

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)
