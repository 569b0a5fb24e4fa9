"""What a table remembers, and finding the position at any point of it."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Generic, TypeVar

from msgspec import Struct

from whomp.core.errors import ImpossiblePosition, WhompError
from whomp.core.game import Event, Game, S, TurnBegan

E = TypeVar("E")
P = TypeVar("P")
_EVERY_TURN = 300_000  # each turn gets a checkpoint until checkpoints * territories is this


class Step(Struct, Generic[E], frozen=True, array_like=True, gc=False):
    """One action, in notation, and what it caused."""

    actor: int
    move: str
    events: tuple[E, ...]
    follows: bool  # not asked for by itself: undone together with the step before

    @property
    def ends_turn(self) -> bool:
        return any(type(event) is TurnBegan for event in self.events)


class Checkpoint(Struct, Generic[P], frozen=True, array_like=True):
    """The position after `step` steps, at the start of a turn."""

    step: int
    state: P


class History(Generic[S]):
    """A game's steps and checkpoints.

    If today's rules refuse an old move, a replay skips from there to the next checkpoint.
    """

    def __init__(self, game: Game[S], steps: list[Step[Event]], marks: list[Checkpoint[S]]) -> None:
        self.game = game
        self.steps = steps
        self.checkpoints = marks

    def add(self, step: Step[Event], after: S) -> None:
        """Append `step` and, if it ends a turn, usually a checkpoint of the position `after`.

        A long game on a huge map gets fewer checkpoints, or its save would be too large.
        """
        self.steps.append(step)
        size, marks = self.game.board.size, self.checkpoints
        due = len(marks) * size < _EVERY_TURN or len(self.steps) - marks[-1].step >= size
        if due and step.ends_turn:
            marks.append(Checkpoint(len(self.steps), after.copy()))

    def checkpoint_before(self, step: int) -> int:
        return bisect_right(self.checkpoints, step, key=lambda mark: mark.step) - 1

    def walk(self, checkpoint: int, stop: int) -> Iterator[tuple[int, S]]:
        """Replay from a checkpoint to `stop` or a refused move, yielding (steps taken, state).

        The state is one object throughout, which is changed in place.
        """
        mark = self.checkpoints[checkpoint]
        try:
            self.game.validate(mark.state)
        except ImpossiblePosition:
            return
        state = mark.state.copy()
        yield mark.step, state
        for index in range(mark.step, stop):
            try:
                action = self.game.parse(self.steps[index].move, state)
                self.game.check(state, action)
            except WhompError:
                return
            self.game.apply(state, action)
            yield index + 1, state

    def position(self, step: int) -> tuple[int, S]:
        """The latest position that can be rebuilt at or before `step`, and its own step."""
        for checkpoint in range(self.checkpoint_before(step), -1, -1):
            reached = list(self.walk(checkpoint, step))
            if reached:
                return reached[-1]
        return 0, self.game.start()
