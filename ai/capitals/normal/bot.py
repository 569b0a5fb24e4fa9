"""The Normal bot."""

from functools import partial
from typing import cast

from whomp.ai.bot import Budget
from whomp.ai.capitals.battles import battle_move
from whomp.ai.capitals.normal.attacking import best_site, next_attack
from whomp.ai.capitals.normal.moving import next_move
from whomp.ai.capitals.normal.situation import Situation
from whomp.ai.capitals.normal.style import NORMAL, Style
from whomp.ai.capitals.strength import win_chance
from whomp.ai.capitals.survey import strengths
from whomp.core.capitals import actions as act
from whomp.core.capitals.cards import sets_in
from whomp.core.capitals.choices import depot_sites
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Battle, Position
from whomp.core.game import Action, View

_FIGHT_ON = 0.25  # retreat below this chance


class NormalBot:
    style: Style = NORMAL

    def choose(self, view: View[Position], budget: Budget) -> Action:
        return choose(cast(Capitals, view.game), view.state, self.style)


def choose(game: Capitals, state: Position, style: Style = NORMAL) -> Action:
    if state.battle:
        return battle_move(state, state.battle, partial(_gives_up, game))
    situation, seat = Situation(game, state, style), state.turn
    if state.phase == "attack":
        return next_attack(situation) or act.END
    if state.phase == "move":
        return next_move(situation) or act.END
    if state.phase == "buy":
        return _buy(situation)
    site = best_site(situation, state.lands_of(seat))
    return act.Found(site) if state.phase == "depot" else act.Place(site, state.unplaced[seat])


def _gives_up(game: Capitals, state: Position, battle: Battle) -> bool:
    power = strengths(game.options.dice)
    chance = win_chance(power[battle.attackers], power[state.garrison(battle.target)])
    decisive = battle.target in state.capitals and (
        game.capitals_short(state, state.turn) == 1
        or game.has_enough_capitals(state, state.owners[battle.target])
    )
    return chance < _FIGHT_ON and not decisive


def _buy(situation: Situation) -> Action:
    """Return the next move of the buy phase: trade, found a depot, buy or end.

    A card's depot stays a secret until it is needed, or the card is traded.
    """
    state, seat = situation.state, situation.seat
    secret = depot_sites(state, seat)
    if sets := sets_in(state.hands[seat], situation.board):
        return next((act.Found(card) for card in sets[0] if card in secret), act.Trade(sets[0]))
    if not state.points:
        return act.END
    site = best_site(situation, state.recruiting(seat) + secret)
    if site in secret:
        return act.Found(site)
    return act.Buy(site, situation.strength.best_buy(state.units[site], state.points))
