"""A menu, apart from any screen."""

from textual.app import App

from whomp.tui.client.model.pages import PageAction, nothing
from whomp.tui.client.terminal.widgets.choices import ChoiceList


class PagedAtOnce(App):
    def compose(self):
        yield ChoiceList()

    async def on_mount(self):
        menu = self.query_one(ChoiceList)
        menu.offer([PageAction("First", nothing), PageAction("Second", nothing)], 0)
        await menu.run_action("page_down")


async def test_a_page_key_does_nothing_until_the_menu_is_laid_out():
    async with PagedAtOnce().run_test() as pilot:
        menu = pilot.app.query_one(ChoiceList)
        assert menu.chosen.label == "First"
        await pilot.press("pagedown")
        assert menu.chosen.label == "Second"
