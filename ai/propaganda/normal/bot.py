"""The Normal bot."""

from functools import lru_cache

from whomp.ai.bot import Budget
from whomp.ai.propaganda.normal.evaluator import Evaluator
from whomp.ai.propaganda.normal.placing import best_place
from whomp.ai.propaganda.normal.turns import best_moves
from whomp.core.game import Action, View
from whomp.core.propaganda.actions import DECLARE, PASS, Place
from whomp.core.propaganda.state import Position

_evaluator_for = lru_cache(maxsize=16)(Evaluator)  # it keeps what it has worked out


class NormalBot:
    spite = 0.3  # with much more, it would rather stand in a rival's way for ever than gather
    crowding = 3.0

    def choose(self, view: View[Position], budget: Budget) -> Action:
        state, evaluator = view.state, _evaluator_for(view.game, self.spite)
        if state.phase == "place":
            return Place(best_place(evaluator, state, budget.rng, self.crowding))
        if state.phase == "declare":
            return DECLARE if evaluator.declares(state) else PASS
        game, after = view.game, state.copy()
        moves = budget.notes.get("moves") if budget.notes.get("at") == _key(state) else None
        move, *rest = moves or map(game.format, best_moves(evaluator, state))
        game.apply(after, action := game.parse(move, state))
        budget.notes.update(moves=rest, at=_key(after))
        return action


def _key(state: Position) -> list[int]:
    """Return a key for `state`, so that saved moves are used only where they were planned."""
    return [*state.tokens, state.round, state.turn, state.budget, state.phase == "push"]
