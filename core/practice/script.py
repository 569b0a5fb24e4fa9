"""A table whose dice and opponent follow a script, as a lesson's do."""

from collections.abc import Sequence

from msgspec import Struct

from whomp.core.errors import IllegalAction, SetupError
from whomp.core.game import Action, Orders, State
from whomp.core.registry import new_game
from whomp.core.table import Table


class Stage(Struct, frozen=True):
    text: str
    moves: tuple[str, ...]  # what the player is to do
    then: tuple[str, ...] = ()  # the dice, and the opponent's answer


class Lesson(Struct, frozen=True):
    """A whole game for two, in which the player has the first seat."""

    game: str
    opening: tuple[str, ...]
    stages: tuple[Stage, ...]
    farewell: str
    rules: dict[str, str]

    def check(self) -> None:
        """Raise `WhompError` unless the script can be played to the end of its game."""
        table = ScriptedTable(self)
        table.play_until(len(self.stages) + 1)
        if not table.state.over:
            raise SetupError("the lesson's script stops before its game is over")


class Progress(Struct, frozen=True, tag=True):
    stage: int  # from 1
    stages: int
    text: str  # the farewell, once the game is over


class ScriptedTable(Table[State]):
    """Takes only the moves that the lesson asks for, and answers them from the script."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(new_game(lesson.game, 2, rules=lesson.rules))
        self._lesson, self._stages = lesson, list(lesson.stages)  # those still to be finished
        self.wanted: list[str] = []  # the moves left of this stage
        self._begin_stage(lesson.opening)

    @property
    def progress(self) -> Progress:
        count, left = len(self._lesson.stages), self._stages
        text = left[0].text if left else self._lesson.farewell
        return Progress(count - len(left) + 1, count, text)

    def play(self, seat: int, *moves: Action | str) -> None:
        actions = [self.game.as_action(m, self.state) for m in moves]
        self.game.check(self.state, actions[0])
        if list(map(self.game.format, actions)) != self.wanted[: len(moves)]:
            raise IllegalAction("that is legal, but the lesson needs another move; ask for a hint")
        super().play(seat, *actions)
        del self.wanted[: len(moves)]
        if not self.wanted:
            self._begin_stage(self._stages.pop(0).then)

    def play_until(self, stage: int) -> None:
        """Make the player's moves for them, up to the start of `stage`."""
        while self.wanted and self.progress.stage < stage:
            self.play(0, self.wanted[0])

    def play_automatic(self, orders: Orders) -> bool:
        return False

    def _roll(self) -> None:
        """Roll nothing: the dice are in the script."""

    def _begin_stage(self, script: Sequence[str]) -> None:
        for move in script:
            super().play(self.state.actor, move)
        self.wanted = list(self._stages[0].moves) if self._stages else []
