"""Moving a cursor among territories with the arrow keys."""

from collections.abc import Iterable, Sequence
from math import hypot, inf

from whomp.core.board.model import Board, Point, reversed_borders
from whomp.tui.client.geometry.points import wraps

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_SIDEWAYS = 2.2  # how much worse it is to be off the line than far along it
# The most that a territory may lie aside, for each step ahead: a neighbour, and any other.
_NEIGHBOUR_SLANT, _SLANT = 1.8, 2.5
_FARTHEST_NEIGHBOUR = 45  # a longer route would carry the cursor past what is in sight
_MENDING_CHOICES = 30  # the nearest territories, among which a missing way is sought


class Steering:
    """Where each arrow key leads: to a neighbour if one lies that way. All can be reached."""

    def __init__(self, board: Board, centres: Sequence[Point], width: float) -> None:
        """The units are such that neighbours lie about ten apart."""
        self._board, self._centres, self._width, lands = board, centres, width, range(board.size)
        self._moves = [{key: self._plainest(land, key) for key in DIRECTIONS} for land in lands]
        self._connect()

    def step(self, land: int, key: str) -> int:
        return self._moves[land][key]

    def _way(self, land: int, other: int) -> Point:
        (x, y), (to_x, to_y) = self._centres[land], self._centres[other]
        return to_x - x, to_y - y

    def _way_over_border(self, land: int, other: int) -> Point:
        across, down = self._way(land, other)
        if wraps(self._centres[land], self._centres[other], self._width):
            across += self._width if across < 0 else -self._width
        return across, down

    def _plainest(self, land: int, key: str) -> int:
        board, (x, y) = self._board, self._centres[land]
        neighbours = {*board.neighbours[land], *board.entrances[land]}
        ways = ((other, self._way_over_border(land, other)) for other in neighbours)
        near = [(other, way) for other, way in ways if hypot(*way) <= _FARTHEST_NEIGHBOUR]
        anywhere = ((other, (at[0] - x, at[1] - y)) for other, at in enumerate(self._centres))
        found = _most_in_line(near, key, _NEIGHBOUR_SLANT) or _most_in_line(anywhere, key, _SLANT)
        return found[0] if found else land

    def _connect(self) -> None:
        """Redirect spare keys until every territory can be reached from every other."""
        lands = set(range(len(self._moves)))
        while True:
            exits = [tuple(moves.values()) for moves in self._moves]
            parents = _search(exits)
            if len(parents) < len(lands):
                origins, targets = set(parents), lands - set(parents)
            elif len(returning := _search(reversed_borders(exits))) < len(lands):
                origins, targets = lands - set(returning), set(returning)
            else:
                return
            self._lead_across(origins, targets, parents)

    def _lead_across(self, origins: set[int], targets: set[int], parents: dict[int, int]) -> None:
        """Redirect one key to lead from `origins` to `targets`, keeping the links in `parents`."""
        spare = {
            land: [key for key in DIRECTIONS if self._is_spare(land, key, parents)]
            for land in origins
        }
        pairs = [(land, other) for land in origins if spare[land] for other in targets]
        pairs.sort(key=lambda pair: hypot(*self._way(*pair)))
        _, land, key, other = min(
            (_turning_cost(self._way(land, other), key), land, key, other)
            for land, other in pairs[:_MENDING_CHOICES]
            for key in spare[land]
        )
        self._moves[land][key] = other

    def _is_spare(self, land: int, key: str, parents: dict[int, int]) -> bool:
        target = self._moves[land][key]
        doubled = list(self._moves[land].values()).count(target) > 1
        return doubled or target == land or parents[target] != land


def _along_and_aside(way: Point, key: str) -> Point:
    dx, dy = DIRECTIONS[key]
    return way[0] * dx + way[1] * dy, abs(way[0] * dy + way[1] * dx)


def _most_in_line(ways: Iterable[tuple[int, Point]], key: str, slant: float) -> list[int]:
    """Return a list of the one territory most in line with the key's direction, or []."""
    least, found = inf, []
    for land, way in ways:
        along, aside = _along_and_aside(way, key)
        if along > 0 and aside <= slant * along and along + _SIDEWAYS * aside < least:
            least, found = along + _SIDEWAYS * aside, [land]
    return found


def _turning_cost(way: Point, key: str) -> tuple[bool, float]:
    along, aside = _along_and_aside(way, key)
    return along <= 0, abs(along) + _SIDEWAYS * aside


def _search(exits: Sequence[Sequence[int]]) -> dict[int, int]:
    """Map each territory that can be reached from territory 0 to the one before it on the way."""
    parents, queue = {0: 0}, [0]
    for land in queue:
        for other in exits[land]:
            if other not in parents:
                parents[other] = land
                queue.append(other)
    return parents
