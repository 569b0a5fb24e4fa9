"""All the bots of Capitals."""

from typing import TYPE_CHECKING, cast

from whomp.ai.bot import PassingBot
from whomp.ai.capitals.adversaries import CardHunter, Rusher, Turtle
from whomp.ai.capitals.greedy import GreedyBot
from whomp.ai.capitals.helping import follow_pointer, help_partners, hold_back
from whomp.ai.capitals.normal.bot import NormalBot
from whomp.ai.capitals.rivals import rivals
from whomp.ai.capitals.sitter import GrabAndSit
from whomp.ai.game_bots import GameBots

if TYPE_CHECKING:
    from whomp.ai.planner import PlannerKind


def _planner() -> "PlannerKind":
    from whomp.ai.capitals.hard.planner import CapitalsPlanner

    return cast("PlannerKind", CapitalsPlanner)


BOTS = GameBots(
    GreedyBot,
    NormalBot,
    _planner,
    (Rusher, Turtle, CardHunter),
    (GrabAndSit, PassingBot),
    rivals,
    follow_pointer,
    (help_partners,),
    hold_back,
)
