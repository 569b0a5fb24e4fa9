"""A table or a replay as a page: the map, and round it the panes and the dock."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count

import htpy as h
from htpy import Node

from whomp.tui.client.games.log import Log
from whomp.tui.client.games.presenter import Banner, Frame, Marks, Panel
from whomp.tui.client.geometry.steering import DIRECTIONS
from whomp.tui.client.lines import ANY_WIDTH, Adjust, Keys, Line, capitalised
from whomp.tui.client.model.board import BoardSession
from whomp.tui.client.web import dock
from whomp.tui.client.web import messages as m
from whomp.tui.client.web.controls import alerts_button, icon, icon_button, slot
from whomp.tui.client.web.figures import armies, log_turn
from whomp.tui.client.web.map import MapView
from whomp.tui.client.web.messages import MapState, Parts
from whomp.tui.client.web.text import html, inline, paragraphs, phrases

_TURN_WIDTH, _ROW_WIDTH, _LEGEND_ROWS = 76, 84, 3
_TABS = "news", "threats", "armies", "log", "chat"
_LOGGED_TURNS = 8
_MOST_PINS, _BEST_PINS = 6, 3
_numbers = count()


def _skeleton(number: int) -> Node:
    header = h.header[
        icon_button("back", "Leave", data_run="leave"),
        slot(h.h1, "turn"),
        icon_button("menu", "Menu", data_run="menu"),
    ]
    viewport = h.div("#viewport", role="group", aria_label="Map")[slot(h.div, "canvas")]
    question = h.section(".dock", aria_label="Your move")[
        h.div(".said", tabindex="0", role="group", aria_label="The question")[
            slot(h.p, "status", aria_live="polite"),
            h.p(".asked")[slot(h.span, "prompt", aria_live="polite"), slot(h.span, "badges")],
            slot(h.div, "panel", aria_live="polite"),
        ],
        slot(h.div, "buttons", class_="buttons"),
    ]
    panes = h.div(".panes", tabindex="0", role="region", aria_label="Armies, news and log")[
        slot(h.section, "armies"), slot(h.section, "news"), slot(h.section, "log")
    ]
    return h.main(".board", data_id=f"board {number}", tabindex="-1")[
        header,
        slot(h.button, "standings", data_run="armies"),
        slot(h.div, "ticker", aria_live="polite"),
        h.div(".map")[viewport, slot(h.div, "tools"), slot(h.div, "moment", aria_hidden="true")],
        question,
        panes,
        slot(h.nav, "tabs", aria_label="More about the game"),
    ]


@lru_cache(maxsize=64)
def _tools(view: str, is_overview: bool, is_shared: bool) -> str:
    zoom = ("closer", "Zoom in") if is_overview else ("whole", "The whole map")
    views = h.button(class_={"round": not view}, data_run="view", aria_label=f"{view} view: next")
    return html(
        [
            is_shared and alerts_button(),
            views[icon("layers"), view],
            icon_button(*zoom, data_run="overview"),
        ]
    )


@cache
def _tabs(words: tuple[str, ...]) -> str:
    return html(h.button(data_run=word)[capitalised(word)] for word in words)


def _pins(choices: list[int], marks: Marks, panel: Panel | None) -> list[int]:
    """Return the territories whose labels stay at the edge while they are out of sight."""
    if panel:
        return list(panel.about)
    if len(choices) <= _MOST_PINS:
        return choices
    return choices[:_BEST_PINS] if marks.targets and marks.selected is None else []


class BoardView:
    def __init__(self, board: BoardSession) -> None:
        self.board, self.map = board, MapView(board.scene)
        board.needs_overview, board.is_overview = True, not board.scene.status.begun
        board.words_in_sight = *_TABS, *dock.TRANSPORT, "view", "overview"
        if not board.scene.status.deciding:
            tiles = enumerate(board.pictures.picture(Marks()).tiles)
            weights = {land: tile.landmark.weight for land, tile in tiles if tile.landmark}
            board.move_cursor(max(weights, key=weights.__getitem__, default=0))
        self.keys: Keys = ()  # those that have a button now
        self.dice = ""  # the last roll stays in sight until something else happens
        self._page = {"page": html(_skeleton(next(_numbers)))}
        self._has_begun = False
        self._panel: Panel | None = None  # as last shown; making one works out the odds
        self._panes: Parts = {}
        self._panes_for: object = None
        self._logged: dict[tuple[int, ...], str] = {}

    @property
    def is_mid_move(self) -> bool:
        """Whether a panel is open that Back should close, as it would a dialog."""
        return self._panel is not None and "escape" in dict(self._panel.keys)

    async def take(self, message: m.Input) -> None:
        """Do what a key, a tap or a button stands for. Raises `WhompError`."""
        board, scene, panel = self.board, self.board.scene, self._panel
        match message:
            case m.Key(key):
                self.dice = ""
                if not await board.press(key) and key in DIRECTIONS:
                    board.move_cursor(self.map.drawing.shapes.steering.step(scene.cursor, key))
            case m.Run(word):
                await board.run(word)
            case m.Tap(land) if land < scene.board.size:
                self.dice, board.is_overview = "", board.is_overview and not board.choices()
                await board.propose(land)
                board.focus = land  # wherever the cursor goes, the map keeps still under a finger
            case m.Point(land) if land < scene.board.size and board.proposed is None and not panel:
                scene.cursor = land
            case m.Step(which, step) if panel and which < len(panel.steppers):
                board.adjust(Adjust(which, step))

    def parts(self, is_wide: bool) -> tuple[Parts, MapState]:
        board, scene, view = self.board, self.board.scene, self.board.pictures.view
        if scene.status.begun and not self._has_begun:
            self._has_begun, board.is_overview = True, scene.is_puzzle
        marks, choices, (prompt, keys) = board.marks(), board.choices(), board.prompt()
        panel = self._panel = board.panel(dock.WIDTH)
        self.keys = dock.buttons_now(board, panel, keys)
        cursor = scene.cursor if view.title else None  # only a legend depends on it
        shown = board.version, is_wide, view, cursor, scene.hand_covered, board.instruction()
        if shown != self._panes_for:
            self._panes_for = shown
            self._panes = self._beside_map() | (self._side() if is_wide else {})
        parts = self._page | self._panes | self.map.parts(board.pictures.picture(marks))
        parts |= dock.dock_parts(board, panel, prompt, self.keys)
        parts["tools"] = _tools(view.title, board.is_overview, scene.status.shared)
        parts["moment"] = "" if panel else self.dice
        about, board.focus = self._about(marks, panel), None
        pins = _pins(choices, marks, panel)
        return parts, MapState(scene.cursor, choices, pins, about, board.is_overview)

    def _about(self, marks: Marks, panel: Panel | None) -> list[int] | None:
        """Return the territories to bring into view, the most needed last."""
        focus = self.board.focus
        if panel and panel.about:
            return list(panel.about)
        if focus is None:
            return None
        return [focus] if marks.selected is None else [marks.selected, focus]

    def _beside_map(self) -> Parts:
        board, presenter = self.board, self.board.presenter
        words = {command.word for command in board.commands()}
        return {
            "turn": phrases(presenter.turn_row(_TURN_WIDTH)),
            "standings": phrases(presenter.army(_ROW_WIDTH, 1)[0]),
            "ticker": html(self._ticker()),
            "tabs": _tabs(tuple(word for word in _TABS if word in words)),
        }

    def _ticker(self) -> Node:
        """A lesson's text, a view's legend, or the news in brief."""
        board, pictures = self.board, self.board.pictures
        if instruction := board.instruction():
            return h.div(".instruction", tabindex="0")[paragraphs(instruction)]
        if not board.scene.status.begun:
            return None
        if pictures.view.title:
            legend = pictures.view.legend(board.scene.cursor, dock.WIDTH, _LEGEND_ROWS)
            return h.div(".legend")[paragraphs(legend)]
        briefing = pictures.news.briefing(ANY_WIDTH)
        rows: list[Line] = [*briefing.lines] if briefing else pictures.news.two_rows(dock.WIDTH)
        said = [[inline(span for span in row if not span.click), " "] for row in rows if row]
        return said and h.button(data_run="news")[h.span(class_={"brief": not briefing})[said]]

    def _side(self) -> Parts:
        title, told, *_ = self.board.pictures.news.in_full()
        return {
            "armies": html(armies(self.board.presenter)),
            "news": html([h.h2[title], paragraphs(told)] if told else None),
            "log": "".join([html(h.h2["Log"]), *self._log()]),
        }

    def _log(self) -> list[str]:
        """Return the last turns, the latest first. Only those that may have changed are worded."""
        scene, log, before = self.board.scene, Log(self.board.presenter), self._logged
        self._logged = {}
        for turn in range(log.turns, max(-1, log.turns - _LOGGED_TURNS), -1):
            key = turn, *scene.turn_starts[turn : turn + 1]
            is_settled = turn < log.turns - 1 and key in before
            self._logged[key] = before[key] if is_settled else html(log_turn(log.turn(turn)))
        return list(self._logged.values())

    def frames(self) -> Iterator[m.Frame]:
        """Finish the board's changes, yielding the frames of each."""
        board = self.board
        while board.changes:
            change, self.dice = board.changes[0], ""
            if change.slowness and board.client.settings.animation:
                for frame in board.presenter.animate(change.happened(), dock.WIDTH):
                    seconds = frame.seconds * change.slowness
                    yield m.Frame(self._frame(frame), seconds, list(frame.about))
            board.changes.popleft().finish()

    def _frame(self, frame: Frame) -> Parts:
        self.dice = html(dock.panel_html(frame.dice)) if frame.dice else ""
        parts = dict(self.map.parts(self.board.pictures.moving_picture(frame)))
        parts["moment"] = html(self._banner(frame.banner)) if frame.banner else self.dice
        if self.board.scene.status.deciding:  # that decision has been made
            parts |= {"status": "", "panel": "", "buttons": ""}
        return parts

    def _banner(self, banner: Banner) -> Node:
        word = h.strong(class_=self.board.scene.who(banner.side).role)[banner.word]
        return h.div(".banner", data_id=banner.word)[word, h.p[inline(banner.text)]]
