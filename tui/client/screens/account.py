"""A hosted player's account: its name, its devices, and deleting it."""

import time

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from whomp.core.text import duration
from whomp.saves.club.codes import LINK_SECONDS, MAX_CODE
from whomp.saves.club.devices import MAX_DEVICE_NAME
from whomp.saves.match import MAX_NAME
from whomp.tui.client.base_screen import Page
from whomp.tui.client.dialogs.base import ChoiceDialog, ConfirmDialog, TextDialog
from whomp.tui.client.dialogs.prompt import PromptDialog
from whomp.tui.client.games.listing import age
from whomp.tui.client.lines import Line, Span, bold, column, dim, line
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.choices import Choice, ChoiceList
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol import club as ask
from whomp.tui.protocol.errors import Refused

_NAME_WIDTH, _FINGERPRINT_SHOWN = 24, 23
_CHOICES = [
    Choice("Link another device", "link", "l", [dim("shows a code to enter there")]),
    Choice("Enter a link code", "enter_code", "e", [dim("that your other device shows")]),
    Choice("Change my name", "rename", "n"),
    Choice("Name a device", "name_device", "m"),
    Choice("Remove a device", "remove", "d", [dim("such as one that is lost")]),
    Choice("Delete my account", "delete", "x"),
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
        rows = [line("  ", column(key.name, _NAME_WIDTH), _about(key)) for key in self._keys]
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

        text = "The two accounts become one, with all their games and the older one's name."
        await self.app.push_screen(PromptDialog("Your link code", enter, limit=MAX_CODE, help=text))

    async def action_rename(self) -> None:
        async def rename(name: str) -> None:
            await self.session.set_name(name)
            await self.fetch_again()

        name = self.session.settings.name
        await self.app.push_screen(PromptDialog("Your name", rename, text=name, limit=MAX_NAME))

    async def action_remove(self) -> None:
        others = [Choice(key.name, key, "", _about(key)) for key in self._keys if not key.in_use]
        if not others:
            raise Refused("the one that you came in with can be removed only from another device")
        await self.open_dialog(ChoiceDialog("Remove a device", others), self._confirm_removal)

    async def _confirm_removal(self, key: ask.KeyInfo) -> None:
        async def remove(_: bool) -> None:
            await self.link.call(ask.RemoveKey(key.id))
            await self.fetch_again()

        text = f"Remove {key.name}? It will no longer open your account, or see your tables."
        await self.open_dialog(ConfirmDialog("Remove a device", text, "Remove it"), remove)

    async def action_name_device(self) -> None:
        devices = [Choice(key.name, key, "", _about(key)) for key in self._keys]
        await self.open_dialog(ChoiceDialog("Name a device", devices), self._ask_for_name)

    async def _ask_for_name(self, key: ask.KeyInfo) -> None:
        async def rename(name: str) -> None:
            await self.link.call(ask.RenameKey(key.id, name))
            await self.fetch_again()

        await self.app.push_screen(PromptDialog(key.name, rename, limit=MAX_DEVICE_NAME))

    async def action_delete(self) -> None:
        text = (
            "Your saves, settings and chat go for good, and you resign your games. Results stay, "
            f"under no name. To do it, type {self.session.settings.name}."
        )
        dialog = PromptDialog(
            "Delete my account",
            lambda name: self.link.call(ask.DeleteAccount(name)),
            limit=MAX_NAME,
            help=text,
        )
        await self.app.push_screen(dialog)


def _about(key: ask.KeyInfo) -> Line:
    used = "this device" if key.in_use else age(time.time() - key.used)
    return [dim(f"{used:16}{key.fingerprint[:_FINGERPRINT_SHOWN]}")]
