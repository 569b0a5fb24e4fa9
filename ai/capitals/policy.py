"""Choosing each move of Capitals in a given style."""

from whomp.ai.capitals.strategy import Strategy
from whomp.ai.capitals.style import AUTO, NOWHERE, Style
from whomp.ai.capitals.survey import strengths, win_chance
from whomp.core.capitals import actions as act
from whomp.core.capitals.battle import owed
from whomp.core.capitals.cards import sets_in
from whomp.core.capitals.choices import depot_sites, movable, move_range
from whomp.core.capitals.force import NONE, cheapest, minus
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Battle, Position
from whomp.core.game import Action

_FIGHT_ON = 0.25  # retreat below this chance


def choose(game: Capitals, state: Position, style: Style) -> Action:
    if state.battle:
        return _in_battle(game, state, state.battle, style)
    seat, phase = state.turn, state.phase
    if phase == "attack":
        return Strategy(game, state, style).attack() or act.END
    if phase == "move":
        return _move(Strategy(game, state, style)) or act.END
    if phase == "buy":
        return _buy(game, state, style)
    site = Strategy(game, state, style).best_site(state.lands_of(seat))
    return act.Found(site) if phase == "depot" else act.Place(site, state.unplaced[seat])


def _in_battle(game: Capitals, state: Position, battle: Battle, style: Style) -> Action:
    if state.phase == "losses":
        return act.Lose(cheapest(*owed(state, battle)))
    if state.phase == "defend":
        return act.Defend(state.units[battle.target])
    power = strengths(game.options.dice)
    chance = win_chance(power[battle.attackers], power[state.garrison(battle.target)])
    decisive = battle.target in state.capitals and (
        game.capitals_short(state, state.turn) == 1
        or game.has_enough_capitals(state, state.owners[battle.target])
    )
    if chance < min(_FIGHT_ON, style.nerve / 2) and sum(battle.attackers) > 2 and not decisive:
        return act.Retreat(cheapest(battle.attackers, 1))
    return act.FIGHT if state.phase == "fight" else act.Press(NONE)


def _buy(game: Capitals, state: Position, style: Style) -> Action:
    seat = state.turn
    if sites := depot_sites(state, seat):
        return act.Found(sites[0])
    if sets := sets_in(state.hands[seat], game.board):
        return act.Trade(sets[0])
    if not state.points:
        return act.END
    site = Strategy(game, state, style).best_site(state.recruiting(seat))
    return act.Buy(site, strengths(game.options.dice).best_buy(state.units[site], state.points))


def _move(strategy: Strategy) -> Action | None:
    state, board, power, rally = (
        strategy.state,
        strategy.board,
        strategy.power,
        strategy.style.rally,
    )
    if rally == NOWHERE:
        return None
    for origin in strategy.stacks():
        force = movable(state, strategy.game.options, origin)
        if force == NONE:
            continue
        kept = strategy.garrison(origin) - (sum(state.units[origin]) - sum(force))
        force = minus(force, cheapest(force, kept))
        reach = move_range(state, board, origin)
        if force == NONE or not reach:
            continue
        if rally != AUTO:
            target = min([origin, *reach], key=board.distances_to[rally].__getitem__)
        else:
            target = max(
                [origin, *reach], key=lambda land: strategy.appeal(land, origin, power[origin])
            )
        if target != origin:
            return act.Move(origin, target, force)
    return None
