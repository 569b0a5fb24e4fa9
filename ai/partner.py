"""Making a bot a partner: it follows a pointer, and helps where it would not think to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from whomp.ai.bot import Bot, Budget
from whomp.core.game import Action, S, View

Help = Callable[[View[S], int | None], Action | None]  # given any pointer; None if it has no move
Veto = Callable[
    [View[S], int | None, Action], Action | None
]  # given a pointer and a move: one in its place


@dataclass(frozen=True)
class Partner(Generic[S]):
    """Plays as `bot` does, unless one of its `helps` has a move for the team."""

    bot: Bot
    helps: tuple[Help[S], ...]
    veto: Veto[S] | None = None

    def choose(self, view: View[S], budget: Budget) -> Action | str:
        state = view.state
        has_cause = budget.pointer is not None or view.game.partners_of(state.turn)
        if not (state.round and state.actor == state.turn and has_cause):
            return self.bot.choose(view, budget)
        instead = next(filter(None, (help_(view, budget.pointer) for help_ in self.helps)), None)
        if instead is None:
            own = view.game.as_action(self.bot.choose(view, budget), state)
            if self.veto:
                instead = self.veto(view, budget.pointer, own)
            if instead is None:
                return own
        budget.notes.clear()  # any plan was for another position
        return instead
