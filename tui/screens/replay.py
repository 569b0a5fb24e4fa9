"""Stepping through a game, on the same panes."""

from bisect import bisect_left, bisect_right
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from whomp.tui.host import messages as m
from whomp.tui.lines import Keys, Line, Span, bold, dim, key_bar, line
from whomp.tui.screens.panes import PanesPage
from whomp.tui.screens.review import Review
from whomp.tui.widgets.dialogs import Menu
from whomp.tui.widgets.form import Row

if TYPE_CHECKING:
    from whomp.tui.app import WhompApp

_AUTOPLAY_SECONDS = {"instant": 0.05, "fast": 0.15, "normal": 0.5, "slow": 1.0}
_KEYS: Keys = (
    ("← →", "one action back or on"),
    ("↑ ↓", "one turn back or on"),
    ("pgup pgdn", "one round back or on; so do [ and ]"),
    ("home end", "the start, the end"),
    ("space", "play by itself, or stop"),
    ("p", "play on from here, as a new game with fresh dice"),
    ("r", "review a finished game"),
)


async def open_replay(app: "WhompApp", file: str = "", review: bool = False) -> None:
    page = ReplayPage(await app.link.call(m.OpenReplay(file)))
    await app.push_screen(page)
    await page.seek(len(page.scene.steps) if review else 1)
    if review:
        await page.press("r")
    page.refresh_page()


class ReplayPage(PanesPage):
    keys_before_rules = True

    def __init__(self, first: m.Update) -> None:
        super().__init__(first)
        scene = self.scene
        self._finished = scene.state.over
        self._review: Review | None = None
        self._playing = False
        # Steps with no events change nothing that can be seen, so they are passed over.
        self._actions = [n for n, events in enumerate(scene.steps, 1) if events or n == 1]
        self._turns = [1, *(start + 1 for start in scene.turn_starts)]
        firsts = {scene.turn_began(start).round: start + 1 for start in reversed(scene.turn_starts)}
        self._rounds = [1, *sorted(firsts.values())]

    def on_mount(self) -> None:
        seconds = _AUTOPLAY_SECONDS[self.whomp.settings.pace]
        self._timer = self.set_interval(seconds, self._advance, pause=True)

    async def seek(self, step: int) -> None:
        scene = self.scene
        scene.shown, state = await self.whomp.link.call(m.Seek(step))
        scene.state = msgspec.convert(state, scene.game.state_type)
        self.position_changed()

    async def _jump(self, stops: list[int], forward: bool) -> None:
        here, end = self.scene.shown, len(self.scene.steps)
        if not forward:
            return await self.seek(stops[max(0, bisect_left(stops, here) - 1)])
        # A move that today's rules refuse cannot be shown: go on to the next that can.
        for stop in (*stops[bisect_right(stops, here) :], end):
            await self.seek(stop)
            if self.scene.shown > here:
                break
        return None

    async def _advance(self) -> None:
        await self._jump(self._actions, True)
        self._autoplay(self._playing and self.scene.shown < len(self.scene.steps))
        self.refresh_page()

    def _autoplay(self, playing: bool) -> None:
        self._playing = playing
        self._timer.resume() if playing else self._timer.pause()

    def status(self) -> Line:
        return self.message or self.presenter.aftermath() or super().status()

    def badges(self) -> Line:
        done = self.scene.shown / len(self.scene.steps)
        filled = round(done * 12)
        return line(
            Span("━" * filled, "accent"), Span("─" * (12 - filled), "frame"), dim(f" {done:4.0%} ")
        )

    def bar(self, width: int) -> Line:
        keys = [("left", ""), ("right", "step"), ("up", ""), ("down", "turn")]
        keys += [("space", "stop" if self._playing else "play"), ("p", "play on")]
        keys += [("r", "review")] * self._finished + [("[", ""), ("]", "round")]
        return key_bar(line(" ", bold("Replay")), keys, [("q", "back"), ("?", "help ")], width)

    def help_keys(self) -> Keys:
        return [*_KEYS, *super().help_keys()]

    async def press(self, key: str) -> None:
        jumps = {
            "left": self._actions,
            "up": self._turns,
            "pageup": self._rounds,
            "[": self._rounds,
        }
        onward = {
            "right": self._actions,
            "down": self._turns,
            "pagedown": self._rounds,
            "]": self._rounds,
        }
        if not key.startswith("hover"):
            self._autoplay(key == "space" and not self._playing)
        if key in jumps | onward:
            await self._jump((jumps | onward)[key], key in onward)
        elif key in ("home", "end"):
            await self.seek(1 if key == "home" else len(self.scene.steps))
        elif key == "p":
            text = "Start a new game from here, with fresh dice? The original stays as it is."
            row = Row("Play on", partial(self.whomp.link.call, m.PlayOn(self.scene.shown)), key="y")
            self.ask(Menu("Play on from here", lambda: [row], [line(text)]))
        elif key == "r" and not self._finished:
            self.say("a game is reviewed once it is over")
        elif key == "r":
            self._review = self._review or Review(self)
            self._review.open = True
            self.ask(self._review)
        elif key in ("q", "escape", "backspace"):
            self.whomp.back()
        else:
            await super().press(key)
