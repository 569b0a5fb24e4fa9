"""What a puzzle asks for, and how an answer to it is judged. No dice are ever rolled for it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, Self

from msgspec import Struct

from whomp.core.game import Action, Game, S

Actions = tuple[Action, ...]


class Verdict(Struct, frozen=True):
    solved: bool
    text: str
    way: tuple[int, ...] = ()  # the territories of a march that the text speaks of
    reply: tuple[str, ...] = ()  # the dice and moves that refute a wrong answer
    is_made: bool = True  # whether the last move is played out on the board


class Goal(ABC, Generic[S]):
    """One kind of puzzle, set at one position."""

    kind: ClassVar[str]
    found_under: ClassVar[Mapping[str, str]] = {}  # house rules for the games that it is mined from

    def __init__(self, game: Game[S], start: S) -> None:
        self.game, self.start, self.seat = game, start, start.turn

    @classmethod
    @abstractmethod
    def found_in(cls, game: Game[S], state: S) -> Self | None:
        """Return this goal set at `state`, or None if a quick check rules it out."""

    @property
    @abstractmethod
    def sentence(self) -> str: ...

    @property
    def about(self) -> tuple[int, ...]:
        """The territories that the sentence names."""
        return ()

    @abstractmethod
    def best_answer(self) -> Actions:
        """Return the best answer, proved by enumeration or exact odds; () if no puzzle is fair."""

    @abstractmethod
    def judge(self, moves: Sequence[Action], state: S, best: Sequence[Action]) -> Verdict | None:
        """Return the verdict on the `moves` that led to `state`, or None if more are needed."""

    def objection(self, moves: Sequence[Action], action: Action) -> str | None:
        """Why a legal `action` is no part of an answer that begins with `moves`."""
        return None

    def fixed_move(self, state: S) -> Action | None:
        """What is played without asking, between two moves of an answer."""
        return None

    def is_obscure(self, best: Sequence[Action]) -> bool:
        """Whether the best answer goes against the first thing that a player would try."""
        return False

    @property
    def next_seat(self) -> int:
        order = self.start.order
        return order[(order.index(self.seat) + 1) % len(order)]

    def after(self, moves: Sequence[Action]) -> S:
        state = self.start.copy()
        for move in moves:
            self.game.apply(state, move)
        return state
