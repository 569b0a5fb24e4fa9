"""Choosing a lesson, or the rules to read."""

from whomp.tui.client.base_screen import Page
from whomp.tui.client.dialogs.base import ChoiceDialog
from whomp.tui.client.dialogs.rules import RulesDialog
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.client.lines import bold, line
from whomp.tui.client.widgets.choices import Choice
from whomp.tui.protocol.requests import StartLesson


async def open_learning(page: Page) -> None:
    async def begin(choice: StartLesson | RulesDialog) -> None:
        await (
            page.link.call(choice)
            if isinstance(choice, StartLesson)
            else page.app.push_screen(choice)
        )

    games = {name.title(): presenter for name, presenter in PRESENTERS.items()}
    choices: list[Choice[StartLesson | RulesDialog]] = []
    choices += [
        Choice(f"{n}: a five-minute lesson", StartLesson(p.lesson)) for n, p in games.items()
    ]
    choices += [Choice(f"{name}: the full rules", RulesDialog(p)) for name, p in games.items()]
    text = [line(bold(f"{name}: "), presenter.blurb) for name, presenter in games.items()]
    await page.ask(ChoiceDialog("Learn", choices, text), begin)
