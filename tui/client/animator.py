"""Plays animation frames in order. Skipping them runs each waiting `finish` at once."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from textual.message_pump import MessagePump
from textual.timer import Timer

from whomp.saves.settings import Pace
from whomp.tui.client.games.presenter import Frame

_SLOWNESS = {"fast": 0.5, "normal": 1.0, "slow": 1.8}
_HURRY = 0.35  # how much faster it plays for each change that waits, so as never to fall far behind


class _Change(NamedTuple):
    frames: Callable[[], Iterable[Frame]]  # asked for only when their time has come
    finish: Callable[[], None]
    pace: Pace


class Animator:
    def __init__(self, owner: MessagePump, redraw: Callable[[], None]) -> None:
        self.frame: Frame | None = None
        self._owner, self._redraw = owner, redraw
        self._changes = deque[_Change]()
        self._frames: deque[Frame] | None = None  # those left of the first change
        self._timer: Timer | None = None

    def add(
        self, frames: Callable[[], Iterable[Frame]], finish: Callable[[], None], pace: Pace
    ) -> None:
        """Show `frames` once the earlier ones are done, and then call `finish`."""
        self._changes.append(_Change(frames, finish, pace))
        if pace == "instant":
            self.skip()
        elif self.frame is None:
            self._advance()

    def skip(self) -> None:
        if self._timer:
            self._timer.stop()
        self.frame = self._frames = self._timer = None
        while self._changes:
            self._changes.popleft().finish()

    def _advance(self) -> None:
        while self._changes:
            change = self._changes[0]
            if self._frames is None:
                self._frames = deque(change.frames())
            if self._frames:
                self.frame = frame = self._frames.popleft()
                hurry = 1 + (0 if frame.banner else _HURRY * (len(self._changes) - 1))
                seconds = frame.seconds * _SLOWNESS[change.pace] / hurry
                self._timer = self._owner.set_timer(seconds, partial(self._after, frame))
                self._redraw()
                return
            self.frame = self._frames = None
            self._changes.popleft().finish()

    def _after(self, frame: Frame) -> None:
        if frame is self.frame:  # a timer may have fired just before a skip
            self._advance()
