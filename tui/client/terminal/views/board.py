"""The map, army and log panes, for a game in play and for a replay."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.timer import Timer

from whomp.tui.client.games.log import Log
from whomp.tui.client.games.presenter import Banner, Frame, Panel
from whomp.tui.client.games.registry import presenter_for
from whomp.tui.client.geometry.steering import DIRECTIONS
from whomp.tui.client.lines import Keys, Line, Span, centred, dim, wrap
from whomp.tui.client.model.board import BoardSession, Change
from whomp.tui.client.model.client import Client, Opened
from whomp.tui.client.terminal.animator import Animator
from whomp.tui.client.terminal.big_letters import big_letters
from whomp.tui.client.terminal.gc_tuning import shorten_collections
from whomp.tui.client.terminal.look.look import Look
from whomp.tui.client.terminal.views.view import View
from whomp.tui.client.terminal.widgets.army_pane import ArmyPane
from whomp.tui.client.terminal.widgets.floating_panel import FloatingPanel
from whomp.tui.client.terminal.widgets.log_pane import LogPane
from whomp.tui.client.terminal.widgets.map_pane import MapPane
from whomp.tui.client.terminal.widgets.news_pane import NewsPane
from whomp.tui.client.terminal.widgets.status_rows import StatusRows
from whomp.tui.client.terminal.widgets.text import Lines

_BANNER_WIDTH = 62
_LOG_ROWS = {"pageup": -3, "pagedown": 3}


class BoardView(View[BoardSession]):
    def __init__(self, client: Client, opened: Opened, look: Look) -> None:
        shorten_collections("board")
        super().__init__(client, opened, look)
        self.board = board = self.page
        self.animator = Animator(board, self, self._frames_of, self.redraw)
        self.map_pane, self.army_pane = MapPane(look), ArmyPane(board.presenter)
        self.log_pane = LogPane(Log(board.presenter), look)
        self.news_pane = NewsPane(board.presenter, board.pictures, self.log_pane)
        self.lesson_pane, self.panel = Lines(id="lesson"), FloatingPanel(self.map_pane)
        self.status_rows = StatusRows()
        self._version, self._timer_for = board.version, object()
        self._timer: Timer | None = None
        self.set_class(board.scene.game.sides > 6, "-many-sides")
        self.set_class(bool(board.instruction()), "-lesson")

    def compose(self) -> ComposeResult:
        with Container(id="panes"):
            yield Container(self.map_pane, self.panel, id="map")
            yield Container(self.army_pane, self.lesson_pane, self.news_pane, id="side")
        yield from (self.status_rows, self.bar)

    # Following the board

    async def follow(self) -> None:
        board = self.board
        self.animator.follow(self.client.settings.animation and self.is_on_top)
        if board.wants_bell:
            board.wants_bell = False
            self.app.bell()
        if self.is_attached and self.screen.is_active:
            self.redraw()
        if self.is_on_top and not board.changes:
            await board.on_top()
        self._keep_time()

    def _frames_of(self, change: Change) -> Iterable[Frame]:
        width = max(40, self.news_pane.size.width - 2)
        return self.board.presenter.animate(change.happened(), width)

    def _keep_time(self) -> None:
        seconds = self.board.tick_seconds
        if seconds != self._timer_for:
            if self._timer:
                self._timer.stop()
            self._timer_for = seconds
            self._timer = self.set_interval(seconds, self.board.tick) if seconds else None

    async def skip_animation(self) -> bool:
        if not self.board.changes:
            return False
        self.animator.skip()
        self.redraw()
        return self.panel.display

    def say(self, text: Line) -> bool:
        if not self.client.pages[-1].page.is_dialog:
            self.board.message = text
        return self.board.message is text

    # Drawing

    def redraw(self) -> None:
        board, frame = self.board, self.animator.frame
        scene, pictures = board.scene, board.pictures
        if self._version != board.version:
            self._version = board.version
            self.army_pane.follow_scene()
            self.log_pane.show_latest()
        self.map_pane.labelled = not board.is_overview
        if frame:
            self.map_pane.show(pictures.moving_picture(frame), frame.about[-1])
            panel = frame.banner and self._banner_panel(frame.banner, frame.about)
        else:
            self.map_pane.show(pictures.picture(board.marks()), board.focus)
            board.focus = None if self.map_pane.size else board.focus
            panel = board.panel(self.panel.WIDTH)
        board.needs_overview = self.map_pane.scrolls
        shown = presenter_for(scene.at(frame.snapshot.state)) if frame else board.presenter
        self.army_pane.show(shown)
        self.news_pane.show(frame)
        instruction = board.instruction()
        is_short = self.screen.has_class("-short")
        may_overhang = is_short and scene.status.begun and not (instruction or frame)
        if may_overhang and not panel:  # the news pane has no room for it
            panel = pictures.news.briefing(self.size.width - 4)
        # It would lie over a dialog too.
        self.panel.show_panel(panel if self.is_on_top else None, scene.cursor, may_overhang)
        said = [board.message] if board.message else [[]] if frame else board.status()
        self.status_rows.show(shown, said, board.badges(), self._view_keys())
        lead, keys = board.prompt()
        if frame and scene.status.deciding:  # that decision has been made
            lead, keys = [dim("Any key skips this")], []
        always = ("menu", "keys") if "table" in board.scopes else ("leave", "keys")
        self.bar.prompt = lead, keys, board.keys_for(*always)
        forms = instruction, board.brief_instruction()
        self.lesson_pane.show(max(map(self._as_much_as_fits, forms), key=len))
        self.set_class(bool(instruction), "-lesson")

    def _as_much_as_fits(self, paragraphs: list[Line]) -> list[Line]:
        """Leave out the last paragraphs rather than cut one short."""
        width, height = self.lesson_pane.size
        if not width:
            return paragraphs
        rows = accumulate(len(wrap(each, width)) for each in paragraphs)
        return paragraphs[: max(1, sum(count <= height for count in rows))]

    def _view_keys(self) -> Keys:
        board = self.board
        next_view = board.pictures.next_title.lower() or "map"
        keys = [(key, next_view) for key, _ in board.keys_for("view")]
        zooms = board.keys_for("overview") if board.needs_overview or board.is_overview else ()
        return keys + [(key, "zoom in" if board.is_overview else does) for key, does in zooms]

    def _banner_panel(self, banner: Banner, about: Sequence[int]) -> Panel:
        word = [Span(banner.word, self.board.scene.who(banner.side).role)]
        rows = [*big_letters(word, self.look.unicode), *wrap(banner.text, _BANNER_WIDTH)]
        return Panel("", [centred(row, _BANNER_WIDTH) for row in rows], about)

    # Keys and the mouse

    def takes(self, letter: str) -> bool:
        return self.board.command_for(letter) is not None

    async def press(self, key: str) -> bool:
        board = self.board

        async def do_it() -> None:
            if await board.press(key):
                return
            if key in DIRECTIONS:
                board.move_cursor(self.map_pane.next_land(board.scene.cursor, key))
            elif key in _LOG_ROWS and self.log_pane.size.height:
                self.log_pane.scroll_relative(y=_LOG_ROWS[key])
            elif key == "pageup":
                await board.press("v")

        await self.client.perform(do_it)
        return True

    async def on_map_pane_pointed(self, event: MapPane.Pointed) -> None:
        if event.clicked:
            await self.client.perform(partial(self.board.choose, event.land))
        elif not (self.animator.frame or (self.board.scene.status.deciding and self.panel.display)):
            self.board.scene.cursor = event.land
            self.redraw()

    def on_lines_adjusted(self, event: Lines.Adjusted) -> None:
        self.board.adjust(event.change)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if event.widget in (self.army_pane, self.log_pane):
            self.app.simulate_key("v")
