"""A fast model of Capitals' turns. A property test holds it to the rules in `core`."""

from typing import Annotated

from whomp.ai.capitals.hard.troops import minus, plus, size, strength, strongest
from whomp.ai.capitals.strength import Troops
from whomp.ai.compiling import Floats, Ints, Record, Records, compiled
from whomp.ai.graph import Graph
from whomp.core.board.build import MAX_TERRITORIES
from whomp.core.capitals.cards import WILD_CARDS
from whomp.core.game import MAX_PLAYERS, NOBODY

PLACING, FOUNDING, BUYING, ATTACKING, MOVING = range(5)
MOST_SIDES = MAX_PLAYERS + 1
MOST_CARDS = MAX_TERRITORIES + WILD_CARDS
NOWHERE = -1


class DiceRule(Record):
    heavy: bool
    front: int


class Setting(Record):
    """The board and the house rules."""

    graph: Graph
    players: int
    sides: int
    dice: DiceRule
    capitals_win: bool
    crowns: int
    conquests: int  # in a turn; with no limit, the size of the board
    truce: bool
    handicap: int
    hold: bool
    stagger: bool
    must_stay: int
    round_limit: int
    continents: int  # how many pay a bonus
    bonuses: Annotated[Ints, MAX_TERRITORIES]
    first_member: Annotated[Ints, MAX_TERRITORIES + 1]  # each continent's start in `members`
    members: Annotated[Ints, MAX_TERRITORIES]
    card_kinds: Annotated[Ints, MOST_CARDS]
    set_values: Annotated[Ints, 4, 4, 4]  # by the kinds of three cards


class Units(Record):
    infantry: float
    cavalry: float
    cannon: float


class Land(Record):
    owner: int
    units: Units
    power: float
    card_holder: int
    is_capital: bool
    is_depot: bool
    has_arrivals: bool  # units moved here, so nothing moves on from it in this turn


class Side(Record):
    capital: int
    place: int  # in the order of play
    lands: int
    capitals: int
    crowns: int
    cards: int
    unplaced: Units


class Model(Record):
    actor: int
    turn: int
    round_: int
    phase: int
    points: int
    taken: int
    # The network is shown only the hand of the seat that has just played, less its newest card.
    viewer: int
    newest_card: int
    order: Annotated[Ints, MAX_PLAYERS]
    chances: Annotated[Floats, MAX_PLAYERS]  # of winning, once it is over or has been judged
    # Where battles are taken as won: what the chance of losing them adds to each seat's chance.
    if_beaten: Annotated[Floats, MAX_PLAYERS]
    sides: Annotated[Records[Side], MOST_SIDES]
    lands: Annotated[Records[Land], MOST_CARDS]  # the wild cards have one too, for `card_holder`


@compiled
def copy_model(setting: Setting, source: Model, copy: Model) -> None:
    """Copy the parts of `source` in use. Assigning it would copy room for the largest map."""
    copy.actor, copy.turn, copy.round_ = source.actor, source.turn, source.round_
    copy.phase, copy.points, copy.taken = source.phase, source.points, source.taken
    copy.viewer, copy.newest_card = source.viewer, source.newest_card
    for seat in range(setting.players):
        copy.order[seat] = source.order[seat]
    for side in range(setting.sides):
        copy.sides[side] = source.sides[side]
    for land in range(setting.graph.lands + WILD_CARDS):
        copy.lands[land] = source.lands[land]


@compiled
def troops_of(units: Units) -> Troops:
    return units.infantry, units.cavalry, units.cannon


@compiled
def set_units(units: Units, troops: Troops) -> None:
    units.infantry, units.cavalry, units.cannon = troops


@compiled
def station(setting: Setting, land: Land, troops: Troops) -> None:
    set_units(land.units, troops)
    land.power = strength(setting.dice, troops)


@compiled
def spare(setting: Setting, troops: Troops) -> Troops:
    return strongest(troops, size(troops) - setting.must_stay)


