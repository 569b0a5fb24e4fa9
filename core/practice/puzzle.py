"""The puzzles that ship with Whomp, and a table at which one is tried."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from whomp.core.errors import IllegalAction, SetupError, WhompError
from whomp.core.game import Action, Orders, State
from whomp.core.goal import Goal, Verdict
from whomp.core.position_text import seats_in
from whomp.core.registry import GAMES, goals_of, new_game
from whomp.core.table import Table


class Puzzle(Struct, frozen=True):
    """A puzzle as it is stored. It is played on the world map, under the rules as written."""

    id: str
    game: str
    kind: str  # the `Goal.kind`
    rating: int
    goal: str
    solution: tuple[str, ...]
    position: str

    def pose(self) -> Goal[State]:
        game = new_game(self.game, seats_in(self.position, self.game))
        return goals_of(self.game)[self.kind](game, game.parse_position(self.position))


def puzzles_file(game: str) -> Path:
    return Path(__file__).parents[1] / game / "puzzles.json"


@cache
def puzzles_of(game: str) -> list[Puzzle]:
    """Return the puzzles that ship for `game`, the easiest first."""
    return msgspec.json.decode(puzzles_file(game).read_bytes(), type=list[Puzzle])


def find_puzzle(puzzle_id: str) -> Puzzle:
    for game in GAMES:
        for puzzle in puzzles_of(game):
            if puzzle.id == puzzle_id:
                return puzzle
    raise SetupError(f"there is no puzzle {puzzle_id[:40]!r}")


class PuzzleTable(Table[State]):
    """A table that takes moves until they are a whole answer, and then sets `verdict`."""

    def __init__(self, goal: Goal[State], solution: Sequence[str]) -> None:
        super().__init__(goal.game, position=goal.start)
        self.goal = goal
        self.verdict: Verdict | None = None
        self.best = [goal.game.parse(move, goal.start) for move in solution]
        self._played: list[tuple[int, Action]] = []  # (step index, move) of the player's moves

    @property
    def goes_on(self) -> bool:
        return self.verdict is None

    @property
    def moves(self) -> list[Action]:
        return [action for _, action in self._played]

    def play(self, seat: int, *moves: Action | str) -> None:
        steps, marks = self.history.steps, self.history.checkpoints
        before = self.state, self.verdict, self._played[:], steps[:], marks[:]
        try:
            for index, move in enumerate(moves):
                action = self.game.as_action(move, self.state)
                self._play_one(action, follows=index > 0)
        except WhompError:
            self.state, self.verdict, self._played, steps[:], marks[:] = before
            raise

    def _play_one(self, action: Action, follows: bool) -> None:
        if self.verdict:
            raise IllegalAction("this puzzle has been answered")
        game, goal, after = self.game, self.goal, self.state.copy()
        game.check(after, action)
        if reason := goal.objection(self.moves, action):
            raise IllegalAction(reason)
        game.apply(after, action)
        self.verdict = verdict = goal.judge([*self.moves, action], after, self.best)
        if verdict and not verdict.is_made:
            return
        self._played.append((len(self.history.steps), action))
        self._record(action, follows)
        while (fixed := goal.fixed_move(self.state)) is not None:
            self._record(fixed, follows=True)
        for reply in verdict.reply if verdict else ():
            self._record(game.parse(reply, self.state), follows=True)

    def undo(self, seat: int) -> None:
        super().undo(seat)
        self.verdict = None
        self._played = [each for each in self._played if each[0] < len(self.history.steps)]

    def play_automatic(self, orders: Orders) -> bool:
        return False

    def _roll(self) -> None:
        """Roll nothing: luck never decides a puzzle."""
