"""The rules and the keys, to read in the app."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Markdown

from whomp.core.game import State
from whomp.tui.client.dialogs.base import Dialog
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.lines import Keys, Span, cell, line
from whomp.tui.client.widgets.text import Lines


class _Reading(Dialog[None]):
    BINDINGS = [Binding("space", "page", "page"), Binding("enter,?", "dismiss", show=False)]

    def action_page(self) -> None:
        self.query_one(VerticalScroll).action_page_down()


class RulesDialog(_Reading):
    def __init__(self, presenter: type[Presenter[State]], topic: str = "") -> None:
        super().__init__("Rules")
        self._rules, self._topic = presenter.rules_file.read_text("utf-8"), topic

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(Markdown(self._rules, open_links=False))

    def on_markdown_table_of_contents_updated(self) -> None:
        self.call_after_refresh(self.query_one(Markdown).goto_anchor, self._topic.lower())


class HelpDialog(_Reading):
    """The rule that applies now, and every key."""

    BINDINGS = [Binding("r", "all_rules", "all the rules")]

    def __init__(self, presenter: Presenter[State], keys: Keys, keys_first: bool) -> None:
        super().__init__("Help")
        self._presenter, self._keys, self._keys_first = presenter, keys, keys_first

    def compose_body(self) -> ComposeResult:
        game = self._presenter.scene.game
        rule = self._presenter.rule_sections()[self._presenter.topic()]
        changed = [r.key for r in game.house_rules if game.rules[r.key] != r.words[0]]
        if changed:
            listed = ", ".join(f"{key}={game.rules[key]}" for key in changed)
            told = "".join(f"- {text}\n" for text in self._presenter.briefing(game.rules))
            rule = f"**House rules here:** {listed}\n\n{told}\n{rule}"
        keys = [line(Span(cell(key, 15), "key"), meaning) for key, meaning in self._keys]
        parts = Markdown(rule, open_links=False), Lines([[Span("Keys", "title")], *keys, []])
        yield VerticalScroll(*(reversed(parts) if self._keys_first else parts))

    async def action_all_rules(self) -> None:
        self.dismiss()
        await self.app.push_screen(RulesDialog(type(self._presenter), self._presenter.topic()))
