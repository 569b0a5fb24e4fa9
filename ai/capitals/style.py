"""A plan for a turn of Capitals: not moves, since dice intervene, but how to choose them."""

from typing import Literal

from msgspec import Struct

AUTO, NOWHERE = -1, -2


class Style(Struct, frozen=True):
    """The defaults are the Normal bot."""

    site: int = AUTO  # where to place, buy, or put a new depot
    goal: int = AUTO  # where to march
    raid: Literal["sweep", "detach", "hold"] = "sweep"  # what the main stack does with no goal
    guard: float = 1.0  # garrison on a capital that matters, as a share of the threat to it
    nerve: float = 0.7  # the least chance at which to attack
    rally: int = AUTO  # where to move at the end


NORMAL = Style()
