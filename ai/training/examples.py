"""From the turns of a practice game to what the network should have said at each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from whomp.ai.compiling import Floats, Records
from whomp.ai.planner import AnyPlanner, Judged, Model

_DISCOUNT = 0.92  # on points that are a round further off
_IMPATIENCE = 0.002  # a turn takes this share off any lead, so that a leader makes haste

Example = tuple[ArrayLike, ...]  # one row of a `Batch`


class JudgedTurn(NamedTuple):
    """What the network made of a turn's start."""

    chances: Floats
    judged: Judged
    discount: float
    explores: bool  # another plan than the best may then have been taken


def judge_turn(planner: AnyPlanner, model: Records[Model], explores: bool = False) -> JudgedTurn:
    discount = _DISCOUNT ** (1 / planner.game.players) if model[0].round_ else 1
    return JudgedTurn(planner.chances(model), planner.last_judged(), discount, explores)


def examples_of(turns: Sequence[JudgedTurn], result: Floats, lambda_: float) -> Iterator[Example]:
    """Yield each turn's TD(lambda) example: a blend of the result and the next turns' chances.

    A turn that explores is left out, since it says nothing of the position before it.
    """
    target, later = result, None
    for chances, judged, discount, explores in reversed(turns):
        if explores or later is None:
            to_come = judged.forecasts
        else:
            to_come = later - judged.scores - (1 - discount) * to_come
        if explores:
            target = chances
        else:
            alive = chances > 0
            target = target + _IMPATIENCE * (alive / alive.sum(dtype=np.float32) - target)
            yield *judged[:-1], target, to_come
            target = lambda_ * target + (1 - lambda_) * chances
            to_come = lambda_ * to_come + (1 - lambda_) * judged.forecasts
        later = judged.scores + to_come
