"""The exact odds of one army's march: it attacks with all it can spare, and fights to the end."""

from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

import numpy as np

from whomp.core.capitals.force import Force, strongest
from whomp.core.capitals.odds import Floats, survivor_odds
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position

_ROUNDING = 1e-12


@dataclass(frozen=True)
class March:
    way: tuple[int, ...]  # the territories passed, starting with the army's own
    army: Force  # all the units that stood at the start
    arrivals: Floats  # for each number of units, the chance that so many reach the end of the way

    @classmethod
    def starting(cls, origin: int, army: Force) -> "March":
        return cls((origin,), army, np.eye(sum(army) + 1)[-1])

    @property
    def chance(self) -> float:
        return float(self.arrivals[1:].sum())

    def on_to(self, land: int, garrison: Force) -> "March":
        return March((*self.way, land), self.army, self.arrivals @ _battles(self.army, garrison))


@lru_cache(maxsize=1024)
def _battles(army: Force, garrison: Force) -> Floats:
    """Return a table of the chance that an army of [row] units wins with [column] units left.

    One of the [row] units stays behind, and does not fight.
    """
    table = np.zeros((sum(army) + 1,) * 2)
    for units in range(2, sum(army) + 1):
        table[units, 1:units] = survivor_odds(strongest(army, units - 1), garrison)
    return table


def surest_way(game: Capitals, state: Position, march: March, target: int) -> March | None:
    """The best way to go on with `march`, under the rules as written.

    A way is given up only for another to the same place that is at least as likely to bring any
    number of units, or once its chance is below that of a way that has arrived.
    """
    side, order, best = state.owners[march.way[0]], count(), None
    waiting, reached = [(0.0, 0, march)], dict[int, list[Floats]]()
    while waiting:
        march = heappop(waiting)[2]
        here, at_least = march.way[-1], march.arrivals[::-1].cumsum()
        if march.chance <= (best.chance if best else 0) or any(
            (other >= at_least - _ROUNDING).all() for other in reached.get(here, ())
        ):
            continue
        reached.setdefault(here, []).append(at_least)
        if here == target:
            best = march
            continue
        for land in game.board.neighbours[here]:
            if state.owners[land] != side and land not in march.way:
                onward = march.on_to(land, state.units[land])
                heappush(
                    waiting, (-float(onward.arrivals[::-1].cumsum().sum()), next(order), onward)
                )
    return best
