"""How the named rivals play Propaganda."""

from collections.abc import Callable, Mapping

from whomp.ai.bot import Bot, Budget
from whomp.ai.propaganda.adversaries import Loner
from whomp.ai.propaganda.greedy import GreedyBot
from whomp.ai.propaganda.normal.bot import NormalBot
from whomp.ai.slips import Slips
from whomp.core.game import Action, View
from whomp.core.propaganda.actions import END
from whomp.core.propaganda.state import Position


class Hermit(NormalBot):
    spite = 0.1
    crowding = -20.0


class Spoiler(NormalBot):
    spite = 1.0
    crowding = 20.0


def _forgets_to_push(view: View[Position], budget: Budget) -> Action | None:
    return END if view.state.phase == "push" else None


def _stops_after_one_step(view: View[Position], budget: Budget) -> Action | None:
    state = view.state
    return END if state.phase == "move" and state.budget < sum(state.dice) else None


def _overlooks_rivals(view: View[Position], budget: Budget) -> Action | None:
    """Heads straight for the nearest points, whoever is in the way."""
    return GreedyBot().choose(view, budget) if view.state.phase == "move" else None


_SLIPS = Slips[Position](
    (_forgets_to_push, _stops_after_one_step, _overlooks_rivals),
    turn_key=lambda state: (state.claims, state.dice),
)


# After changing one, measure the ratings again.
RIVAL_BOTS: Mapping[str, Callable[[], Bot]] = {
    "duckling": _SLIPS.maker(NormalBot, 0.9),
    "hare": _SLIPS.maker(Loner, 0.53),
    "tortoise": _SLIPS.maker(Hermit, 0.47),
    "mule": _SLIPS.maker(Spoiler, 0.35),
    "fox": _SLIPS.maker(NormalBot, 0),
}
