"""Asking for a line of text."""

from collections.abc import Awaitable, Callable, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Input, Label, OptionList, Static

from whomp.core.errors import WhompError
from whomp.core.text import JOINERS
from whomp.tui.client.dialogs.base import Dialog
from whomp.tui.client.lines import sentence
from whomp.tui.client.widgets.fields import TextInput

_MOST_OFFERS = 50


class PromptDialog(Dialog[None]):
    """Asks for a line of text, and stays open for corrections while `submit` refuses it."""

    BINDINGS = [
        Binding("enter", "submit", "ok", priority=True),
        Binding("tab,down", "complete(1)", "complete"),
        Binding("shift+tab,up", "complete(-1)", show=False),
        Binding("escape", "dismiss", "cancel"),
    ]

    def __init__(
        self,
        title: str,
        submit: Callable[[str], Awaitable[object]],
        *,
        text: str = "",
        limit: int = 200,
        help: str = "",
        suggest: Callable[[str], Sequence[str]] | None = None,
    ) -> None:
        super().__init__(title)
        self._submit, self._suggest, self._help = submit, suggest, help
        self._input, self._error = TextInput(text, limit), Static(id="error", markup=False)
        self._offers, self._offered = OptionList(compact=True), list[str]()
        self._offers.can_focus = False

    def compose_body(self) -> ComposeResult:
        if self._help:
            yield Static(self._help, id="text", markup=False)
        yield HorizontalGroup(Label("› ", id="caret"), self._input)
        if self._suggest:
            self._offer(self._input.value)
            yield self._offers
        yield self._error

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "complete" or self._suggest is not None

    def _offer(self, text: str) -> None:
        self._offered = list(self._suggest(text)[:_MOST_OFFERS]) if self._suggest else []
        self._offers.set_options(map(Content, self._offered))

    def on_input_changed(self, event: Input.Changed) -> None:
        self._error.display = False
        if event.value == self._input.value:  # unless more has been typed since
            self._offer(event.value)

    def action_complete(self, step: int) -> None:
        self._offers.action_cursor_down() if step > 0 else self._offers.action_cursor_up()
        if self._offers.highlighted is not None:
            with self._input.prevent(Input.Changed):
                self._input.value = self._offered[self._offers.highlighted]
            self._input.action_end()

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self._send(self._offered[event.option_index])

    async def action_submit(self) -> None:
        await self._send(self._input.value.strip(" " + JOINERS))

    async def _send(self, text: str) -> None:
        try:
            await self._submit(text)
        except WhompError as error:
            self._error.update(sentence(str(error)))
            self._error.display = True
        else:
            if self.is_active:  # the answer may have brought another game
                self.dismiss()
