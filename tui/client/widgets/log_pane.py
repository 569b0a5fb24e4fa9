"""The log pane."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from whomp.tui.client.games.log import Log
from whomp.tui.client.widgets.text import Lines

_SPARE_ROWS, _MORE_ROWS = 4, 200


class LogPane(VerticalScroll):
    """Holds the end of the log, and more of it as the reader scrolls back."""

    BORDER_TITLE = "Log"

    def __init__(self, log: Log, *, detail: bool = False) -> None:
        super().__init__(can_focus=detail)
        self._game_log, self._detail = log, detail
        self._rows, self._earlier_rows = Lines(), _SPARE_ROWS

    def compose(self) -> ComposeResult:
        yield self._rows

    def on_mount(self) -> None:
        self.anchor()

    def on_resize(self) -> None:
        self.show_latest()

    def show_latest(self) -> None:
        width, height = self.size
        if self.scroll_y >= self.max_scroll_y:
            self._earlier_rows = _SPARE_ROWS
        if width > 8:
            rows = self._game_log.last_rows(width - 2, height + self._earlier_rows, self._detail)
            self._rows.show(rows)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if new_value < min(old_value, _SPARE_ROWS, self.max_scroll_y):
            held = len(self._rows.lines)
            self._earlier_rows += _MORE_ROWS
            self.show_latest()
            if added := len(self._rows.lines) - held:
                self.call_after_refresh(self.scroll_relative, y=added)
