"""The status line under the panes, and the panel that floats over the map."""

from textual.content import Content
from textual.reactive import reactive

from whomp.tui.client.games.presenter import Panel
from whomp.tui.client.lines import Line, spread
from whomp.tui.client.widgets.text import Lines, content


class StatusLine(Lines):
    text: reactive[Line] = reactive(list)
    badges: reactive[Line] = reactive(list)

    def render(self) -> Content:
        return content([spread(self.text, self.badges, self.size.width)])


class DecisionPanel(Lines):
    WIDTH = 70  # the most that its text may take

    def show_panel(self, panel: Panel | None) -> None:
        self.display = panel is not None
        if panel:
            if self.border_title != (title := Content(panel.title)).markup:
                self.border_title = title
            self.show(panel.lines)
