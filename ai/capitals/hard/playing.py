"""What a plan of Capitals is, and playing one in the fast model: with dice, or as expected."""

from random import random, seed
from typing import Annotated

from whomp.ai.capitals.hard.cards import draw_card, earns_card
from whomp.ai.capitals.hard.model import (
    ATTACKING,
    FOUNDING,
    NOWHERE,
    PLACING,
    Model,
    Setting,
    Units,
    conquer,
    pass_turn,
    set_units,
    spare,
    station,
    transfer,
    troops_of,
)
from whomp.ai.capitals.hard.troops import (
    NO_TROOPS,
    clash,
    dice_each,
    minus,
    plus,
    reinforced,
    rolling,
    size,
    strength,
    strongest,
)
from whomp.ai.capitals.strength import Dice, Troops
from whomp.ai.compiling import Floats, Ints, Record, Records, compiled
from whomp.core.capitals.force import HITS_ON
from whomp.core.game import MAX_PLAYERS, NOBODY

MOST_ATTACKS = 40
MOST_MOVES = 4
SURE = 0.8  # a route stops for a new plan before a battle with a lower chance than this


class Move(Record):
    origin: int
    target: int
    force: Units


class Plan(Record):
    """Where new units go, and then either a route or the moves that end the turn.

    A route has moves too, but only to be judged by: a new plan is made when it has been fought.
    """

    chances: Annotated[Floats, MAX_PLAYERS]
    chances_if_beaten: Annotated[Floats, MAX_PLAYERS]
    family: int  # plans that are much alike share one
    site: int
    force: Units  # of the first attack; the others take all that can be spared
    attacks: int
    origins: Annotated[Ints, MOST_ATTACKS]
    targets: Annotated[Ints, MOST_ATTACKS]
    move_count: int
    moves: Annotated[Records[Move], MOST_MOVES]


@compiled
def recruit(setting: Setting, model: Model, site: int) -> None:
    if site == NOWHERE:
        return
    land, side = model.lands[site], model.sides[model.turn]
    if model.phase == PLACING:
        station(setting, land, plus(troops_of(land.units), troops_of(side.unplaced)))
        set_units(side.unplaced, NO_TROOPS)
        return
    if model.phase == FOUNDING or (model.points and site != side.capital):
        land.is_depot = True
    station(setting, land, reinforced(setting.dice, troops_of(land.units), model.points))
    model.phase, model.points = ATTACKING, 0


@compiled
def attackers(setting: Setting, model: Model, plan: Plan, index: int) -> Troops:
    if not index:
        return troops_of(plan.force)
    return spare(setting, troops_of(model.lands[plan.origins[index]].units))


@compiled
def march_as_expected(setting: Setting, model: Model, plan: Plan, lost: int) -> tuple[float, int]:
    """Play the plan's attacks as won, with expected losses, but lose and stop at attack `lost`.

    Returns the chance of winning all those that were won, and the index of the riskiest.
    """
    chance, least, riskiest = 1.0, 2.0, 0
    for index in range(plan.attacks):
        origin, target = model.lands[plan.origins[index]], model.lands[plan.targets[index]]
        force = attackers(setting, model, plan, index)
        station(setting, origin, minus(troops_of(origin.units), force))
        if index == lost:
            attack = strength(setting.dice, force)
            station(setting, target, clash(setting.dice, troops_of(target.units), attack)[1])
            break
        odds, survivors = clash(setting.dice, force, target.power)
        conquer(setting, model, target, survivors)
        chance *= odds
        if odds < least:
            least, riskiest = odds, index
        if model.actor == NOBODY:
            break
    return chance, riskiest


@compiled
def make_moves(setting: Setting, model: Model, plan: Plan) -> None:
    for index in range(plan.move_count):
        move = plan.moves[index]
        transfer(setting, model.lands[move.origin], model.lands[move.target], troops_of(move.force))


@compiled
def _hits(rule: Dice, troops: Troops) -> int:
    hits = 0
    for kind in range(3):
        for _ in range(round(rolling(rule, troops[kind])) * dice_each(rule, kind)):
            hits += 6 * random() < HITS_ON[kind]
    return hits


@compiled
def fight(rule: Dice, attack: Troops, defence: Troops) -> tuple[Troops, Troops]:
    """Roll a battle to its end, and return what is left of each side."""
    while size(attack) and size(defence):
        attackers_left = size(attack) - _hits(rule, defence)
        defenders_left = size(defence) - _hits(rule, attack)
        attack = strongest(attack, attackers_left)
        defence = strongest(
            defence, defenders_left if attackers_left > 0 else max(1.0, defenders_left)
        )
    return attack, defence


@compiled
def play_plan(setting: Setting, model: Model, plan: Plan, luck: int, with_dice: bool) -> None:
    """Play `plan` on `model`. The same `luck` gives the same dice and draws the same card."""
    recruit(setting, model, plan.site)
    if not plan.attacks:
        make_moves(setting, model, plan)
        model.newest_card = NOWHERE
        if earns_card(setting, model):
            seed(luck)
            draw_card(setting, model)
        pass_turn(setting, model)
    elif with_dice:
        _march_with_dice(setting, model, plan, luck)
    else:
        beaten = 1 - march_as_expected(setting, model, plan, NOWHERE)[0]
        beaten *= 1 - model.if_beaten.sum()
        for seat in range(setting.players):
            model.if_beaten[seat] += beaten * plan.chances_if_beaten[seat]


@compiled
def _march_with_dice(setting: Setting, model: Model, plan: Plan, luck: int) -> None:
    for index in range(plan.attacks):
        origin, target = model.lands[plan.origins[index]], model.lands[plan.targets[index]]
        force = attackers(setting, model, plan, index)
        if index and clash(setting.dice, force, target.power)[0] < SURE:
            break
        seed(luck + 4099 * plan.targets[index] + round(size(troops_of(target.units))))
        station(setting, origin, minus(troops_of(origin.units), force))
        force, defenders = fight(setting.dice, force, troops_of(target.units))
        if size(defenders):
            station(setting, target, defenders)
            break
        conquer(setting, model, target, force)
        if model.actor == NOBODY:
            break
