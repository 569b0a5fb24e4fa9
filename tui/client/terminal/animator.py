"""Plays a board's changes in order, frame by frame. Skipping them finishes each at once."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial

from textual.message_pump import MessagePump

from whomp.tui.client.games.presenter import Frame
from whomp.tui.client.model.board import BoardSession, Change

_HURRY = 0.35  # how much faster it plays for each change that waits, so as never to fall far behind


class Animator:
    def __init__(
        self,
        board: BoardSession,
        owner: MessagePump,
        frames_of: Callable[[Change], Iterable[Frame]],
        redraw: Callable[[], None],
    ) -> None:
        self.frame: Frame | None = None
        self._board, self._owner, self._frames_of, self._redraw = board, owner, frames_of, redraw
        self._playing: Change | None = None
        self._frames = deque[Frame]()  # those left of it

    def follow(self, is_seen: bool) -> None:
        """Start on any new changes."""
        changes = self._board.changes
        if not is_seen or any(change.pace == "instant" for change in changes):
            self.skip()
        elif not changes or changes[0] is not self._playing:
            self._advance()

    def skip(self) -> None:
        self.frame = self._playing = None
        self._board.catch_up()

    def _advance(self) -> None:
        changes, self.frame = self._board.changes, None
        while changes:
            if changes[0] is not self._playing:
                self._playing, self._frames = changes[0], deque(self._frames_of(changes[0]))
            if self._frames:
                self.frame = frame = self._frames.popleft()
                hurry = 1 + (0 if frame.banner else _HURRY * (len(changes) - 1))
                seconds = frame.seconds * changes[0].slowness / hurry
                self._owner.set_timer(seconds, partial(self._after, frame))
                return
            changes.popleft().finish()

    def _after(self, frame: Frame) -> None:
        if frame is self.frame:  # unless it has been skipped
            self._advance()
            self._redraw()
