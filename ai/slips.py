"""Making a bot weaker in the ways that a person is: it overlooks things, a turn at a time."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic

from whomp.ai.bot import Bot, Budget
from whomp.core.game import Action, S, View

Slip = Callable[[View[S], Budget], Action | None]  # its move, if it applies to this decision


@dataclass(frozen=True)
class FallibleBot(Generic[S]):
    """A bot that plays as `bot` does, except in turns when it makes one of its `slips`.

    While the game `is_urgent` it wakes up: it makes no slip, and plays as `awake` does.
    It keeps no notes, so that a game which is resumed in mid-turn goes on as it would have.
    """

    turn_key: Callable[[S], Hashable]  # the same throughout a turn, and varied among games
    bot: Bot
    slips: Sequence[Slip[S]]
    carelessness: float  # the chance of each slip, in each turn
    is_urgent: Callable[[View[S]], bool]
    awake: Bot

    def choose(self, view: View[S], budget: Budget) -> Action | str:
        state, budget = view.state, Budget(budget.seconds, budget.rng)
        is_own_turn = state.round and state.actor == state.turn
        if is_own_turn and self.is_urgent(view):
            return self.awake.choose(view, budget)
        lot = Random(f"{state.round} {state.turn} {self.turn_key(state)}")
        for slip in self.slips if is_own_turn else ():
            if lot.random() < self.carelessness and (move := slip(view, budget)) is not None:
                return move
        return self.bot.choose(view, budget)
