"""How the named rivals play Capitals."""

from functools import partial
from typing import cast

from whomp.ai.bot import Bot, Budget
from whomp.ai.capitals.adversaries import Rusher, Turtle
from whomp.ai.capitals.greedy import GreedyBot
from whomp.ai.capitals.normal.bot import NormalBot
from whomp.ai.capitals.normal.situation import Situation
from whomp.ai.capitals.normal.style import NORMAL, Style
from whomp.ai.capitals.survey import blocks_partner
from whomp.ai.slips import FallibleBot
from whomp.core.capitals.actions import END, Attack, Move
from whomp.core.capitals.choices import spare
from whomp.core.capitals.force import cost
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position
from whomp.core.game import Action, View

_TURNS_OF_WARNING = 2
_OUTNUMBERS = 1.2
_SURE = 0.8


class Spoiler(NormalBot):
    style = Style(land=0.5, rivals_land=14, prey=2.5, depot=8)


class Awake(NormalBot):
    """Leaves home, and heads for the capitals that it lacks, whatever that costs in units."""

    style = Style(closing=8, homing=0, site=0, wear=1)


def _is_last_chance(view: View[Position]) -> bool:
    game, state = cast(Capitals, view.game), view.state
    return any(game.has_enough_capitals(state, seat) for seat in game.rivals_of(state.turn))


def _is_urgent(view: View[Position]) -> bool:
    game, state = cast(Capitals, view.game), view.state
    if any(_is_about_to_win(game, state, seat) for seat in game.rivals_of(state.turn)):
        return True
    return not state.battle and _can_take_back_capital(game, state)


def _is_about_to_win(game: Capitals, state: Position, seat: int) -> bool:
    held = game.capitals_held(state, seat)
    if not state.crowns:
        return held > len(game.team_of[seat]) and game.capitals_short(state, seat) in (0, 1)
    turns = _TURNS_OF_WARNING
    if held > max(
        len(game.team_of[seat]), game.capitals_held(state, state.turn)
    ):  # it gains on the mover with every turn
        turns *= 4 if _army(state, state.turn) >= _OUTNUMBERS * _army(state, seat) else 2
    return turns * held >= game.crowns_short(state, seat)


def _army(state: Position, seat: int) -> int:
    return sum(cost(state.garrison(land)) for land in state.lands_of(seat))


def _can_take_back_capital(game: Capitals, state: Position) -> bool:
    """Whether a capital that a rival has conquered is there for the taking."""
    conquered = [
        land
        for side, land in enumerate(state.capitals)
        if state.owners[land] not in (side, *game.team_of[state.turn])
    ]
    if not conquered or not game.options.capitals_win or state.phase == "move":
        return False
    situation = Situation(game, state, NORMAL)
    stacks = (situation.stack(at, spare(state, game.options, at)) for at in situation.origins)
    marches = map(situation.march, stacks)
    return any(march.chance.get(land, 0) >= _SURE for march in marches for land in conquered)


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
    state, game = view.state, cast(Capitals, view.game)
    steps, team = game.board.distances, game.team_of[state.turn]
    goals = [land for land in state.capitals if state.owners[land] not in team]
    attacks = [
        move
        for move in (view.moves() if state.phase == "attack" and goals else ())
        if isinstance(move, Attack)
        and 1.5 * cost(move.force) > cost(state.units[move.target])
        and not blocks_partner(game, state, move.target)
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
    homely = _stops_after_one_conquest, _hurries_home
    headlong = _buys_only_infantry, _charges_at_a_capital
    return {
        "duckling": fallible(NormalBot(), (*timid, *rash), 0.95, _is_last_chance, Awake()),
        "tortoise": fallible(Turtle(), homely, 0.9, _is_urgent, Awake()),
        "hare": fallible(Rusher(), headlong, 0.8, _is_urgent, Awake()),
        "mule": fallible(Spoiler(), timid, 0.03, _is_urgent, Awake()),
        "fox": fallible(hard_without_search, timid, 0.1, _is_urgent, hard_without_search),
    }
