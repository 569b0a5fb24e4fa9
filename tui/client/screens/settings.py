"""The settings screen."""

from typing import get_args, get_type_hints

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Label

from whomp.core.game import MAX_PLAYERS
from whomp.core.options import valid_values
from whomp.core.registry import GAMES
from whomp.core.text import sanitized
from whomp.saves.match import MAX_NAME
from whomp.saves.settings import Settings
from whomp.tui.client.base_screen import Page
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.client.lines import Span, joined, line, seat_chip
from whomp.tui.client.widgets import fields
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.text import Lines

_HELP = {
    "pace": "How long bots linger over each move.",
    "animation": "Travel, dice and big moments. Any key skips them; so does the pace instant.",
    "theme": "With no colour, your terminal's own background shows.",
    "palette": "The players' colours. With colour-blind, letters mark the map as well.",
    "colours": "auto follows TERM, COLORTERM and NO_COLOR.",
    "characters": "ascii suits old terminals, and any on which the map looks striped.",
    "bell": "Ring when a decision comes to you.",
    "mouse": "From the next start. With it off, a lost link leaves no mouse codes in your shell.",
    "plain": "From the next start: sentences in place of the map, for a screen reader.",
}


class SettingsScreen(Page):
    BINDINGS = [Binding("escape,backspace,q", "leave", "back")]

    def compose(self) -> ComposeResult:
        settings, kinds = self.session.settings, get_type_hints(Settings)
        hint = "" if self.session.is_hosted else "(your colour)"
        self._own_name = fields.TextInput(sanitized(settings.name, MAX_NAME), MAX_NAME, hint)
        rows: list[Widget] = [
            fields.TextField("name", self._own_name, "What the log and others call you.")
        ]
        for key, help in _HELP.items():
            labels = {word: word for word in get_args(kinds[key])} or {False: "off", True: "on"}
            rows.append(fields.ChoiceField(key, labels, getattr(settings, key), help))
        for game, presenter in PRESENTERS.items():
            helps, orders = presenter.rule_help, GAMES[game].standing_orders
            now = valid_values(orders, settings.orders)
            if rules := [rule for rule in orders if rule.key in helps]:
                rows.append(Label(f"Standing orders in {game.title()}", classes="section"))
                rows += [fields.word_field(r.key, r.words, now[r.key], helps[r.key]) for r in rules]
        chips = joined(" ", ([seat_chip(seat)] for seat in range(MAX_PLAYERS)))
        yield Lines([line(Span("Settings", "title"), "    ", chips)], id="heading")
        yield from (fields.Form(*rows), BindingsBar())

    async def on_field_changed(self, event: fields.Field.Changed) -> None:
        assert isinstance(event.field, fields.Field)
        change = {event.field.key: event.field.value}
        if self.session.is_hosted and event.field.key == "name":
            return  # not letter by letter: others see it, and it must be unique
        with self.refusals_shown():
            if event.field.key in Settings.__struct_fields__:
                await self.session.remember(replace(self.session.settings, **change))
            else:
                await self.session.remember_orders(change)

    async def _send_name(self) -> None:
        if self.session.is_hosted:
            try:
                await self.session.set_name(self._own_name.value)
            finally:
                self._own_name.value = self.session.settings.name

    async def on_input_blurred(self) -> None:
        with self.refusals_shown():
            await self._send_name()

    async def action_leave(self) -> None:
        await self._send_name()
        await self.app.run_action("back")
