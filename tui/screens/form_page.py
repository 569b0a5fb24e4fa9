"""A page that is a form under a heading, perhaps with a map beside it."""

from whomp.tui.lines import Keys, Line, Span, line
from whomp.tui.screens.page import Page
from whomp.tui.widgets.form import Form, Row
from whomp.tui.widgets.pane import Pane, Placed


class FormPage(Page):
    heading = ""
    form_width = 64

    def __init__(self) -> None:
        super().__init__()
        self.form = Form(self.rows, help_rows=3)
        self.body = Pane(self.body_lines)

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def parts(self) -> list[Placed]:
        return [self.body]

    def body_lines(self, width: int, height: int) -> list[Line]:
        heading = line("  ", Span(self.heading, "title"))
        return [heading, [], *self.form.lines(width, min(height - 2, self.form.height))]

    def lay_out(self, width: int, height: int) -> None:
        top = max(1, (height - self.form.height - 2) // 3)
        self.body.place((width - self.form_width) // 2, top, self.form_width, height - top)

    def keys(self) -> Keys:
        return ("enter", "choose"), ("left", ""), ("right", "change"), ("escape", "back")

    async def press(self, key: str) -> None:
        if not await self.form.press(key):
            await super().press(key)
