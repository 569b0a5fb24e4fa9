"""The moves that end a turn."""

from whomp.ai.capitals.normal.situation import Situation
from whomp.core.capitals.actions import Move
from whomp.core.capitals.choices import movable, move_range
from whomp.core.capitals.force import NONE, Force, cheapest, minus


def free_to_move(situation: Situation, origin: int) -> Force:
    """The units at `origin` that have not moved, and that its garrison can do without."""
    state = situation.state
    force = movable(state, situation.game.options, origin)
    kept = situation.garrison(origin) - (sum(state.units[origin]) - sum(force))
    return minus(force, cheapest(force, kept))


def next_move(situation: Situation) -> Move | None:
    state = situation.state
    for origin in situation.stacks:
        if (force := free_to_move(situation, origin)) == NONE:
            continue
        in_range = move_range(state, situation.board, situation.game.options, origin)
        stops = [origin, *(land for land in in_range if state.owners[land] == situation.seat)]
        target = max(stops, key=lambda land: _appeal(situation, land, origin))
        if target != origin:
            return Move(origin, target, force)
    return None


def _appeal(situation: Situation, land: int, origin: int) -> float:
    """How good a place `land` is to end the turn, for the stack from `origin`."""
    state, style, arriving = situation.state, situation.style, situation.power[origin]
    there = 1.0 if land == origin else situation.power[land]
    if situation.is_at_front(land):
        value = style.site * (land in situation.sites) + style.joining * min(there, arriving)
        value -= situation.exposure(land, there + arriving - 1)
    else:
        front = situation.board.distances.nearest(
            land, 1, lambda at: state.owners[at] not in situation.team
        )
        value = -3.0 * min(front.values(), default=0) - style.caution * arriving
    if origin != (main := situation.stacks[0]):
        value -= style.rallying * situation.board.distances_to[main][land]
    if land in state.capitals:
        value += 1 + min(arriving, _units_wanted(situation, land))
        saves = there < situation.threats.to(land)[0] < there + arriving - 1
        if saves and (state.crowns or situation.game.has_enough_capitals(state, situation.seat)):
            value += style.crown
    return value - style.closing * situation.way_to_capital(land)


def _units_wanted(situation: Situation, capital: int) -> int:
    """How many units a capital has a use for. Behind the front, only those that it lacks."""
    if situation.state.crowns or situation.is_at_front(capital):
        return situation.garrison(capital) - 1
    return max(0, situation.garrison(capital) - sum(situation.state.units[capital]))
