"""The map, army and log panes: what playing a game and replaying one have in common."""

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container

from whomp.core.errors import NotationError
from whomp.core.game import Event, State
from whomp.saves.settings import Pace
from whomp.tui.client.animator import Animator
from whomp.tui.client.base_screen import Page
from whomp.tui.client.big_letters import big_letters
from whomp.tui.client.dialogs.base import TextDialog
from whomp.tui.client.dialogs.full_log import FullLogDialog
from whomp.tui.client.dialogs.prompt import PromptDialog
from whomp.tui.client.games.illustrator import Illustrator
from whomp.tui.client.games.log import Log
from whomp.tui.client.games.luck import luck_report
from whomp.tui.client.games.presenter import Banner, Marks, Panel
from whomp.tui.client.games.registry import presenter_for
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.gc_tuning import shorten_collections
from whomp.tui.client.lines import KEY_NAMES, Keys, Line, Span, Wordings, centred, sentence, wrap
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.army_pane import ArmyPane
from whomp.tui.client.widgets.floating_panel import FloatingPanel
from whomp.tui.client.widgets.key_bar import KeyBar
from whomp.tui.client.widgets.log_pane import LogPane
from whomp.tui.client.widgets.map_pane import MapPane
from whomp.tui.client.widgets.news_pane import NewsPane
from whomp.tui.client.widgets.status_rows import StatusRows
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.updates import Update

_BY_WIDTH, _BY_HEIGHT = (
    [(0, "-narrow"), (100, "-medium"), (170, "-wide")],
    [(0, "-short"), (33, "-tall")],
)
_BANNER_WIDTH = 62
VIEW_COMMANDS = [
    Binding("g", "next_view", "Views: danger, continents, the usual map"),
    Binding("z", "overview", "Overview of a map that is too big for the screen"),
    Binding("v", "full_log", "Armies and log in full, with every die"),
    Binding("/", "find", "Find a territory"),
    Binding("k", "luck", "Luck of the dice"),
]


class PanesScreen(Page, inherit_bindings=False):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = _BY_WIDTH, _BY_HEIGHT
    BINDINGS = [*VIEW_COMMANDS]

    def __init__(self, session: Session, first: Update) -> None:
        shorten_collections("board")
        super().__init__(session)
        self.scene = Scene[State](first, session.look.lettered)
        self.presenter = presenter_for(self.scene)
        self.illustrator, self.animator = Illustrator(self.presenter), Animator(self, self.redraw)
        self.map_pane, self.army_pane = MapPane(session.look), ArmyPane(self.presenter)
        self.log_pane = LogPane(Log(self.presenter), session.look)
        self.news_pane = NewsPane(self.presenter, self.illustrator, self.log_pane)
        self.lesson_pane, self.panel = Lines(id="lesson"), FloatingPanel(self.map_pane)
        self.status_rows, self.prompt_bar = StatusRows(), KeyBar()
        self.message: Line = []  # for the status line, until the next key
        self.focus_land: int | None = None  # to bring into view at the next redraw
        self.set_class(self.scene.game.sides > 6, "-many-sides")

    def compose(self) -> ComposeResult:
        # Textual sets these only after a first layout, which on a big map takes seconds.
        for size, points in zip(self.app.size, (_BY_WIDTH, _BY_HEIGHT), strict=True):
            self.add_class([name for least, name in points if least <= size][-1])
        with Container(id="panes"):
            yield Container(self.map_pane, self.panel, id="map")
            yield Container(self.army_pane, self.lesson_pane, self.news_pane, id="side")
        yield from (self.status_rows, self.prompt_bar)

    async def on_mount(self) -> None:
        self.show_notices()
        self.move_cursor(self.scene.cursor)

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def say(self, text: str, role: str = "warn") -> None:
        self.message = [Span(sentence(text), role)]
        self.redraw()

    def redraw(self) -> None:
        """Bring all that follows the cursor, the keys and the animation up to date."""
        raise NotImplementedError

    def play_out(
        self, happened: Callable[[], Sequence[Event]], finish: Callable[[], None], pace: Pace
    ) -> None:
        """Show what `happened`, unless animation is off, and then move the scene on by `finish`."""
        is_seen = self.session.settings.animation and self.is_active
        self.animator.add(
            lambda: self.presenter.animate(happened(), max(40, self.news_pane.size.width - 2)),
            finish,
            pace if is_seen else "instant",
        )

    async def catch_up(self) -> bool:
        self.animator.skip()
        return False

    def position_changed(self) -> None:
        self.illustrator.follow_scene()
        self.army_pane.follow_scene()
        self.log_pane.show_latest()
        if isinstance(self.app.screen, FullLogDialog):
            self.app.screen.show_position()
        self.redraw()

    def draw_panes(self, marks: Marks, status: Wordings, badges: Line, panel: Panel | None) -> None:
        """Draw every pane. While an animation frame shows, it replaces `marks` and `panel`."""
        scene, illustrator, frame = self.scene, self.illustrator, self.animator.frame
        if frame:
            self.map_pane.show(illustrator.moving_picture(frame), frame.about[-1])
            panel = frame.banner and self._banner_panel(frame.banner, frame.about)
        else:
            self.map_pane.show(illustrator.picture(marks), self.focus_land)
            self.focus_land = None
        shown = presenter_for(scene.at(frame.snapshot.state)) if frame else self.presenter
        self.army_pane.show(shown)
        self.news_pane.show(frame)
        may_overhang = (
            self.has_class("-short") and scene.status.begun and not scene.status.is_practice
        )
        if may_overhang and not panel and not frame:  # the news pane has no room for it
            panel = illustrator.news.briefing(self.size.width - 4)
        self.panel.show_panel(panel, scene.cursor, may_overhang and not frame)
        if not frame:
            status = status or illustrator.view.describe(scene.cursor)
        said = [self.message] if self.message else [] if frame else status
        self.status_rows.show(shown, said or [[]], badges, self.view_keys())

    def view_keys(self) -> Keys:
        keys = [("g", self.illustrator.next_title.lower() or "map")]
        if self.map_pane.scrolls or not self.map_pane.labelled:
            keys.append(("z", "overview" if self.map_pane.labelled else "zoom in"))
        return keys

    def latest_roll(self) -> Wordings:
        """Return the latest roll for the status line, if the news pane has no room for it."""
        shown_above = self.news_pane.display and not self.news_pane.is_short
        roll = [] if shown_above else self.presenter.latest_roll(self.size.width - 2)
        return [roll] if roll else []

    def _banner_panel(self, banner: Banner, about: Sequence[int]) -> Panel:
        word = [Span(banner.word, self.scene.who(banner.side).role)]
        rows = [*big_letters(word, self.session.look.unicode), *wrap(banner.text, _BANNER_WIDTH)]
        return Panel("", [centred(row, _BANNER_WIDTH) for row in rows], about)

    def move_cursor(self, land: int, by_mouse: bool = False) -> None:
        """Move the cursor to `land`, and scroll it into view unless the mouse moved it."""
        self.scene.cursor, self.focus_land = land, None if by_mouse else land
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if event.widget in (self.army_pane, self.log_pane):
            self.app.simulate_key("v")

    def action_next_view(self) -> None:
        self.illustrator.next_view()
        self.redraw()

    def action_overview(self) -> None:
        if self.map_pane.labelled and not self.map_pane.scrolls:
            raise Refused("the whole map is in view")
        self.map_pane.labelled = not self.map_pane.labelled
        self.move_cursor(self.scene.cursor)

    async def action_full_log(self) -> None:
        await self.app.push_screen(FullLogDialog(self.presenter, self.session.look))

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
