"""The army and log panes at full size, with every die."""

from textual.app import ComposeResult
from textual.binding import Binding

from whomp.core.game import State
from whomp.tui.client.dialogs.base import Dialog
from whomp.tui.client.games.log import Log
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.widgets.log_pane import LogPane
from whomp.tui.client.widgets.text import Lines

_ARMY_SIZE = 76, 40


class FullLogDialog(Dialog[None]):
    BINDINGS = [Binding("enter,v", "dismiss", show=False)]

    def __init__(self, presenter: Presenter[State]) -> None:
        super().__init__("Armies and log")
        self._presenter = presenter
        self._army = Lines(presenter.army(*_ARMY_SIZE), id="army")
        self._log_pane = LogPane(Log(presenter), detail=True)

    def compose_body(self) -> ComposeResult:
        yield from (self._army, self._log_pane)

    def show_position(self) -> None:
        self._army.show(self._presenter.army(*_ARMY_SIZE))
        self._log_pane.show_latest()
