"""All the bots of Propaganda."""

from typing import TYPE_CHECKING, cast

from whomp.ai.bot import PassingBot
from whomp.ai.game_bots import GameBots
from whomp.ai.propaganda.adversaries import Blocker, Loner
from whomp.ai.propaganda.greedy import GreedyBot
from whomp.ai.propaganda.helping import follow_pointer
from whomp.ai.propaganda.normal.bot import NormalBot
from whomp.ai.propaganda.rivals import rivals

if TYPE_CHECKING:
    from whomp.ai.planner import PlannerKind


def _planner() -> "PlannerKind":
    from whomp.ai.propaganda.hard.planner import PropagandaPlanner

    return cast("PlannerKind", PropagandaPlanner)


BOTS = GameBots(
    GreedyBot,
    NormalBot,
    _planner,
    (Blocker, Loner),
    (PassingBot,),
    rivals,
    follow_pointer,
)
