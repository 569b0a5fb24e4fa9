"""How the named rivals play Capitals."""

from collections.abc import Callable, Mapping

from whomp.ai.bot import Bot, Budget
from whomp.ai.capitals.adversaries import Rusher, Turtle
from whomp.ai.capitals.greedy import GreedyBot
from whomp.ai.capitals.normal.bot import NormalBot
from whomp.ai.capitals.normal.style import Style
from whomp.ai.slips import Slips
from whomp.core.capitals.actions import END
from whomp.core.capitals.state import Position
from whomp.core.game import Action, View


class Spoiler(NormalBot):
    style = Style(land=0.5, rivals_land=14, prey=2.5, depot=8)


def _stops_after_one_conquest(view: View[Position], budget: Budget) -> Action | None:
    return END if view.state.phase == "attack" and view.state.conquered else None


def _forgets_to_move(view: View[Position], budget: Budget) -> Action | None:
    return END if view.state.phase == "move" else None


def _buys_only_infantry(view: View[Position], budget: Budget) -> Action | None:
    return GreedyBot().choose(view, budget) if view.state.phase == "buy" else None


def _attacks_whatever_is_weaker(view: View[Position], budget: Budget) -> Action | None:
    """With all that it has, whatever that leaves unguarded."""
    return GreedyBot().choose(view, budget) if view.state.phase == "attack" else None


_SLIPS = Slips[Position](
    (_stops_after_one_conquest, _forgets_to_move, _buys_only_infantry, _attacks_whatever_is_weaker),
    turn_key=lambda state: (state.capitals, state.crowns),
)


# After changing one, measure the ratings again.
RIVAL_BOTS: Mapping[str, Callable[[], Bot]] = {
    "duckling": _SLIPS.maker(NormalBot, 0.85),
    "hare": _SLIPS.maker(Rusher, 0.62),
    "tortoise": _SLIPS.maker(Turtle, 0.36),
    "mule": _SLIPS.maker(Spoiler, 0.2),
    "fox": _SLIPS.maker(NormalBot, 0),
}
