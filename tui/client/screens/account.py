"""A hosted player's account: its name, its keys, and linking devices."""

import time

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from whomp.core.text import duration
from whomp.saves.club.codes import LINK_SECONDS, MAX_CODE
from whomp.saves.match import MAX_NAME
from whomp.tui.client.base_screen import Page
from whomp.tui.client.dialogs.base import ChoiceDialog, ConfirmDialog, TextDialog
from whomp.tui.client.dialogs.prompt import PromptDialog
from whomp.tui.client.games.listing import age
from whomp.tui.client.lines import Span, bold, dim, line
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.choices import Choice, ChoiceList
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol import club as ask
from whomp.tui.protocol.errors import Refused

_CHOICES = [
    Choice("Link another device", "link", "l", [dim("shows a code to enter there")]),
    Choice("Enter a link code", "enter_code", "e", [dim("that your other device shows")]),
    Choice("Change my name", "rename", "n"),
    Choice("Remove a key", "remove", "d"),
]


class AccountScreen(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._heading, self._about = Lines(id="heading"), Lines(id="about")
        self._list = ChoiceList(_CHOICES)
        self._keys: list[ask.KeyInfo] = []

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._list, VerticalScroll(self._about, can_focus=False))
        yield BindingsBar()

    async def on_mount(self) -> None:
        await self.fetch_again()

    async def fetch_again(self) -> None:
        with self.refusals_shown():
            self._keys = await self.link.call(ask.ListKeys())
        self._heading.show([line(Span("Account", "title"), "  ", bold(self.session.settings.name))])
        rows = [line("  ", key.label, dim(f"  {_last_use(key)}")) for key in self._keys]
        if not any(key.is_key for key in self._keys):
            advice = "You are a guest. To become an account, link a device that has an SSH key."
            rows += [[], [Span(advice, "accent")]]
        self._about.show([[], [dim("These open your account:")], *rows])

    async def on_option_list_option_selected(self) -> None:
        await self.run_action(self._list.chosen or "")

    async def action_link(self) -> None:
        code = await self.link.call(ask.NewLinkCode())
        lines = [
            line("Your link code: ", Span(code, "title")),
            [],
            line("Connect from the other device, choose Account, and enter it there."),
            line(f"It works once, within {duration(LINK_SECONDS)}."),
            line("Show it to nobody: it gives them your account."),
        ]
        await self.app.push_screen(TextDialog("Link another device", lines))

    async def action_enter_code(self) -> None:
        async def enter(code: str) -> None:
            await self.session.enter_code(code)
            await self.fetch_again()

        text = "This device, and any games that it has, will join the account that made the code."
        await self.app.push_screen(PromptDialog("Your link code", enter, limit=MAX_CODE, help=text))

    async def action_rename(self) -> None:
        async def rename(name: str) -> None:
            await self.session.set_name(name)
            await self.fetch_again()

        name = self.session.settings.name
        await self.app.push_screen(PromptDialog("Your name", rename, text=name, limit=MAX_NAME))

    async def action_remove(self) -> None:
        others = [Choice(key.label, key) for key in self._keys if not key.in_use]
        if not others:
            raise Refused("the one that you came in with can be removed only from another device")
        await self.open_dialog(ChoiceDialog("Remove a key", others), self._confirm_removal)

    async def _confirm_removal(self, key: ask.KeyInfo) -> None:
        async def remove(_: bool) -> None:
            await self.link.call(ask.RemoveKey(key.id))
            await self.fetch_again()

        text = f"Remove {key.label}? It will no longer open your account."
        await self.open_dialog(ConfirmDialog("Remove a key", text, "Remove it"), remove)


def _last_use(key: ask.KeyInfo) -> str:
    return "this device" if key.in_use else age(time.time() - key.used)
