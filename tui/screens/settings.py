"""The settings page."""

from typing import Any, get_args, get_type_hints

from msgspec.structs import replace

from whomp.core.game import SEAT_LETTERS
from whomp.core.registry import GAMES
from whomp.core.text import plain
from whomp.saves.match import MAX_NAME
from whomp.tui.games.registry import PRESENTERS
from whomp.tui.lines import Line, Span, joined, line
from whomp.tui.screens.form_page import FormPage
from whomp.tui.settings import Settings
from whomp.tui.widgets.dialogs import Question
from whomp.tui.widgets.form import Result, Row, cycled

_CHOICES = {
    "pace": "How long bots linger over each move.",
    "theme": "With 16 colours or none, your terminal's own background shows.",
    "palette": "The players' colours. A letter always marks each as well.",
    "colours": "auto follows TERM, COLORTERM and NO_COLOR.",
    "characters": "ascii suits old terminals, and any on which the map looks striped.",
}


class SettingsPage(FormPage):
    heading = "Settings"

    def _set(self, **changes: Any) -> Result:
        return self.whomp.remember(replace(self.whomp.settings, **changes))

    def _choice(self, name: str, help_text: str) -> Row:
        values, value = get_args(get_type_hints(Settings)[name]), getattr(self.whomp.settings, name)
        return Row(
            name.title(),
            None,
            value,
            lambda step: self._set(**{name: cycled(values, value, step)}),
            help_text,
        )

    def _order(self, key: str, words: tuple[str, ...], help_text: str) -> Row:
        orders = self.whomp.settings.orders
        value = orders[key] if orders.get(key) in words else words[0]
        return Row(
            key.title(),
            None,
            value,
            lambda step: self._set(orders=orders | {key: cycled(words, value, step)}),
            help_text,
        )

    def _ask_name(self) -> None:
        name = plain(self.whomp.settings.name, MAX_NAME)
        self.ask(
            Question("Your name", lambda text: self._set(name=text), text=name, limit=MAX_NAME)
        )

    def rows(self) -> list[Row]:
        settings = self.whomp.settings
        name = plain(settings.name, MAX_NAME) or "(your colour)"
        rows = [Row("Name", self._ask_name, name, help="What the log and other players call you.")]
        rows += [self._choice(key, text) for key, text in _CHOICES.items()]
        bell = "on" if settings.bell else "off"
        rows.append(
            Row(
                "Bell",
                None,
                bell,
                lambda _: self._set(bell=not settings.bell),
                "Ring when a decision comes to you.",
            )
        )
        for name, game in GAMES.items():
            helps = PRESENTERS[name].rule_help
            orders = [
                self._order(r.key, r.words, helps[r.key])
                for r in game.standing_orders
                if r.key in helps
            ]
            rows += [Row(""), Row(f"Standing orders in {name.title()}"), *orders] if orders else []
        return rows

    def body_lines(self, width: int, height: int) -> list[Line]:
        chips = ([Span(f" {letter} ", f"chip{n}")] for n, letter in enumerate(SEAT_LETTERS + "N"))
        lines = super().body_lines(width, height)
        return [line(lines[0], "    ", joined(" ", chips)), *lines[1:]]
