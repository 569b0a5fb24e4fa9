"""How the named rivals play Capitals."""

from functools import partial

from whomp.ai.bot import Bot, Budget
from whomp.ai.capitals.adversaries import Rusher, Turtle
from whomp.ai.capitals.greedy import GreedyBot
from whomp.ai.capitals.normal.bot import NormalBot
from whomp.ai.capitals.normal.style import Style
from whomp.ai.slips import FallibleBot
from whomp.core.capitals.actions import END, Attack, Move
from whomp.core.capitals.force import cost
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
    """Attack as the Easy bot does: with everything, whatever that leaves unguarded."""
    return GreedyBot().choose(view, budget) if view.state.phase == "attack" else None


def _charges_at_a_capital(view: View[Position], budget: Budget) -> Action | None:
    """Attack towards the nearest capital with the biggest stack that is not much outmatched."""
    state, steps = view.state, view.game.board.distances
    goals = [land for land in state.capitals if state.owners[land] != view.seat]
    attacks = [
        move
        for move in (view.moves() if state.phase == "attack" and goals else ())
        if isinstance(move, Attack) and 1.5 * cost(move.force) > cost(state.units[move.target])
    ]

    def appeal(attack: Attack) -> tuple[int, int]:
        return cost(attack.force), -min(steps[attack.target][goal] for goal in goals)

    return max(attacks, key=appeal, default=None)


def _hurries_home(view: View[Position], budget: Budget) -> Action | None:
    """Move every stack that can reach its own capital there, whatever it was guarding."""
    if view.state.phase != "move":
        return None
    home = view.state.capitals[view.state.turn]
    return next((m for m in view.moves() if isinstance(m, Move) and m.target == home), END)


def rivals(hard_without_search: Bot) -> dict[str, Bot]:
    """Return the rivals by name, each with slips that suit its style.

    After changing one, measure the ratings again.
    """
    fallible = partial(FallibleBot[Position], lambda state: (state.capitals, state.crowns))
    timid = _stops_after_one_conquest, _forgets_to_move
    rash = _buys_only_infantry, _attacks_whatever_is_weaker
    return {
        "duckling": fallible(NormalBot(), (*timid, *rash), 0.95),
        "tortoise": fallible(Turtle(), (_stops_after_one_conquest, _hurries_home), 0.65),
        "hare": fallible(Rusher(), (_buys_only_infantry, _charges_at_a_capital), 0.9),
        "mule": fallible(Spoiler(), timid, 0.03),
        "fox": fallible(hard_without_search, timid, 0.1),
    }
