"""The map, army and log panes: what playing a game and replaying one have in common."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container

from whomp.core.errors import NotationError
from whomp.core.game import State
from whomp.tui.client.base_screen import Page
from whomp.tui.client.dialogs.base import TextDialog
from whomp.tui.client.dialogs.full_log import FullLogDialog
from whomp.tui.client.dialogs.prompt import PromptDialog
from whomp.tui.client.games.log import Log
from whomp.tui.client.games.luck import luck_report
from whomp.tui.client.games.presenter import Marks
from whomp.tui.client.games.registry import presenter_for
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.gc_tuning import shorten_collections
from whomp.tui.client.lines import KEY_NAMES, Keys, Line, Span, sentence
from whomp.tui.client.map.painter import Tile
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.army_pane import ArmyPane
from whomp.tui.client.widgets.bars import DecisionPanel, StatusLine
from whomp.tui.client.widgets.key_bar import KeyBar
from whomp.tui.client.widgets.log_pane import LogPane
from whomp.tui.client.widgets.map_pane import MapPane, Picture
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol.updates import Update

_BY_WIDTH, _BY_HEIGHT = [(0, "-narrow"), (160, "-wide")], [(0, "-short"), (33, "-tall")]
VIEW_COMMANDS = [
    Binding("v", "full_log", "Armies and log in full, with every die", id="full_log"),
    Binding("/", "find", "Find a territory", id="find"),
    Binding("k", "luck", "Luck of the dice", id="luck"),
]


class PanesScreen(Page, inherit_bindings=False):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = _BY_WIDTH, _BY_HEIGHT
    BINDINGS = [*VIEW_COMMANDS]

    def __init__(self, session: Session, first: Update) -> None:
        shorten_collections("board")
        super().__init__(session)
        self.scene = Scene[State](first)
        self.presenter = presenter_for(self.scene)
        self.map_pane, self.army_pane = MapPane(session.look), ArmyPane(self.presenter)
        self.log_pane, self.lesson_pane = LogPane(Log(self.presenter)), Lines(id="lesson")
        self.panel, self.status_line, self.prompt_bar = DecisionPanel(), StatusLine(), KeyBar()
        self.message: Line = []  # for the status line, until the next key
        self._tiles: dict[tuple[int, str], Tile] = {}  # of this position, by territory and tag
        self._trail = self.presenter.trail()
        self._pointed_at: int | None = None  # by the mouse, which must not make the map scroll
        self.set_class(self.scene.game.sides > 4, "-many-sides")

    def compose(self) -> ComposeResult:
        # Textual sets these only after a first layout, which on a big map takes seconds.
        for size, points in zip(self.app.size, (_BY_WIDTH, _BY_HEIGHT), strict=True):
            self.add_class([name for least, name in points if least <= size][-1])
        with Container(id="panes"):
            yield Container(self.map_pane, self.panel, id="map")
            yield Container(self.army_pane, self.lesson_pane, self.log_pane, id="side")
        yield from (self.status_line, self.prompt_bar)

    async def on_mount(self) -> None:
        self.show_notices()
        self.redraw()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def say(self, text: str, role: str = "warn") -> None:
        self.message = [Span(sentence(text), role)]
        self.redraw()

    def redraw(self) -> None:
        """Bring all that follows the cursor and the keys up to date."""
        raise NotImplementedError

    def position_changed(self) -> None:
        self._tiles, self._trail = {}, self.presenter.trail()
        self.army_pane.show_position()
        self.log_pane.show_latest()
        if isinstance(self.app.screen, FullLogDialog):
            self.app.screen.show_position()
        self.redraw()

    def show_cursor(self, marks: Marks, status: Line) -> None:
        cursor, tiles = self.scene.cursor, []
        for land in range(self.scene.board.size):
            key = land, marks.targets.get(land, "")
            if key not in self._tiles:
                self._tiles[key] = self.presenter.tile(*key)
            tile = self._tiles[key]
            if land in (cursor, marks.selected):
                tile = tile._replace(mode="cursor" if land == cursor else "selected")
            elif land in marks.targets:
                tile = tile._replace(mode="target")
            tiles.append(tile)
        picture = Picture(self.scene.board, tiles, self._trail + marks.arrows, cursor)
        self.map_pane.show(picture, follow=cursor != self._pointed_at)
        self.army_pane.show_territory(cursor)
        self.status_line.text = self.message or status or self.presenter.describe(cursor)

    def move_cursor(self, land: int, by_mouse: bool = False) -> None:
        self.scene.cursor, self._pointed_at = land, land if by_mouse else None
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if event.widget and {self.army_pane, self.log_pane} & {*event.widget.ancestors_with_self}:
            self.app.simulate_key("v")

    async def action_full_log(self) -> None:
        await self.app.push_screen(FullLogDialog(self.presenter))

    async def action_luck(self) -> None:
        await self.app.push_screen(TextDialog("Luck", luck_report(self.scene)))

    async def action_find(self) -> None:
        board = self.scene.board

        async def go(text: str) -> None:
            if not (found := board.search(text)):
                raise NotationError(f"no territory is called {text}")
            self.move_cursor(found[0])

        def suggest(text: str) -> list[str]:
            return [board.names[land] for land in board.search(text)]

        await self.app.push_screen(PromptDialog("Find a territory", go, limit=60, suggest=suggest))

    async def show_help(self, keys: Keys, commands: list[Binding], keys_first: bool) -> None:
        from whomp.tui.client.dialogs.rules import HelpDialog  # Markdown is slow to import

        named = [(KEY_NAMES.get(c.key, c.key), c.description.lower()) for c in commands]
        await self.app.push_screen(HelpDialog(self.presenter, [*keys, *named], keys_first))
