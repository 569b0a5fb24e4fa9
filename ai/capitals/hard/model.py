"""A fast model of Capitals' turns. A property test holds it to the rules in `core`."""

from typing import Annotated

from whomp.ai.capitals.hard.troops import minus, plus, size, strength, strongest
from whomp.ai.capitals.strength import Troops
from whomp.ai.compiling import Floats, Ints, Record, Records, compiled
from whomp.ai.graph import Graph
from whomp.ai.sides import Sides, are_hostile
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
    teams: Sides
    crowns: int
    crowns_to_win: Annotated[Ints, MAX_PLAYERS]  # for the team of each seat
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
    team_lands: int  # this and the next two are the same for partners
    team_capitals: int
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
    needed = setting.crowns_to_win[seat] - side.crowns if setting.crowns else setting.sides
    return int(max(0, needed - side.team_capitals))


@compiled
def is_hostile(setting: Setting, model: Model, seat: int, land: int) -> bool:
    return are_hostile(setting.teams, seat, model.lands[land].owner)


@compiled
def recruits_at(model: Model, seat: int, land: int) -> bool:
    is_site = model.lands[land].is_depot or land == model.sides[seat].capital
    return is_site and model.lands[land].owner == seat


@compiled
def may_attack(setting: Setting, model: Model, seat: int, round_: int, land: int) -> bool:
    owner = model.lands[land].owner
    is_yet_to_play = round_ == 1 and model.sides[seat].place < model.sides[owner].place
    is_under_truce = setting.truce and is_yet_to_play and owner < setting.players
    return are_hostile(setting.teams, seat, owner) and not is_under_truce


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
    rivals_lands = 0
    for index in range(setting.sides):
        gain = are_hostile(setting.teams, index, victim) - are_hostile(setting.teams, index, seat)
        model.sides[index].team_lands += gain
        model.sides[index].team_capitals += gain * land.is_capital
        if index < setting.players and are_hostile(setting.teams, index, seat):
            rivals_lands += model.sides[index].lands
    wins = land.is_capital and not setting.hold and not capitals_short(setting, model, seat)
    if victim < setting.players and not loser.lands:
        winner.cards, loser.cards = winner.cards + loser.cards, 0
        for card in range(setting.graph.lands + WILD_CARDS):
            if model.lands[card].card_holder == victim:
                model.lands[card].card_holder = seat
    if wins or not rivals_lands:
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
    elif round_ and _wins_as_turn_begins(setting, model, seat):
        _give_win(setting, model, seat)
    else:
        model.actor, model.turn, model.round_, model.taken = seat, seat, round_, 0
        if round_:
            model.phase, model.points = FOUNDING, income(setting, model, seat, round_)
            for member in range(setting.players if setting.crowns else 0):
                if not are_hostile(setting.teams, seat, member):
                    model.sides[member].crowns += side.capitals
            for land in range(setting.graph.lands):
                model.lands[land].has_arrivals = False
                if recruits_at(model, seat, land):
                    model.phase = BUYING


@compiled
def _wins_as_turn_begins(setting: Setting, model: Model, seat: int) -> bool:
    side = model.sides[seat]
    if setting.crowns:
        return bool(side.crowns + side.capitals >= setting.crowns_to_win[seat])
    return not capitals_short(setting, model, seat)


@compiled
def _give_win(setting: Setting, model: Model, winner: int) -> None:
    model.actor = NOBODY
    for seat in range(setting.players):
        wins = not are_hostile(setting.teams, seat, winner)
        model.chances[seat] = wins / setting.teams.members[winner]


@compiled
def _rank(setting: Setting, model: Model, seat: int) -> int:
    side, each = model.sides[seat], 60 // setting.teams.members[seat]  # any size divides 60
    crowns = side.crowns * (side.team_lands > 0)
    return int(
        each * ((crowns * 1000 + side.team_capitals) * 100 * MAX_TERRITORIES + side.team_lands)
    )


@compiled
def _share_win_by_rank(setting: Setting, model: Model) -> None:
    model.actor, best, winners = NOBODY, 0, 0
    for seat in range(setting.players):
        best = max(best, _rank(setting, model, seat))
    for seat in range(setting.players):
        winners += _rank(setting, model, seat) == best
    for seat in range(setting.players):
        model.chances[seat] = (_rank(setting, model, seat) == best) / winners
