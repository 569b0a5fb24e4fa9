"""What stands on a board, as data for any face to paint."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from whomp.core.board.model import Board
from whomp.tui.client.lines import Line

NEUTRAL, OPEN_LAND, RICH_LAND, FIRST_CONTINENT = range(6, 10)  # colours beyond the six players
CONTINENT_TINTS = 7  # each face has this many
Light = Literal["faded", "plain", "target", "selected", "cursor"]
Label = tuple[Line, Line]  # what is written after a name, and under it


class Landmark(NamedTuple):
    """What shows of a territory in the overview, and at the edge while it is out of sight."""

    text: Line
    weight: int  # the heaviest are placed first


class Tile(NamedTuple):
    """One territory. Its label comes in several wordings: the first that fits is used."""

    colour: int  # a seat, or one of those that `look.py` names
    names: Sequence[str] = ()  # in full, short, and as a code; none if it has no label
    name_role: str = ""
    wordings: Sequence[Label] = ()  # the fullest first
    landmark: Landmark | None = None
    light: Light = "plain"
    beside_cursor: bool = False
    holder: int | None = None  # its side, which in a team need not have given it its colour


class Arrow(NamedTuple):
    origin: int
    target: int
    role: str


class Traveller(NamedTuple):
    """A token or a force on its way."""

    origin: int
    target: int
    share: float  # how much of the way it has gone, from 0 to 1
    text: Line


@dataclass(frozen=True)
class Picture:
    board: Board
    tiles: Sequence[Tile]
    arrows: Sequence[Arrow] = ()
    cursor: int | None = None
    traveller: Traveller | None = None

    @classmethod
    def of_continents(cls, board: Board) -> "Picture":
        """The land with each continent in a player's colour: one that no neighbour has, if any."""
        lands, colours = board.data.territories, dict[str, int]()
        for number, (name, own) in enumerate(board.continents.items()):
            taken = {
                colours.get(lands[at].continent) for land in own for at in board.neighbours[land]
            }
            choices = [(number + step) % NEUTRAL for step in range(NEUTRAL)]
            colours[name] = min(choices, key=taken.__contains__)
        return cls(board, [Tile(colours[land.continent]) for land in lands])
