"""Why an action in Capitals is refused."""

from whomp.core.board.model import Board
from whomp.core.capitals import actions as act
from whomp.core.capitals.battle import least_defence, owed
from whomp.core.capitals.cards import MUST_TRADE_AT, set_value
from whomp.core.capitals.choices import (
    attack_targets,
    conquests_left,
    move_range,
    under_truce,
    unmoved,
)
from whomp.core.capitals.force import NONE, Force, cost, within, write_force
from whomp.core.capitals.options import Options
from whomp.core.capitals.state import Battle, Position
from whomp.core.game import Action
from whomp.core.text import counted

_WANTED = {
    "place": "place your units first",
    "depot": "choose a territory as your new depot first",
    "buy": "this is the time to buy and to trade cards; end the phase to go on",
    "attack": "this is the time to attack; end the phase to move",
    "defend": "name the defending force first",
    "losses": "choose the casualties first",
    "fight": "roll again or retreat",
    "press": "press on or retreat",
    "move": "this is the time to move; buying and attacks are over",
}


def seat_objection(state: Position, action: Action, board: Board, options: Options) -> str | None:
    if state.battle:
        return _in_battle(state, state.battle, action, board, options)
    seat = state.turn
    match state.phase, action:
        case "place", act.Place(land, force):
            return _not_own(state, land, board) or _not_of(force, state.unplaced[seat], "left")
        case "depot", act.Found(land):
            return _not_own(state, land, board)
        case "buy" | "attack" | "move", act.Found(land):
            return _not_own(state, land, board) or _founding(state, land, board)
        case "buy", act.Buy(land, force):
            return _not_own(state, land, board) or _buying(state, land, force, board)
        case "buy", act.Trade(cards):
            if len(cards) != 3 or len({*cards} & {*state.hands[seat]}) != 3:
                return "a set is three cards from your own hand"
            return None if set_value(cards, board) else "a set is three alike, or one of each"
        case "buy", act.End() if len(state.hands[seat]) >= MUST_TRADE_AT:
            return f"with {MUST_TRADE_AT} cards or more you must trade a set"
        case "buy" | "attack" | "move", act.End():
            return None
        case "attack", act.Attack():
            strange = _not_own(state, action.origin, board)
            return strange or _attacking(state, action, board, options)
        case "move", act.Move(origin, target, _):
            strange = _not_own(state, origin, board)
            if not (0 <= target < board.size and state.owners[target] in options.team_of[seat]):
                strange = strange or _not_own(state, target, board)
            return strange or _moving(state, action, board, options)
    return _WANTED[state.phase]


def why_no_start(state: Position, land: int, board: Board, options: Options) -> str:
    """Why `land` is not one of the `starting_points`."""
    name = board.names[land]
    if reason := _not_own(state, land, board):
        return reason
    if state.phase == "buy":
        return _buying(state, land, (1, 0, 0), board) or ""
    if state.units[land] == NONE:
        return f"{name} has no units"
    if sum(state.units[land]) == options.must_stay:
        return f"{name} has only the one unit that must stay"
    if state.phase == "attack":
        for target in attack_targets(state, board, options, land):
            if reason := _barred(state, target, board, options):
                return reason
        return f"{name} has no enemy next to it"
    return f"the units in {name} have moved already, or have nowhere to go"


def _not_own(state: Position, land: int, board: Board) -> str | None:
    if not 0 <= land < board.size:
        return "there is no such territory"
    return None if state.owners[land] == state.turn else f"{board.names[land]} is not yours"


def _not_of(force: Force, pool: Force, where: str) -> str | None:
    if not within(force, pool):
        return f"only {write_force(pool)} is {where}, not {write_force(force)}"
    return "name at least one unit" if force == NONE else None


def _leaving(
    state: Position, land: int, force: Force, board: Board, options: Options
) -> str | None:
    name = board.names[land]
    if options.must_stay and force == state.units[land]:
        return f"one unit must stay in {name}"
    return _not_of(force, state.units[land], f"in {name}")


def _founding(state: Position, land: int, board: Board) -> str | None:
    if land not in state.hands[state.turn]:
        return f"a depot in {board.names[land]} needs its card"
    return f"{board.names[land]} already has a depot" if land in state.depots else None


def _buying(state: Position, land: int, force: Force, board: Board) -> str | None:
    if land not in state.recruiting(state.turn):
        return f"units arrive only at your own capital or a depot, not in {board.names[land]}"
    if cost(force) > state.points:
        return f"{write_force(force)} costs {cost(force)}, and you have {state.points}"
    return "name at least one unit" if min(force) < 0 or force == NONE else None


def _attacking(state: Position, attack: act.Attack, board: Board, options: Options) -> str | None:
    origin, target = attack.origin, attack.target
    if target not in board.neighbours[origin]:
        name = board.names[target] if 0 <= target < board.size else "there"
        return f"no border leads from {board.names[origin]} to {name}"
    if state.owners[target] == state.turn:
        return f"{board.names[target]} is yours already"
    if state.owners[target] in options.team_of[state.turn]:
        return f"{board.names[target]} is your partner's"
    barred = _barred(state, target, board, options)
    return barred or _leaving(state, origin, attack.force, board, options)


def _barred(state: Position, target: int, board: Board, options: Options) -> str | None:
    if not conquests_left(state, options):
        return f"you may take only {counted(options.conquests, 'territory', 'territories')} a turn"
    if state.owners[target] in under_truce(state, options, state.turn, state.round):
        return f"{board.names[target]} is under truce until its owner has had a turn"
    return None


def _moving(state: Position, move: act.Move, board: Board, options: Options) -> str | None:
    if move.target not in move_range(state, board, options, move.origin):
        whose = "team's" if len(options.team_of[state.turn]) > 1 else "own"
        return (
            f"{board.names[move.target]} is not one or two steps from "
            f"{board.names[move.origin]} through your {whose} territories"
        )
    if reason := _leaving(state, move.origin, move.force, board, options):
        return reason
    fresh = unmoved(state, move.origin)
    if not within(move.force, fresh):
        return f"a unit moves once a turn, and only {write_force(fresh)} there has not moved"
    return None


def _in_battle(
    state: Position, battle: Battle, action: Action, board: Board, options: Options
) -> str | None:
    match state.phase, action:
        case "defend", act.Defend(force):
            least = least_defence(state, battle)
            if sum(force) < least:
                return f"against {sum(battle.attackers)} you must defend with at least {least}"
            return _not_of(force, state.units[battle.target], f"in {board.names[battle.target]}")
        case "losses", act.Lose(force):
            pool, count = owed(state, battle)
            if sum(force) != count:
                return f"you lose exactly {count}, not {sum(force)}"
            return _not_of(force, pool, "in the battle")
        case "fight", act.Fight():
            return None
        case "press", act.Press(force):
            return None if force == NONE else _leaving(state, battle.origin, force, board, options)
        case "fight" | "press", act.Retreat(force):
            if sum(force) != 1:
                return "a retreat costs exactly one unit"
            return _not_of(force, battle.attackers, "in the battle")
    return _WANTED[state.phase]
