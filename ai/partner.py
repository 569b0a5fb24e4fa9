"""Making a bot a partner: it follows a pointer, and helps where it would not think to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from whomp.ai.bot import Bot, Budget
from whomp.core.game import Action, S, View

Help = Callable[[View[S], int | None], Action | None]  # given any pointer; None if it has no move


@dataclass(frozen=True)
class Partner(Generic[S]):
    """Plays as `bot` does, unless one of its `helps` has a move for the team."""

    bot: Bot
    helps: tuple[Help[S], ...]

    def choose(self, view: View[S], budget: Budget) -> Action | str:
        state = view.state
        has_cause = budget.pointer is not None or view.game.partners_of(state.turn)
        if state.round and state.actor == state.turn and has_cause:
            for help_ in self.helps:
                if (move := help_(view, budget.pointer)) is not None:
                    budget.notes.clear()  # any plan was for another position
                    return move
        return self.bot.choose(view, budget)
