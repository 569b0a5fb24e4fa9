"""What a bot is."""

from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol

from whomp.core.game import Action, State, View

Notes = dict[str, Any]  # whatever plain data a bot likes


@dataclass
class Budget:
    """What a bot may spend on a decision."""

    seconds: float = 1.0  # what remains for the whole turn
    rng: Random = field(default_factory=Random)
    simulations: int | None = None  # if set, a search runs this many and ignores the clock
    notes: Notes = field(default_factory=dict)  # kept until the turn ends
    pointer: int | None = None  # the territory that a partner points at, or a scenario is about


class Bot(Protocol):
    # `Any`, so that a bot for one game may name that game's own state.
    def choose(self, view: View[Any], budget: Budget) -> Action | str:
        """One legal action, or its notation."""


class RandomBot:
    def choose(self, view: View[State], budget: Budget) -> Action:
        return view.game.random_move(view.state, budget.rng)


class PassingBot:
    """Ends every phase at once. Where it must choose, it takes the first of the usual moves."""

    def choose(self, view: View[State], budget: Budget) -> Action:
        moves = view.moves()
        return next((move for move in moves if view.game.format(move) == "end"), moves[0])
