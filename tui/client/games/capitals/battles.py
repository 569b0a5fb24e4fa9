"""Whole battles, gathered from their events."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from whomp.core.capitals import events as ev
from whomp.core.capitals.force import Force, plus
from whomp.core.game import Event, TurnBegan


@dataclass
class BattleSummary:
    attack: ev.Attacked
    sent: Force
    round: int  # of the game; 0 if the events did not say
    rolls: list[ev.Rolled] = field(default_factory=list)
    attackers_lost: int = 0
    defenders_lost: int = 0
    end: ev.Decided | None = None

    @property
    def taken(self) -> bool:
        return self.end is not None and self.end.outcome == "taken"


def battles_in(events: Iterable[Event]) -> list[BattleSummary]:
    """Group `events` into battles, of which the last may be unfinished."""
    found: list[BattleSummary] = []
    round_ = 0
    for event in events:
        battle = found[-1] if found and found[-1].end is None else None
        match event:
            case TurnBegan():
                round_ = event.round
            case ev.Attacked():
                found.append(BattleSummary(event, event.force, round_))
            case ev.Rolled() if battle:
                battle.rolls.append(event)
            case ev.Lost(side, force) if battle and side == battle.attack.side:
                battle.attackers_lost += sum(force)
            case ev.Lost(_, force) if battle:
                battle.defenders_lost += sum(force)
            case ev.Pressed(_, force) if battle:
                battle.sent = plus(battle.sent, force)
            case ev.Decided() if battle:
                battle.end = event
    return found
