"""The log pane."""

from rich.segment import Segment
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from whomp.tui.client.games.log import Log
from whomp.tui.client.lines import Line, wrap
from whomp.tui.client.terminal.look.look import Look

_SPARE_ROWS = 8  # held beyond those in view; the next turns are worded before the reader gets there


class LogPane(ScrollView):
    """The scrolling log. It holds only the turns near the view, so long games cost no more."""

    def __init__(self, log: Log, look: Look, *, detail: bool = False) -> None:
        super().__init__()
        self.can_focus = detail
        self._game_log, self._look, self._detail = log, look, detail
        self._turns, self._rows = range(0), list[Line]()
        self._at_end = True

    def render_line(self, y: int) -> Strip:
        at, plain = y + self.scroll_offset.y, self._look.role("")
        spans = self._rows[at] if at < len(self._rows) else []
        segments = [Segment(" ", plain), *(Segment(s.text, self._look.role(s.role)) for s in spans)]
        return Strip(segments).adjust_cell_length(self.size.width, plain)

    def on_resize(self) -> None:
        self.show_latest()

    def show_latest(self) -> None:
        """Follow the game, unless the reader has scrolled back."""
        if self._at_end or self._turns.stop > self._game_log.turns + 1:
            self.action_scroll_end()

    def action_scroll_end(self) -> None:
        end = self._game_log.turns + 1
        self._turns, self._rows = range(end, end), []
        self._hold_earlier(self.size.height + _SPARE_ROWS)
        self._show_from(len(self._rows) - self.size.height)
        self._at_end = True

    def action_scroll_home(self) -> None:
        self._turns, self._rows = range(0), []
        self._hold_later(self.size.height + _SPARE_ROWS)
        self._show_from(0)
        self._note_place()

    def _worded(self, turn: int) -> list[Line]:
        sentences, width = self._game_log.turn(turn, self._detail), max(10, self.size.width - 3)
        return [row for said in sentences for row in wrap(said, width, 4)]

    def _hold_earlier(self, count: int) -> int:
        """Prepend earlier turns until at least `count` rows are added, and return how many were."""
        held = len(self._rows)
        while len(self._rows) < held + count and self._turns.start:
            self._turns = range(self._turns.start - 1, self._turns.stop)
            self._rows[:0] = self._worded(self._turns.start)
        return len(self._rows) - held

    def _hold_later(self, count: int) -> None:
        wanted = len(self._rows) + count
        while len(self._rows) < wanted and self._turns.stop <= self._game_log.turns:
            self._rows += self._worded(self._turns.stop)
            self._turns = range(self._turns.start, self._turns.stop + 1)

    def _show_from(self, row: int) -> None:
        size = Size(0, len(self._rows))
        if self._detail or self.show_vertical_scrollbar != (size.height > self.size.height):
            self.virtual_size = size
        else:  # with no scroll bar in sight, the screen need not be laid out again at every move
            self.set_reactive(ScrollView.virtual_size, size)
        self.set_scroll(None, max(0, row))
        self.scroll_target_y = self.vertical_scrollbar.position = max(0, row)
        self.refresh()

    def _note_place(self) -> None:
        at_foot = self.scroll_offset.y + self.size.height >= len(self._rows)
        self._at_end = at_foot and self._turns.stop > self._game_log.turns

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        row, more = round(new_value), self.size.height + _SPARE_ROWS
        if new_value < old_value and row < more:
            self._show_from(row + self._hold_earlier(more))
        elif new_value > old_value and row + self.size.height + more > len(self._rows):
            self._hold_later(more)
            self._show_from(row)
        self._note_place()
        if self._at_end and new_value > old_value:
            self.action_scroll_end()  # the game may have gone on meanwhile
