"""A suggested move in Capitals, and the reason that the position gives for it."""

from whomp.ai.capitals.danger import Danger
from whomp.core.capitals import actions as act
from whomp.core.capitals.cards import set_value
from whomp.core.capitals.choices import attack_origins, conquests_left, open_targets, spare
from whomp.core.capitals.force import NONE, Force, plus, write_force
from whomp.core.capitals.state import Battle, Position
from whomp.core.game import Action
from whomp.core.text import counted
from whomp.tui.client.games.capitals import rules_of
from whomp.tui.client.games.capitals.wording import force_words, odds_of
from whomp.tui.client.games.presenter import Advice, Marks
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import percent

_FAIR_ODDS = 0.7


def _chance(scene: Scene[Position], attack: Force, defence: Force) -> float:
    return 1.0 if defence == NONE else odds_of(scene, attack, defence).attacker_survives


def advise(scene: Scene[Position], state: Position, move: Action) -> Advice:
    names = scene.board.names
    if state.battle:
        return _in_battle(scene, state, state.battle, move)
    match move:
        case act.Attack(origin, target, force) | act.Move(origin, target, force):
            marks = Marks.journey(origin, target, "»")
            if isinstance(move, act.Move):
                words = f"move {write_force(force)} to {names[target]}"
                if (owner := state.owners[target]) != state.turn:
                    words += f", for {scene.name(owner)}"
                return Advice(words, _why_there(scene, state, target), marks)
            chance = percent(_chance(scene, force, state.units[target]))
            words = f"attack {names[target]} with {write_force(force)}"
            return Advice(words, f"{chance} to {_prize(scene, state, target)}", marks)
        case act.Place(land, force) | act.Buy(land, force):
            words = f"{state.phase} {write_force(force)} in {names[land]}"
            reason = _why_there(scene, state, land)
            if isinstance(move, act.Buy) and any(force[1:]) and rules_of(scene).options.dice.front:
                reason = f"a mix rolls more dice; {reason}"
            return Advice(words, reason, Marks(targets={land: "»"}))
        case act.Found(land):
            reason = "you can buy there from now on"
            return Advice(f"found a depot in {names[land]}", reason, Marks(targets={land: "»"}))
        case act.Trade(cards):
            return Advice("trade a set", f"{set_value(cards, scene.board)} more points", Marks())
    return Advice(*_ending(scene, state), Marks())


def _prize(scene: Scene[Position], state: Position, target: int) -> str:
    side = state.owners[target]
    if target in state.capitals:
        game = rules_of(scene)
        if game.has_enough_capitals(state, side) and game.plays_again(state, side):
            return f"take a capital that {scene.name(side)} needs to win"
        if not game.plays_again(state, state.turn):
            return "take a capital"
        if game.capitals_short(state, state.turn) == 1:
            return "take the last capital that you need"
        return "take a capital, worth a crown a turn" if state.crowns else "take a capital"
    if state.owners.count(side) == 1 and side < len(state.hands):
        return f"finish them and take {counted(len(state.hands[side]), 'card')}"
    if target in state.depots:
        return "destroy a depot"
    return "take it" if state.conquered else "take it and earn a card"


def _why_there(scene: Scene[Position], state: Position, land: int) -> str:
    game, board = rules_of(scene), scene.board
    if land in state.capitals:
        threat = Danger(game, state, state.turn).worst(land)
        if threat:
            return f"guards a capital that {scene.name(threat.rival)} can reach"
    missing = [at for at in state.capitals if game.are_hostile(state.turn, state.owners[at])]
    if not missing:
        return "keeps your units together"
    nearest = min(missing, key=board.distances[land].__getitem__)
    steps, holder = counted(board.distances[land][nearest], "step"), state.owners[nearest]
    return f"{steps} from {board.names[nearest]}, a capital that {scene.name(holder)} holds"


def _ending(scene: Scene[Position], state: Position) -> tuple[str, str]:
    if state.phase == "buy":
        return "end buying", f"{counted(state.points, 'point')} left"
    if state.phase == "move":
        card = ", and you draw a card" if state.conquered else ""
        return "end the turn", f"your stacks stand well as they are{card}"
    board, options = scene.board, rules_of(scene).options
    if not conquests_left(state, options):
        return "stop attacking", f"you have made all {options.conquests} conquests of this turn"
    if not (origins := attack_origins(state, board, options)):
        return "stop attacking", "no attack is open to you"
    best = 0.0
    for origin in sorted(origins, key=lambda at: -sum(state.units[at])):
        for target in open_targets(state, board, options, origin) if best < _FAIR_ODDS else ():
            best = max(best, _chance(scene, spare(state, options, origin), state.units[target]))
    poor = f"the best attack has only {percent(best)}"
    return "stop attacking", poor if best < _FAIR_ODDS else "going on would thin out your stacks"


def _in_battle(scene: Scene[Position], state: Position, battle: Battle, move: Action) -> Advice:
    marks = Marks.journey(battle.origin, battle.target)
    added = move.force if isinstance(move, act.Press) else NONE
    if isinstance(move, act.Lose):
        has_front = rules_of(scene).options.dice.front
        reason = "they cost least to replace" if has_front else "the rest hit more often"
        return Advice(f"lose {force_words(move.force)}", reason, marks)
    chance = _chance(scene, plus(battle.attackers, added), state.garrison(battle.target))
    if isinstance(move, act.Defend):
        reason = f"{percent(1 - chance)} to hold with everything"
        return Advice(f"defend with {write_force(move.force)}", reason, marks)
    words = {act.Fight: "roll again", act.Press: "press on"}.get(type(move), "retreat")
    if added != NONE:
        words += f" with {write_force(added)} more"
    return Advice(words, f"{percent(chance)} to {_prize(scene, state, battle.target)}", marks)
