"""Ending a long game that is as good as won, against rivals who only sit on their capitals."""

from msgspec.structs import replace

from whomp.ai.capitals.normal.style import Style
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position

_LATE_ROUND = 15
_DECISIVE_LEAD = 2  # times the units of the strongest rival


def has_decisive_lead(game: Capitals, state: Position) -> bool:
    """Whether the mover's team has the most land, and an army that outweighs all its rivals'."""
    if state.round < _LATE_ROUND or game.options.crowns:  # crowns end a game by themselves
        return False
    lands = [[at for seat in team for at in state.lands_of(seat)] for team in game.teams]
    units = [sum(sum(state.units[land]) for land in held) for held in lands]
    team = game.teams.index(game.team_of[state.turn])
    own, has_most_land = units.pop(team), len(lands[team]) == max(map(len, lands))
    return has_most_land and own >= max(sum(units), _DECISIVE_LEAD * max(units))


def finishing(style: Style) -> Style:
    """Return `style` for a side that can afford losses, and has no need to stay near recruits."""
    return replace(style, wear=0.3, homing=0.0, site=0.0, massing=0.0, closing=4.0)
