"""How the named rivals play Propaganda."""

from functools import partial
from typing import cast

from whomp.ai.bot import Bot, Budget
from whomp.ai.propaganda.adversaries import Blocker, Loner
from whomp.ai.propaganda.greedy import GreedyBot
from whomp.ai.propaganda.normal.bot import NormalBot
from whomp.ai.propaganda.normal.evaluator import Evaluator
from whomp.ai.slips import FallibleBot
from whomp.core.game import Action, View
from whomp.core.propaganda.actions import END
from whomp.core.propaganda.rules import Propaganda
from whomp.core.propaganda.state import NO_CALL, Position


class Hermit(NormalBot):
    spite = 0.1
    crowding = -20.0


def _forgets_to_push(view: View[Position], budget: Budget) -> Action | None:
    return END if view.state.phase == "push" else None


def _stops_after_one_step(view: View[Position], budget: Budget) -> Action | None:
    state = view.state
    return END if state.phase == "move" and state.budget < sum(state.dice) else None


def _overlooks_rivals(view: View[Position], budget: Budget) -> Action | None:
    """Heads straight for the nearest points, whoever is in the way."""
    return GreedyBot().choose(view, budget) if view.state.phase == "move" else None


def _is_urgent(view: View[Position]) -> bool:
    """Whether an opponent has called, or could call in their next turn."""
    game, state = cast(Propaganda, view.game), view.state
    evaluator, scores = Evaluator(game), game.scores(state)

    def could_call(rival: int) -> bool:
        level = game.points_to_pass(state, rival, state.turn) - 1
        needed = max(game.points_to_declare(state, rival), level)
        is_near = scores[rival] + max(game.board.points) >= needed
        return is_near and evaluator.chance_to_reach(state, rival, needed) > 0

    return state.declarer != NO_CALL or any(map(could_call, game.rivals_of(state.turn)))


def rivals(hard_without_search: Bot) -> dict[str, Bot]:
    """Return the rivals by name, each with slips that suit its style.

    After changing one, measure the ratings again.
    """
    fallible = partial(FallibleBot[Position], lambda state: (state.claims, state.dice))
    timid = _forgets_to_push, _stops_after_one_step
    rash = _forgets_to_push, _overlooks_rivals
    return {
        "duckling": fallible(
            NormalBot(), (*timid, _overlooks_rivals), 0.95, _is_urgent, NormalBot()
        ),
        "tortoise": fallible(Hermit(), timid, 0.88, _is_urgent, NormalBot()),
        "hare": fallible(Loner(), rash, 0.95, _is_urgent, NormalBot()),
        "mule": fallible(Blocker(), timid, 0.1, _is_urgent, Blocker()),
        "fox": fallible(hard_without_search, timid, 0.06, _is_urgent, hard_without_search),
    }
