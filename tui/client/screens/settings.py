"""The settings screen."""

from typing import get_args, get_type_hints

import msgspec
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Label

from whomp.core.game import MAX_PLAYERS
from whomp.core.registry import GAMES
from whomp.core.text import plain
from whomp.saves.match import MAX_NAME
from whomp.saves.settings import Settings
from whomp.tui.client.base_screen import Page
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.client.lines import Span, joined, line, seat_chip
from whomp.tui.client.widgets.fields import (
    ChoiceField,
    Field,
    Form,
    TextField,
    TextInput,
    word_field,
)
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.text import Lines

_HELP = {
    "pace": "How long bots linger over each move.",
    "theme": "With no colour, your terminal's own background shows.",
    "palette": "The players' colours. A letter always marks each as well.",
    "colours": "auto follows TERM, COLORTERM and NO_COLOR.",
    "characters": "ascii suits old terminals, and any on which the map looks striped.",
    "bell": "Ring when a decision comes to you.",
    "mouse": "From the next start. With it off, a lost link leaves no mouse codes in your shell.",
}


class SettingsScreen(Page):
    def compose(self) -> ComposeResult:
        settings, kinds = self.session.settings, get_type_hints(Settings)
        name = TextInput(plain(settings.name, MAX_NAME), MAX_NAME, "(your colour)")
        rows: list[Widget] = [TextField("Name", name, "What the log and other players call you.")]
        for key, help in _HELP.items():
            labels = {word: word for word in get_args(kinds[key])} or {False: "off", True: "on"}
            rows.append(ChoiceField(key.title(), labels, getattr(settings, key), help))
        for game, presenter in PRESENTERS.items():
            rules = [
                rule for rule in GAMES[game].standing_orders if rule.key in presenter.rule_help
            ]
            if rules:
                rows.append(Label(f"Standing orders in {game.title()}", classes="section"))
            for rule in rules:
                value = settings.orders.get(rule.key, rule.words[0])
                rows.append(
                    word_field(rule.key.title(), rule.words, value, presenter.rule_help[rule.key])
                )
        chips = joined(" ", ([seat_chip(seat)] for seat in range(MAX_PLAYERS)))
        yield Lines([line(Span("Settings", "title"), "    ", chips)], id="heading")
        yield from (Form(*rows), BindingsBar())

    async def on_field_changed(self, event: Field.Changed) -> None:
        assert isinstance(event.field, Field)
        key, values = (event.field.name or "").lower(), msgspec.to_builtins(self.session.settings)
        (values if key in values else values["orders"])[key] = event.field.value
        with self.refusals_shown():
            await self.session.remember(msgspec.convert(values, Settings))