@compiled
def income(setting: Setting, model: Model, seat: int, round_: int) -> int:
    side = model.sides[seat]
    points = side.lands // 3 * 2
    for continent in range(setting.continents):
        member, end = setting.first_member[continent], setting.first_member[continent + 1]
        while member < end and model.lands[setting.members[member]].owner == seat:
            member += 1
        points += setting.bonuses[continent] * (member == end)
    points = max(points, 0)
    if round_ == 1 and setting.stagger:
        points = points * (side.place + 1) // setting.players
    return max(0, points - setting.handicap) if round_ == 1 and not side.place else points


@compiled
def capitals_short(setting: Setting, model: Model, seat: int) -> int:
    """Return how many more capitals `seat` needs to win by its next turn; maybe more than exist."""
    if not setting.capitals_win:
        return 99
    side = model.sides[seat]
    needed = setting.crowns - side.crowns if setting.crowns else setting.sides
    return max(0, needed - side.capitals)


@compiled
def recruits_at(model: Model, seat: int, land: int) -> bool:
    is_site = model.lands[land].is_depot or land == model.sides[seat].capital
    return is_site and model.lands[land].owner == seat


@compiled
def may_attack(setting: Setting, model: Model, seat: int, round_: int, land: int) -> bool:
    owner = model.lands[land].owner
    if setting.truce and round_ == 1 and owner < setting.players:
        return model.sides[owner].place < model.sides[seat].place
    return owner != seat


@compiled
def transfer(setting: Setting, origin: Land, target: Land, troops: Troops) -> None:
    station(setting, origin, minus(troops_of(origin.units), troops))
    station(setting, target, plus(troops_of(target.units), troops))
    target.has_arrivals = True


@compiled
def conquer(setting: Setting, model: Model, land: Land, survivors: Troops) -> None:
    seat, victim = model.turn, land.owner
    winner, loser = model.sides[seat], model.sides[victim]
    station(setting, land, survivors)
    land.owner, land.is_depot, model.taken = seat, False, model.taken + 1
    winner.lands, loser.lands = winner.lands + 1, loser.lands - 1
    winner.capitals += land.is_capital
    loser.capitals -= land.is_capital
    wins = land.is_capital and not setting.hold and not capitals_short(setting, model, seat)
    if victim < setting.players and not loser.lands:
        winner.cards, loser.cards = winner.cards + loser.cards, 0
        for card in range(setting.graph.lands + WILD_CARDS):
            if model.lands[card].card_holder == victim:
                model.lands[card].card_holder = seat
        wins = wins or _next_seat(setting, model) == seat
    if wins:
        _give_win(setting, model, seat)


@compiled
def _next_seat(setting: Setting, model: Model) -> int:
    seat = model.turn
    while True:
        seat = int(model.order[(model.sides[seat].place + 1) % setting.players])
        if model.sides[seat].lands:
            return seat


@compiled
def pass_turn(setting: Setting, model: Model) -> None:
    seat = _next_seat(setting, model)
    side, model.viewer = model.sides[seat], model.turn
    round_ = model.round_ + (side.place <= model.sides[model.turn].place)
    if 0 < setting.round_limit < round_:
        _share_win_by_rank(setting, model)
    elif round_ and not capitals_short(setting, model, seat):
        _give_win(setting, model, seat)
    else:
        model.actor, model.turn, model.round_, model.taken = seat, seat, round_, 0
        if round_:
            model.phase, model.points = FOUNDING, income(setting, model, seat, round_)
            side.crowns += side.capitals if setting.crowns else 0
            for land in range(setting.graph.lands):
                model.lands[land].has_arrivals = False
                if recruits_at(model, seat, land):
                    model.phase = BUYING


@compiled
def _give_win(setting: Setting, model: Model, winner: int) -> None:
    model.actor = NOBODY
    for seat in range(setting.players):
        model.chances[seat] = seat == winner


@compiled
def _rank(side: Side) -> int:
    return (side.crowns * (side.lands > 0) * 8 + side.capitals) * 2 * MAX_TERRITORIES + side.lands


@compiled
def _share_win_by_rank(setting: Setting, model: Model) -> None:
    model.actor, best, winners = NOBODY, 0, 0
    for seat in range(setting.players):
        best = max(best, _rank(model.sides[seat]))
    for seat in range(setting.players):
        winners += _rank(model.sides[seat]) == best
    for seat in range(setting.players):
        model.chances[seat] = (_rank(model.sides[seat]) == best) / winners
