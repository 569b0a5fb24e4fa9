"""Forces: so many infantry, cavalry and cannon."""

from typing import NamedTuple

from whomp.core.errors import NotationError
from whomp.core.game import Amount
from whomp.core.notation import read_number

Force = tuple[Amount, Amount, Amount]
NONE: Force = (0, 0, 0)
SINGLES: tuple[Force, ...] = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
HITS_ON = (2, 3, 4)
COSTS = (1, 2, 3)
HEAVY_DICE = (1, 2, 3)  # that each unit rolls under the house rule `heavy`


def plus(a: Force, b: Force) -> Force:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def minus(a: Force, b: Force) -> Force:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def of_one_kind(kind: int, count: int) -> Force:
    counts = [0, 0, 0]
    counts[kind] = count
    return counts[0], counts[1], counts[2]


def within(part: Force, whole: Force) -> bool:
    return 0 <= part[0] <= whole[0] and 0 <= part[1] <= whole[1] and 0 <= part[2] <= whole[2]


def cost(force: Force) -> int:
    return COSTS[0] * force[0] + COSTS[1] * force[1] + COSTS[2] * force[2]


def cheapest(force: Force, count: int) -> Force:
    """The `count` cheapest units of `force`, or all of it."""
    if count <= force[0]:
        return max(count, 0), 0, 0
    cavalry = min(force[1], count - force[0])
    return force[0], cavalry, min(force[2], count - force[0] - cavalry)


def strongest(force: Force, count: int) -> Force:
    return minus(force, cheapest(force, sum(force) - count))


class DiceRule(NamedTuple):
    """Which units of a force roll in a round of battle, and how many dice each."""

    heavy: bool = False
    front: int = 0  # the most of each kind that roll; 0 for no limit

    def rolling(self, force: Force) -> Force:
        if not (most := self.front):
            return force
        return min(force[0], most), min(force[1], most), min(force[2], most)

    def dice(self, force: Force) -> Force:
        """How many dice each kind rolls."""
        units = self.rolling(force)
        if not self.heavy:
            return units
        return HEAVY_DICE[0] * units[0], HEAVY_DICE[1] * units[1], HEAVY_DICE[2] * units[2]


AS_WRITTEN = DiceRule()


def write_force(force: Force) -> str:
    return f"{force[0]}/{force[1]}/{force[2]}"


def read_force(text: str) -> Force:
    """Parse a force such as `5/3/1`; counts left off the end are zero. Raises `NotationError`."""
    words = text.strip().split("/")
    try:
        infantry, cavalry, cannon = map(read_number, words + ["0"] * (3 - len(words)))
    except (NotationError, ValueError):
        raise NotationError(
            f"{text[:30]!r} is not a force; write infantry/cavalry/cannon, such as 5/3/1"
        ) from None
    return infantry, cavalry, cannon
