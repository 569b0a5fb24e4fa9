"""What each side could take in its next turn, from public facts alone."""

from collections.abc import Container
from math import exp, log
from typing import NamedTuple

from whomp.ai.capitals.march import MarchLimits, MarchMap, Stack
from whomp.ai.capitals.survey import likely_trade, strengths
from whomp.core.capitals.force import NONE, cheapest, minus, plus
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position
from whomp.core.game import MAX_PLAYERS

_LEAST_CHANCE = 0.05
# The log-odds that a rival goes for a capital, as fitted to games of Normal and Hard bots.
_KEEN, _A_STEP, _A_LOG_RATIO, _OWNERS_HOME, _WITHOUT_CROWNS = 0.6, -0.41, 0.44, -0.36, -0.5
_MOST_RATIO = 20  # of the stack to the garrison


class Threat(NamedTuple):
    chance: float  # an estimate, if the stack heads for this one territory
    units: int  # how many stand at the origin
    bought: int  # units that can join them first
    rival: int
    origin: int
    first: int  # the first territory on the way


def reach(game: Capitals, state: Position, rival: int) -> dict[int, Threat]:
    """Each territory that one of `rival`'s stacks could take, with the likeliest to do it."""
    garrisons = [state.garrison(land) for land in range(game.board.size)]
    strength = strengths(game.options.dice)
    power = [strength[force] for force in garrisons]
    points = game.next_income(state, rival) + likely_trade(state, rival)
    lands = state.lands_of(rival)
    sites = set(state.recruiting(rival) or lands)  # with none, it may found a depot anywhere
    threats: dict[int, Threat] = {}
    for origin in lands:
        bought = strength.best_buy(garrisons[origin], points) if origin in sites else NONE
        force = plus(garrisons[origin], bought)
        if (force := minus(force, cheapest(force, game.options.must_stay))) == NONE:
            continue
        stack = Stack(origin, strength[force], strength.most_fire(force))
        march = MarchMap(
            game, state.owners, power, stack, MarchLimits.next_turn(game, state, rival)
        )
        for land, chance in march.chance.items():
            if chance >= _LEAST_CHANCE:
                threat = Threat(
                    chance,
                    sum(garrisons[origin]),
                    sum(bought),
                    rival,
                    origin,
                    march.way_to(land)[0],
                )
                threats[land] = max(threat, threats.get(land, threat))
    return threats


def likelihood(game: Capitals, state: Position, capital: int, threat: Threat) -> float:
    """The chance that the rival both goes for `capital` and takes it."""
    if not state.crowns and game.capitals_short(state, threat.rival) == 1:
        return threat.chance**2  # it would win the game, so only poor odds keep it back
    ratio = (threat.units + threat.bought) / max(1, sum(state.units[capital]))
    keenness = _KEEN + _A_STEP * game.board.distances[threat.origin][capital]
    keenness += _A_LOG_RATIO * log(min(ratio, _MOST_RATIO))
    keenness += _OWNERS_HOME * (state.capitals[state.owners[capital]] == capital)
    keenness += _WITHOUT_CROWNS * (not state.crowns)
    return threat.chance / (1 + exp(-keenness))


class Danger:
    """The threats of one seat's rivals."""

    def __init__(self, game: Capitals, state: Position, seat: int) -> None:
        rivals = [at for at in game.rivals_of(seat) if state.round and game.plays_again(state, at)]
        self.by_rival = {rival: reach(game, state, rival) for rival in rivals}
        own = ((land, self.worst(land)) for land in state.lands_of(seat))
        self.to_own = {land: threat for land, threat in own if threat}

    def worst(self, land: int, among: Container[int] = range(MAX_PLAYERS)) -> Threat | None:
        """The likeliest threat to any territory, from the rivals `among` those seats."""
        reaches = (threats for rival, threats in self.by_rival.items() if rival in among)
        return max((threats[land] for threats in reaches if land in threats), default=None)
