"""Who is on whose side, as the Hard bot's compiled code sees it."""

from typing import Annotated

from whomp.ai.compiling import Ints, Record, compiled
from whomp.core.game import MAX_PLAYERS, Game, S


class Sides(Record):
    """By side; a neutral army comes after the seats."""

    count: int  # of teams
    team: Annotated[Ints, MAX_PLAYERS + 1]  # its first seat
    members: Annotated[Ints, MAX_PLAYERS + 1]  # how many that team has


def fill_sides(sides: Sides, game: Game[S]) -> None:
    sides.count = len(game.teams)
    sides.team[: game.players + 1] = [team[0] for team in game.team_of]
    sides.members[: game.players + 1] = list(map(len, game.team_of))


@compiled
def are_hostile(sides: Sides, side: int, other: int) -> bool:
    return bool(sides.team[side] != sides.team[other])


@compiled
def even_share(sides: Sides, seat: int) -> float:
    """A seat's chance where no team has the edge. Partners share their team's."""
    return float(1 / (sides.count * sides.members[seat]))
