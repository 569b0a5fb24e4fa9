"""Ending a long game that is as good as won, against rivals who only sit on their capitals."""

from msgspec.structs import replace

from whomp.ai.capitals.normal.style import Style
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position

_LATE_ROUND = 15
_DECISIVE_LEAD = 2  # times the units of the strongest rival


def has_decisive_lead(game: Capitals, state: Position) -> bool:
    """Whether the mover has the most land, and an army that outweighs all its rivals'."""
    if state.round < _LATE_ROUND or game.options.crowns:  # crowns end a game by themselves
        return False
    lands = [state.lands_of(seat) for seat in range(game.players)]
    units = [sum(sum(state.units[land]) for land in held) for held in lands]
    own = units.pop(state.turn)
    has_most_land = len(lands[state.turn]) == max(map(len, lands))
    return has_most_land and own >= max(sum(units), _DECISIVE_LEAD * max(units))


def finishing(style: Style) -> Style:
    """Return `style` for a side that can afford losses, and has no need to stay near recruits."""
    return replace(style, wear=0.3, homing=0.0, site=0.0, massing=0.0, closing=4.0)
