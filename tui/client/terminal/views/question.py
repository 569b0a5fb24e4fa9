"""Asking for a line of text."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Label, OptionList, Static

from whomp.core.errors import WhompError
from whomp.core.text import JOINERS
from whomp.tui.client.lines import Keys, sentence
from whomp.tui.client.model.pages import Question
from whomp.tui.client.terminal.views.view import View, scroll_by_page
from whomp.tui.client.terminal.widgets.inputs import TextInput
from whomp.tui.client.terminal.widgets.text import content

_MOST_OFFERS = 50


class QuestionView(View[Question]):
    SITS_LOW = True

    def compose_body(self) -> ComposeResult:
        question, self._said = self.page, Static()
        self._input = TextInput(question.start, question.limit)
        self._error = Static(id="error", markup=False)
        self._history = VerticalScroll(self._said, id="history", can_focus=False)
        self._offers, self._offered = OptionList(compact=True), list[str]()
        self._offers.can_focus = False
        if question.text:
            yield Static(content(question.text), id="text")
        if question.history is not None:
            yield self._history
        yield HorizontalGroup(Label("› ", id="caret"), self._input)
        yield from (self._offers, self._error) if question.suggest else [self._error]

    async def show(self, is_first: bool) -> None:
        if self.page.history is not None:
            self._said.update(content(self.page.history))
        if is_first and self._history.is_attached:
            self._history.anchor()
        if is_first:
            self._offer(self.page.start)

    def usual_keys(self) -> Keys:
        keys = [("pageup", "earlier")] if self.page.history is not None else []
        keys = [("tab", "complete")] if self.page.suggest else keys
        return [("enter", "ok"), *keys, ("escape", "cancel")]

    def _offer(self, text: str) -> None:
        if self.page.suggest:
            self._offered = list(self.page.suggest(text)[:_MOST_OFFERS])
            self._offers.set_options(map(Content, self._offered))

    def on_input_changed(self, event: Input.Changed) -> None:
        self._error.display = False
        if event.value == self._input.value:  # unless more has been typed since
            self._offer(event.value)

    async def press(self, key: str) -> bool:
        if key == "enter":
            await self._send(self._input.value.strip(" " + JOINERS))
        elif key in ("tab", "down", "shift+tab", "up") and self._offered:
            await self._offers.run_action("cursor_down" if key in ("tab", "down") else "cursor_up")
            with self._input.prevent(Input.Changed):
                self._input.value = self._offered[self._offers.highlighted or 0]
            self._input.action_end()
        elif key in ("pageup", "pagedown") and self._history.is_attached:
            scroll_by_page(self._history, key)
        else:
            return await super().press(key)
        return True

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self._send(self._offered[event.option_index])

    async def _send(self, text: str) -> None:
        try:
            await self.client.answer(self.opened, text)
        except WhompError as error:
            self._error.update(sentence(str(error)))
            self._error.display = True
