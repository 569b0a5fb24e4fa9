"""The army and log panes at full size, with every die."""

from textual.app import ComposeResult
from textual.binding import Binding

from whomp.core.game import State
from whomp.tui.client.dialogs.base import Dialog
from whomp.tui.client.games.log import Log
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.lines import Line
from whomp.tui.client.look.look import Look
from whomp.tui.client.widgets.log_pane import LogPane
from whomp.tui.client.widgets.text import Lines

_WIDTH, _HEIGHT = 76, 40


class FullLogDialog(Dialog[None]):
    BINDINGS = [Binding("enter,v", "dismiss", show=False)]

    def __init__(self, presenter: Presenter[State], look: Look) -> None:
        super().__init__("Armies and log")
        self._presenter = presenter
        self._army = Lines(self._army_rows(), id="army")
        self._log_pane = LogPane(Log(presenter), look, detail=True)

    def _army_rows(self) -> list[Line]:
        return [*self._presenter.army(_WIDTH, _HEIGHT), *self._presenter.hands(_WIDTH)]

    def compose_body(self) -> ComposeResult:
        yield from (self._army, self._log_pane)

    def show_position(self) -> None:
        self._army.show(self._army_rows())
        self._log_pane.show_latest()
