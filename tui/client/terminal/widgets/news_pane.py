"""The rows above the log: warnings, the digest, a battle's dice, or a view's legend."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from whomp.core.game import State
from whomp.tui.client.games.picture_builder import PictureBuilder
from whomp.tui.client.games.presenter import Frame, Panel, Presenter
from whomp.tui.client.lines import bold, line
from whomp.tui.client.terminal.widgets.log_pane import LogPane
from whomp.tui.client.terminal.widgets.text import Lines

_SHORT, _MOST_ROWS = 2, 12


class NewsPane(Vertical):
    """The news, above the log. The log gets the rows left over: none in a small terminal."""

    def __init__(self, presenter: Presenter[State], pictures: PictureBuilder, log: LogPane) -> None:
        super().__init__()
        self._presenter, self._pictures, self._log_pane = presenter, pictures, log
        self._rows = Lines(id="news")
        self._shown_for: object = None

    def compose(self) -> ComposeResult:
        yield from (self._rows, self._log_pane)

    @property
    def is_short(self) -> bool:
        return self.size.height <= _SHORT

    def show(self, frame: Frame | None) -> None:
        view, dice = self._pictures.view, frame.dice if frame else None
        cursor = self._presenter.scene.cursor if view.title else None
        wanted = self._pictures.news, view, cursor, dice, self.size
        if wanted == self._shown_for or self.size.width < 10:
            return
        self._shown_for, panel = wanted, self._panel(dice, self.size.width - 2)
        self._rows.show(panel.lines)
        self._rows.display = bool(panel.lines)
        self.set_class(bool(panel.title), "-titled")
        if self.border_title != (title := Content(panel.title or "Log")).markup:
            self.border_title = title

    def _panel(self, dice: Panel | None, width: int) -> Panel:
        """Choose what the news shows. A titled panel hides the log, except on a wide screen."""
        view, news, scene = self._pictures.view, self._pictures.news, self._presenter.scene
        height = min(self.size.height, _MOST_ROWS)
        if self.is_short and dice:
            return dice
        if view.title and not dice:
            return Panel(view.title, view.legend(scene.cursor, width, height))
        if self.is_short:
            return Panel("", news.two_rows(width))
        if briefing := news.briefing(width):
            return briefing
        if news.opens_turn and not dice:
            return news.digest_panel(width, height)
        rows = news.warning_rows(width)
        if dice:
            rows += [line(bold(dice.title)), *dice.lines]
        return Panel("", rows)
