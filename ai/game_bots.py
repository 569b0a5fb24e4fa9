"""What a game brings so that every level and rival can play it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from whomp.ai.bot import Bot
from whomp.ai.partner import Help, Veto

if TYPE_CHECKING:
    from whomp.ai.planner import PlannerKind


@dataclass(frozen=True)
class GameBots:
    greedy: Callable[[], Bot]
    normal: Callable[[], Bot]
    planner: Callable[[], "PlannerKind"]  # imported only when needed: it brings in numba
    adversaries: tuple[Callable[[], Bot], ...]
    idlers: tuple[Callable[[], Bot], ...]  # they do so little that they should never win
    rivals: Callable[[Bot], Mapping[str, Bot]]  # makes all but Owl, given a searchless Hard bot
    follow_pointer: Help[Any]
    helps: tuple[Help[Any], ...] = ()
    veto: Veto[Any] | None = None

    @property
    def league(self) -> tuple[Callable[[], Bot], ...]:
        return self.greedy, self.normal, *self.adversaries
