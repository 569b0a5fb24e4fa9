"""The map, army and log panes: what playing a game and replaying one have in common."""

from collections.abc import Sequence
from typing import Any

from whomp.core.errors import NotationError
from whomp.tui.atlas.painter import Arrow, Tile
from whomp.tui.atlas.steering import DIRECTIONS, step_from
from whomp.tui.collector import calm_collector
from whomp.tui.games.log import Log
from whomp.tui.games.luck import luck_report
from whomp.tui.games.presenter import Marks, Panel
from whomp.tui.games.registry import presenter_for
from whomp.tui.games.scene import Scene
from whomp.tui.host.messages import Update
from whomp.tui.lines import Keys, Line, buttons, line, spread, width_of
from whomp.tui.screens.page import Page
from whomp.tui.widgets.dialogs import Dialog, Question, Reader
from whomp.tui.widgets.manual import Help
from whomp.tui.widgets.pane import Pane, Placed, framed
from whomp.tui.widgets.world import WorldMap

PANEL_WIDTH = 72
_SIDE_BY_SIDE, _SIDE_WIDTH = 160, 50  # columns from which the panes stand beside the map
_FRAMED_FROM = 33  # rows


class FullPanes(Dialog):
    """The army and the log at full size, with every die."""

    title = "Armies and log"
    width = 100

    def __init__(self, page: "PanesPage") -> None:
        self._page, self._back, self._rows = page, 0, 10

    def lines(self, width: int, height: int) -> list[Line]:
        army = [] if self._back else [*self._page.presenter.army(width, 40)[: height - 7], []]
        self._rows = height - len(army) - 1
        log, self._back = self._page.story.tail(width - 1, self._rows, self._back, detail=True)
        keys = buttons(
            [("escape", "close"), ("up", "earlier"), ("down", "later"), ("pageup", "page")]
        )
        return [*army, *(line(" ", row) for row in log), line(" ", keys)]

    async def press(self, key: str) -> None:
        steps = {"up": 1, "down": -1, "pageup": self._rows, "pagedown": -self._rows}
        steps |= {"home": 10**6, "end": -self._back}
        self._back = max(0, self._back + steps.get(key, 0))
        if key in ("escape", "backspace", "enter", "q", "v"):
            self.close()


