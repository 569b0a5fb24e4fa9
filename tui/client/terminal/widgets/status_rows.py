"""The two rows above the prompt: the turn with its phases and the hand, and the status line."""

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from whomp.core.game import State
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.lines import (
    Keys,
    Line,
    Wordings,
    buttons,
    first_fitting,
    joined,
    spread,
    width_of,
    wrap,
)
from whomp.tui.client.terminal.widgets.text import Lines


class StatusRows(VerticalGroup):
    def __init__(self) -> None:
        super().__init__()
        self._turn, self._status = Lines(), Lines()

    def compose(self) -> ComposeResult:
        yield from (self._turn, self._status)

    def show(self, presenter: Presenter[State], said: Wordings, badges: Line, keys: Keys) -> None:
        """Show both rows. A long text first displaces the keys, and then the turn's row too."""
        width = max(40, self.app.size.width - 2)
        top = presenter.turn_row(width)
        right = joined("  ", filter(None, (buttons(keys), badges)))
        text = first_fitting(said, width - width_of(right) - 2)
        if width_of(text) + width_of(right) + 2 > width:
            right = badges
        if width_of(text) + (width_of(right) + 1 if right else 0) > width:
            first, *rest = wrap(text, width)
            top, text = first, joined(" ", rest)
        self._turn.show([top])
        self._status.show([spread(text, right, width)])
