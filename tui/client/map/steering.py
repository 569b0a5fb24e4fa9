"""Moving a cursor among territories with the arrow keys."""

from collections.abc import Sequence

from whomp.core.board.model import Point

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_SIDEWAYS = 2.2  # how much worse it is to be off the line than far along it


def step_from(centres: Sequence[Point], land: int, key: str) -> int:
    """The territory that lies most plainly in the key's direction, or `land` at the edge."""
    dx, dy = DIRECTIONS[key]
    best = float("inf"), land
    for other, (x, y) in enumerate(centres):
        across, down = x - centres[land][0], 2 * (y - centres[land][1])
        along, aside = across * dx + down * dy, abs(across * dy + down * dx)
        if along > 0 and aside <= 2.5 * along:
            best = min(best, (along + _SIDEWAYS * aside, other))
    return best[1]
