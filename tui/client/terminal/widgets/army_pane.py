"""The army pane."""

from textual.content import Content
from textual.widget import Widget

from whomp.core.game import State
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.lines import Line
from whomp.tui.client.terminal.widgets.text import content


class ArmyPane(Widget):
    """How each side stands: a table, or one row in a small terminal."""

    BORDER_TITLE = "Armies"

    def __init__(self, presenter: Presenter[State]) -> None:
        super().__init__()
        self._presenter = presenter
        self._rows: list[Line] = []

    def show(self, presenter: Presenter[State]) -> None:
        if presenter is not self._presenter:
            self._presenter = presenter
            self.follow_scene()

    def follow_scene(self) -> None:
        """Repaint only if the text changed: most moves change nothing, and repaints are slow."""
        if self.size.width and self._presenter.army(*self.size) != self._rows:
            self.refresh()

    def render(self) -> Content:
        self._rows = self._presenter.army(*self.size)
        return content(self._rows)
