"""Making a bot a partner: it follows a pointer, and helps where it would not think to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from whomp.ai.bot import Bot, Budget
from whomp.core.game import Action, S, View

Help = Callable[[View[S], int | None], Action | None]  # given any pointer; None if it has no move
Veto = Callable[[View[S], int | None, Action], Action | None]  # a move in place of the one given


@dataclass(frozen=True)
class Partner(Generic[S]):
    """Plays as `bot` does, unless one of its `helps` has a move for the team."""

    bot: Bot
    helps: tuple[Help[S], ...]
    veto: Veto[S] | None = None

    def choose(self, view: View[S], budget: Budget) -> Action | str:
        state, pointer = view.state, budget.pointer
        is_own_turn = state.round and state.actor == state.turn
        if not is_own_turn or (pointer is None and not view.game.partners_of(state.turn)):
            return self.bot.choose(view, budget)
        for help_ in self.helps:
            if (move := help_(view, pointer)) is not None:
                budget.notes.clear()  # any plan was for another position
                return move
        own = view.game.as_action(self.bot.choose(view, budget), state)
        if self.veto and (move := self.veto(view, pointer, own)) is not None:
            budget.notes.clear()
            return move
        return own
