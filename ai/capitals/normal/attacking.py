"""The next attack, and where new units would make the best."""

from whomp.ai.capitals.march import Stack
from whomp.ai.capitals.normal.raiding import Raids
from whomp.ai.capitals.normal.situation import MARCHING, Situation
from whomp.ai.capitals.normal.winning import best_sally, best_stop, best_win
from whomp.ai.capitals.survey import blocks_partner
from whomp.core.capitals.actions import Attack
from whomp.core.capitals.choices import attack_targets, spare
from whomp.core.capitals.force import NONE, cheapest, minus, plus

_STRIKING = 3  # how many of the strongest stacks are tried in a bid to win
_COMPARED_SITES = 5


def striking(situation: Situation) -> list[Stack]:
    state, options = situation.state, situation.game.options
    return [situation.stack(at, spare(state, options, at)) for at in situation.origins[:_STRIKING]]


def next_attack(situation: Situation) -> Attack | None:
    state, stacks = situation.state, striking(situation)
    strike = best_win(situation, stacks)
    if strike.chance < situation.style.rush:
        strike = best_stop(situation, stacks)
    if not strike.chance and stacks:
        strike = best_sally(situation, stacks[0])
    if strike.chance:
        force = spare(state, situation.game.options, strike.origin)
        return Attack(strike.origin, strike.first, force)
    raids = Raids(situation)
    for origin in situation.origins:
        force = situation.free(origin, state.units[origin])
        way = raids.best(situation.stack(origin, force)).way if force != NONE else ()
        if (
            way
            and not _walls_in_main(situation, way[0])
            and not blocks_partner(situation.game, state, way[0])
        ):
            return Attack(origin, way[0], force)
    return None


def _walls_in_main(situation: Situation, target: int) -> bool:
    """Whether `target` is the last that the main stack could attack, while it stays on guard."""
    state, main = situation.state, situation.stacks[0]
    units = state.units[main]
    stays = 2 * situation.garrison(main) > sum(units) and situation.power[main] >= MARCHING
    return stays and attack_targets(state, situation.board, situation.game.options, main) == [
        target
    ]


def best_site(situation: Situation, sites: list[int]) -> int:
    """Where new units do most: a capital in danger, or the best start for an attack."""
    state, style, seat, raids = situation.state, situation.style, situation.seat, Raids(situation)
    capital, others = state.capitals[seat], striking(situation)

    def promise(land: int) -> float:
        return situation.power[land] + 3 * (land == capital) - situation.way_to_capital(land)

    def merit(land: int) -> float:
        units = state.units[land]
        fresh = (
            state.unplaced[seat]
            if state.phase == "place"
            else situation.strength.best_buy(units, state.points)
        )
        force = plus(units, fresh)
        stack = situation.stack(land, minus(force, cheapest(force, 1)))
        stacks = [stack, *(other for other in others if other.land != land)]
        win = best_win(situation, stacks).chance
        value = (100 * win if win >= style.rush else 0) + 100 * best_stop(situation, stacks).chance
        if state.phase == "place" and land == capital:
            value += style.home  # the first turn's recruits arrive there
        lacking = max(0, min(situation.garrison(land) - sum(units), sum(fresh)))
        return (
            value
            + style.shielding * lacking
            + raids.best(stack).gain
            + style.massing * stack.strength
        )

    likeliest = sorted(sites, key=promise, reverse=True)[:_COMPARED_SITES]
    return max(likeliest, key=merit) if len(sites) > 1 else sites[0]