class PanesPage(Page):
    keys_before_rules = False  # in the help

    def __init__(self, first: Update) -> None:
        calm_collector()
        super().__init__()
        self.scene: Scene[Any] = Scene(first)
        self.presenter = presenter_for(self.scene)
        self.story = Log(self.presenter)
        self.world = WorldMap()
        self.army = Pane(self._army_lines, click="v")
        self.diary = Pane(self.log_lines, wheel="log", click="v")
        self._status = Pane(
            lambda width, height: [spread(line(" ", self.status()), self.badges(), width)]
        )
        self._log_back = 0
        self._follow = True  # whether a scrolling map should bring the cursor into view
        self.position_changed()

    # For pages to fill in

    def marks(self) -> Marks:
        return Marks()

    def panel(self, width: int) -> Panel | None:
        return None

    def log_must_show(self) -> bool:
        """If not, a panel covers it on a small screen, where the map needs the room more."""
        return not self.scene.status.begun  # people who wait can only chat

    def status(self) -> Line:
        return self.message or self.presenter.describe(self.scene.cursor)

    def badges(self) -> Line:
        return []

    def help_keys(self) -> Keys:
        return (
            ("/", "find a territory by name"),
            ("v", "the armies and the log in full, with every die"),
            ("k", "how lucky everyone's dice have been"),
        )

    # Drawing

    def position_changed(self) -> None:
        self._tiles: dict[tuple[int, str], Tile] = {}
        self._trail: list[Arrow] | None = None
        self._log: tuple[object, list[Line]] = None, []

    def parts(self) -> list[Placed]:
        return [self.world, self.army, self.diary, self._status]

    def lay_out(self, width: int, height: int) -> None:
        self._status.place(0, height - 1, width, 1)
        height -= 1
        roomy = height + 2 >= _FRAMED_FROM
        self.army.title, self.diary.title = ("Armies", "Log") if roomy else (None, None)
        if width >= _SIDE_BY_SIDE and roomy:
            self._map_size = across, _ = width - _SIDE_WIDTH, height
            tall = min(height // 2, len(self.presenter.army(_SIDE_WIDTH - 2, height)) // 4 * 4 + 6)
            self.army.place(across, 0, _SIDE_WIDTH, tall)
            self.diary.place(across, tall, _SIDE_WIDTH, height - tall)
        else:
            tall = (
                max(min(self.scene.game.sides + 5, 11), 8, height - width * 5 // 16) if roomy else 3
            )
            self._map_size = width, height - tall
            self.split_below(min(width // 2 + 6, 66) if roomy else 38, height - tall, width, tall)
        self.world.place(0, 0, *self._map_size)
        self._show_map()

    def split_below(self, army_width: int, top: int, width: int, height: int) -> None:
        self.army.place(0, top, army_width, height)
        self.diary.place(army_width, top, width - army_width, height)

    def _show_map(self) -> None:
        marks, cursor, tiles = self.marks(), self.scene.cursor, []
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
        if self._trail is None:
            self._trail = self.presenter.trail()
        self.world.show(self.scene.board, tiles, self._trail + marks.arrows, cursor, self._follow)

    def _army_lines(self, width: int, height: int) -> Sequence[Line]:
        return self.presenter.army(width, height)

    def log_lines(self, width: int, height: int) -> Sequence[Line]:
        if self._log[0] != (width, height, self._log_back):
            rows, self._log_back = self.story.tail(width - 1, height, self._log_back)
            self._log = (width, height, self._log_back), [line(" ", row) for row in rows]
        return self._log[1]

    def float_panel(self, width: int, height: int) -> tuple[list[Line], int, int] | None:
        panel = self.panel(PANEL_WIDTH - 2)
        if panel is None:
            return None
        across, tall = self._map_size
        lines = [line(" ", row) for row in panel.lines][: height - 4]
        inner = min(
            PANEL_WIDTH, max(width_of(row) + 1 for row in [*lines, line(panel.title, "   ")])
        )
        rows = framed(lines, panel.title, max(inner, 62) + 2, len(lines) + 2, "accent")
        # Away from the cursor, so that what the panel is about stays in view.
        above = self.world.row_of(self.scene.cursor) > 0.55
        bottom = tall if self.army.title or self.log_must_show() else height - 2
        top = 0 if above else max(0, bottom - len(rows))
        return rows, (across - max(inner, 62) - 2) // 2, top

    # Keys

    def steer(self, key: str) -> bool:
        """Move the cursor, if that is what `key` is for."""
        layout, (kind, _, number) = self.world.layout_now, key.partition(":")
        if kind in ("hover", "land") and number.isdigit() and int(number) < self.scene.board.size:
            self.scene.cursor, self._follow = int(number), kind == "land"
        elif key in DIRECTIONS and layout:
            centres = [layout.centre(land) for land in range(self.scene.board.size)]
            self.scene.cursor, self._follow = step_from(centres, self.scene.cursor, key), True
        else:
            return False
        return True

    def _find(self) -> None:
        board = self.scene.board

        def go(text: str) -> None:
            found = board.search(text)
            if not found:
                raise NotationError(f"no territory is called {text}")
            self.scene.cursor, self._follow = found[0], True

        self.ask(
            Question(
                "Find a territory",
                go,
                limit=60,
                suggest=lambda text: [board.names[land] for land in board.search(text)[:30]],
            )
        )

    async def press(self, key: str) -> None:
        scrolls = {"logup": 1, "logdown": -1, "pageup": 3, "pagedown": -3}
        if key in scrolls:
            self._log_back = max(0, self._log_back + scrolls[key])
        elif key == "/":
            self._find()
        elif key == "v":
            self.ask(FullPanes(self))
        elif key == "k":
            self.ask(Reader("Luck", lambda width: (luck_report(self.scene), 0)))
        elif key == "?":
            self.ask(Help(self.presenter, self.help_keys(), self.keys_before_rules))
        else:
            self.steer(key)
