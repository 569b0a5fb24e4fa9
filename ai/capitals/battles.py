"""How the Normal and Hard bots fight a battle. They differ only in when they give up."""

from collections.abc import Callable

from whomp.core.capitals import actions as act
from whomp.core.capitals.battle import owed
from whomp.core.capitals.force import NONE, cheapest
from whomp.core.capitals.state import Battle, Position
from whomp.core.game import Action


def battle_move(
    state: Position, battle: Battle, gives_up: Callable[[Position, Battle], bool]
) -> Action:
    if state.phase == "losses":
        return act.Lose(cheapest(*owed(state, battle)))
    if state.phase == "defend":
        return act.Defend(state.units[battle.target])
    if sum(battle.attackers) > 2 and gives_up(state, battle):
        return act.Retreat(cheapest(battle.attackers, 1))
    return act.FIGHT if state.phase == "fight" else act.Press(NONE)
