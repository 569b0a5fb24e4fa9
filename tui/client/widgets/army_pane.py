"""The army pane."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from whomp.core.game import State
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.widgets.text import Lines, content


class ArmyPane(Vertical):
    """How each side stands and, where there is room, the territory under the cursor."""

    BORDER_TITLE = "Armies"

    def __init__(self, presenter: Presenter[State]) -> None:
        super().__init__()
        self._presenter = presenter
        self._sides, self._territory = _Sides(presenter), Lines(id="territory")

    def compose(self) -> ComposeResult:
        yield self._sides
        if self._presenter.inspect(0):
            yield self._territory

    def show_position(self) -> None:
        self._sides.refresh()

    def show_territory(self, land: int) -> None:
        self._territory.show([self._presenter.inspect(land)])


class _Sides(Widget):
    def __init__(self, presenter: Presenter[State]) -> None:
        super().__init__(id="sides")
        self._presenter = presenter

    def render(self) -> Content:
        return content(self._presenter.army(*self.size))
