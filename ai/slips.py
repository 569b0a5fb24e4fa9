"""Making a bot weaker in the ways that a person is: it overlooks things, a turn at a time."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic

from whomp.ai.bot import Bot, Budget
from whomp.core.game import Action, S, View

Slip = Callable[[View[S], Budget], Action | None]  # its move, if it applies to this decision


@dataclass(frozen=True)
class Slips(Generic[S]):
    """The mistakes that people make in one game."""

    kinds: Sequence[Slip[S]]
    turn_key: Callable[[S], Hashable]  # the same throughout a turn, and varied among games

    def maker(self, kind: Callable[[], Bot], carelessness: float) -> Callable[[], Bot]:
        """What makes a bot of that `kind` which is prone to these."""
        return lambda: FallibleBot(kind(), self, carelessness)


@dataclass(frozen=True)
class FallibleBot(Generic[S]):
    """It keeps no notes, so that a game which is resumed in mid-turn goes on as it would have."""

    bot: Bot
    slips: Slips[S]
    carelessness: float  # the chance of each kind of slip, in each turn

    def choose(self, view: View[S], budget: Budget) -> Action | str:
        state, budget = view.state, Budget(budget.seconds, budget.rng)
        lot = Random(f"{state.round} {state.turn} {self.slips.turn_key(state)}")
        for slip in self.slips.kinds if state.round and state.actor == state.turn else ():
            if lot.random() < self.carelessness and (move := slip(view, budget)) is not None:
                return move
        return self.bot.choose(view, budget)
