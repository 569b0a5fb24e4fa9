"""One attack, from the naming of forces to its outcome."""

from collections.abc import Callable
from random import Random

from whomp.core.capitals import events as ev
from whomp.core.capitals.actions import Attack, Volley
from whomp.core.capitals.force import NONE, DiceRule, Force, cheapest, minus, plus
from whomp.core.capitals.state import Battle, Phase, Position
from whomp.core.game import CHANCE, Events

# Bytes become dice; the four highest are dropped, so that every face is equally likely.
_FACES = bytes(ord("1") + byte % 6 for byte in range(256))
_UNFAIR = bytes(range(252, 256))


def roll_dice(count: int, rng: Random) -> str:
    dice = b""
    while len(dice) < count:
        dice += rng.randbytes(count + 2).translate(_FACES, _UNFAIR)
    return dice[:count].decode()


def count_hits(dice: str, force: Force, rule: DiceRule) -> int:
    """Count the hits in `dice`. Infantry hit on 1-2, cavalry on 1-3, and cannon on 1-4."""
    infantry, cavalry, _ = rule.dice(force)
    low = dice.count("1") + dice.count("2")
    return low + dice.count("3", infantry) + dice.count("4", infantry + cavalry)


def least_defence(state: Position, battle: Battle) -> int:
    return min((sum(battle.attackers) + 1) // 2, sum(state.units[battle.target]))


def owed(state: Position, battle: Battle) -> tuple[Force, int]:
    """The force from which the deciding seat chooses casualties, and how many."""
    if state.actor == state.turn:
        return battle.attackers, battle.attacker_owes
    return battle.defenders, battle.defender_owes


class Combat:
    """The steps of a battle. Each leaves the state at the next real decision, or a roll."""

    def __init__(
        self, players: int, rule: DiceRule, conquer: Callable[[Position, int, Events], None]
    ) -> None:
        self._players = players
        self._rule = rule
        self._conquer = conquer

    def roll(self, battle: Battle, rng: Random) -> Volley:
        attack = sum(self._rule.dice(battle.attackers))
        dice = roll_dice(attack + sum(self._rule.dice(battle.defenders)), rng)
        return Volley(dice[:attack], dice[attack:])

    def fits(self, battle: Battle, volley: Volley) -> bool:
        return all(
            len(dice) == sum(self._rule.dice(force)) and not dice.strip("123456")
            for dice, force in (
                (volley.attack, battle.attackers),
                (volley.defence, battle.defenders),
            )
        )

    def begin(self, state: Position, attack: Attack, events: Events) -> None:
        origin, target, force = attack.origin, attack.target, attack.force
        state.units[origin] = minus(state.units[origin], force)
        state.battle = Battle(origin, target, force)
        if events is not None:
            events.append(ev.Attacked(state.turn, origin, target, force, state.owners[target]))
        if state.units[target] == NONE:  # emptied under `all-in`
            self._occupy(state, state.battle, events)
        else:
            self._call_defence(state, state.battle)

    def press(self, state: Position, battle: Battle, added: Force, events: Events) -> None:
        state.units[battle.origin] = minus(state.units[battle.origin], added)
        battle.attackers = plus(battle.attackers, added)
        if events is not None:
            events.append(ev.Pressed(state.turn, added))
        self._call_defence(state, battle)

    def _call_defence(self, state: Position, battle: Battle) -> None:
        defender, everything = state.owners[battle.target], state.units[battle.target]
        if defender >= self._players or least_defence(state, battle) == sum(everything):
            self.defend(state, battle, everything)
        else:
            state.phase, state.actor = "defend", defender

    def defend(self, state: Position, battle: Battle, force: Force) -> None:
        state.units[battle.target] = minus(state.units[battle.target], force)
        battle.defenders = force
        state.phase, state.actor = "volley", CHANCE

    def volley(self, state: Position, battle: Battle, dice: Volley, events: Events) -> None:
        attackers, defenders = battle.attackers, battle.defenders
        battle.defender_owes = min(count_hits(dice.attack, attackers, self._rule), sum(defenders))
        battle.attacker_owes = min(count_hits(dice.defence, defenders, self._rule), sum(attackers))
        everything_falls = (
            battle.attacker_owes == sum(attackers)
            and battle.defender_owes == sum(defenders)
            and state.units[battle.target] == NONE
        )
        if events is not None:
            sides = state.turn, state.owners[battle.target]
            events.append(ev.Rolled(*sides, attackers, defenders, dice.attack, dice.defence))
        if everything_falls:  # a battle never empties a territory: its strongest unit stands
            self._remove(state, battle, False, cheapest(defenders, sum(defenders) - 1), events)
        self._take_casualties(state, battle, events)

    def lose(self, state: Position, battle: Battle, force: Force, events: Events) -> None:
        self._remove(state, battle, state.actor == state.turn, force, events)
        self._take_casualties(state, battle, events)

    def retreat(self, state: Position, battle: Battle, lost: Force, events: Events) -> None:
        self._remove(state, battle, True, lost, events)
        state.units[battle.origin] = plus(state.units[battle.origin], battle.attackers)
        self._stand_down(state, battle)
        if events is not None:
            events.append(ev.Decided("retreated"))

    def _remove(
        self, state: Position, battle: Battle, attacker: bool, force: Force, events: Events
    ) -> None:
        if attacker:
            battle.attackers, battle.attacker_owes = minus(battle.attackers, force), 0
        else:
            battle.defenders, battle.defender_owes = minus(battle.defenders, force), 0
        if events is not None and force != NONE:
            events.append(ev.Lost(state.turn if attacker else state.owners[battle.target], force))

    def _take_casualties(self, state: Position, battle: Battle, events: Events) -> None:
        """Take the casualties that need no choice, then see where the battle stands."""
        for side, force, count in (
            (state.turn, battle.attackers, battle.attacker_owes),
            (state.owners[battle.target], battle.defenders, battle.defender_owes),
        ):
            if not count:
                continue
            if side < self._players and count < sum(force) and force.count(0) < 2:
                state.phase, state.actor = "losses", side
                return
            self._remove(state, battle, side == state.turn, cheapest(force, count), events)
        if battle.attackers == NONE:
            self._stand_down(state, battle)
            if events is not None:
                events.append(ev.Decided("repelled"))
        elif battle.defenders == NONE and state.units[battle.target] == NONE:
            self._occupy(state, battle, events)
        else:
            phase: Phase = "press" if battle.defenders == NONE else "fight"
            state.phase, state.actor = phase, state.turn

    def _occupy(self, state: Position, battle: Battle, events: Events) -> None:
        self._stand_down(state, battle)
        state.units[battle.target] = battle.attackers
        self._conquer(state, battle.target, events)

    def _stand_down(self, state: Position, battle: Battle) -> None:
        state.units[battle.target] = plus(state.units[battle.target], battle.defenders)
        state.battle, state.phase, state.actor = None, "attack", state.turn
