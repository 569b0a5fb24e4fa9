"""The bounds of Capitals' big choices, and the usual answers to each."""

from random import Random

from msgspec.structs import replace

from whomp.core.board.model import Board
from whomp.core.capitals import actions as act
from whomp.core.capitals.battle import least_defence, owed
from whomp.core.capitals.cards import MUST_TRADE_AT, sets_in
from whomp.core.capitals.force import (
    COSTS,
    NONE,
    SINGLES,
    Force,
    cheapest,
    minus,
    of_one_kind,
    plus,
    strongest,
)
from whomp.core.capitals.options import Options
from whomp.core.capitals.state import Battle, Position
from whomp.core.game import Action, Orders


def spare(state: Position, options: Options, land: int) -> Force:
    """All the units that can leave `land` to fight: all but the cheapest, if one must stay."""
    units = state.units[land]
    return minus(units, cheapest(units, options.must_stay))


def unmoved(state: Position, land: int) -> Force:
    units = state.units[land]
    for target, force in state.arrived:
        if target == land:
            units = minus(units, force)
    return units


def movable(state: Position, options: Options, land: int) -> Force:
    """All the units that can still move from `land`."""
    return strongest(unmoved(state, land), sum(state.units[land]) - options.must_stay)


def move_range(state: Position, board: Board, options: Options, origin: int) -> list[int]:
    """The territories within two steps, through those of one's own and one's partners."""
    team, owners = options.team_of[state.owners[origin]], state.owners
    near = [land for land in board.neighbours[origin] if owners[land] in team]
    far = [land for step in near for land in board.neighbours[step] if owners[land] in team]
    return [land for land in dict.fromkeys(near + far) if land != origin]


def attack_targets(state: Position, board: Board, options: Options, origin: int) -> list[int]:
    """The hostile territories next to `origin`. A house rule may bar some for now."""
    team, owners = options.team_of[state.owners[origin]], state.owners
    return [land for land in board.neighbours[origin] if owners[land] not in team]


def conquests_left(state: Position, options: Options) -> int:
    """How many more territories may be taken in this turn."""
    return options.conquests - state.taken if options.conquests else len(state.owners)


def under_truce(state: Position, options: Options, seat: int, round_: int) -> tuple[int, ...]:
    """Whom `seat` may not attack in its turn of `round_`, since they have yet to have a turn."""
    return state.order[state.order.index(seat) + 1 :] if options.truce and round_ == 1 else ()


def open_targets(state: Position, board: Board, options: Options, origin: int) -> list[int]:
    """Those of the `attack_targets` that may be attacked now."""
    if not conquests_left(state, options):
        return []
    targets = attack_targets(state, board, options, origin)
    safe = under_truce(state, options, state.turn, state.round)
    return [land for land in targets if state.owners[land] not in safe] if safe else targets


def attack_origins(state: Position, board: Board, options: Options) -> list[int]:
    stacks = [at for at in state.lands_of(state.turn) if sum(state.units[at]) > options.must_stay]
    return [land for land in stacks if open_targets(state, board, options, land)]


def starting_points(state: Position, board: Board, options: Options) -> list[int]:
    """Where the deciding seat can place, buy or found its depot, or attack or move from."""
    if state.phase == "buy":
        return state.recruiting(state.turn) if state.points else []
    if state.phase == "attack":
        return attack_origins(state, board, options)
    lands = state.lands_of(state.turn)
    if state.phase == "move":
        return [
            at
            for at in lands
            if movable(state, options, at) != NONE and move_range(state, board, options, at)
        ]
    return lands


def depot_sites(state: Position, seat: int) -> list[int]:
    """Where `seat` holds both a territory and its card, and cannot yet buy."""
    cards = [card for card in state.hands[seat] if 0 <= card < len(state.owners)]
    held = [land for land in cards if state.owners[land] == seat]
    return [land for land in held if land not in state.depots and land != state.capitals[seat]]


def usual_moves(state: Position, board: Board, options: Options) -> list[Action]:
    seat = state.actor
    if seat < 0:
        return []
    if state.battle:
        return _battle_moves(state, options, state.battle)
    lands = state.lands_of(seat)
    if state.phase == "place":
        return [act.Place(land, state.unplaced[seat]) for land in lands]
    if state.phase == "depot":
        return [act.Found(land) for land in lands]
    moves: list[Action] = [act.Found(land) for land in depot_sites(state, seat)]
    if state.phase == "buy":
        moves += [act.Trade(cards) for cards in sets_in(state.hands[seat], board)]
        points = state.points
        for force in ((points, 0, 0), (0, points // 2, 0), (0, 0, points // 3)):
            moves += [act.Buy(land, force) for land in state.recruiting(seat) if force != NONE]
        if len(state.hands[seat]) >= MUST_TRADE_AT:
            return moves
    elif state.phase == "attack":
        for origin in attack_origins(state, board, options):
            force = spare(state, options, origin)
            targets = open_targets(state, board, options, origin)
            moves += [act.Attack(origin, to, force) for to in targets]
    else:
        for origin in lands:
            if (force := movable(state, options, origin)) != NONE:
                stops = move_range(state, board, options, origin)
                moves += [act.Move(origin, to, force) for to in stops]
    return [*moves, act.END]


def _battle_moves(state: Position, options: Options, battle: Battle) -> list[Action]:
    moves: list[Action]
    if state.phase == "defend":
        units = state.units[battle.target]
        return [act.Defend(units), act.Defend(cheapest(units, least_defence(state, battle)))]
    if state.phase == "losses":
        force, count = owed(state, battle)
        return [act.Lose(cheapest(force, count)), act.Lose(strongest(force, count))]
    if state.phase == "fight":
        moves = [act.FIGHT]
    else:
        moves = [
            act.Press(force)
            for force in dict.fromkeys((NONE, spare(state, options, battle.origin)))
        ]
    held = zip(SINGLES, battle.attackers, strict=True)
    return moves + [act.Retreat(unit) for unit, count in held if count]


def random_move(state: Position, board: Board, options: Options, rng: Random) -> Action:
    """Return one of the `usual_moves` at random, with a random force.

    Where the phase may end, it does so at least one time in five, so that turns stay short.
    """
    moves = usual_moves(state, board, options)
    if moves[-1] == act.END and rng.random() < 0.2:
        return act.END
    move = rng.choice(moves)
    if isinstance(move, act.Place | act.Attack | act.Move):
        return replace(move, force=_some(move.force, rng.randint(1, sum(move.force)), rng))
    if isinstance(move, act.Buy):
        kind = rng.choice([kind for kind in range(3) if COSTS[kind] <= state.points])
        count = rng.randint(1, state.points // COSTS[kind])
        return act.Buy(move.land, of_one_kind(kind, count))
    if state.battle and isinstance(move, act.Defend):
        units = state.units[state.battle.target]
        count = rng.randint(least_defence(state, state.battle), sum(units))
        return act.Defend(_some(units, count, rng))
    return move


def _some(force: Force, count: int, rng: Random) -> Force:
    cheap = cheapest(force, rng.randint(0, count))
    return plus(cheap, strongest(minus(force, cheap), count - sum(cheap)))


def automatic_move(
    state: Position, board: Board, options: Options, orders: Orders
) -> Action | None:
    """Return the move that is forced or covered by a standing order, or None.

    It reads only public facts, so that a skipped question gives no hand away.
    """
    phase, battle = state.phase, state.battle
    if battle:
        return _ordered_move(state, options, battle, orders)
    if phase == "buy" and not state.points and len(state.hands[state.turn]) < 3:
        return act.END
    if phase == "attack" and not attack_origins(state, board, options):
        return act.END
    if phase == "depot" and state.owners.count(state.turn) == 1:
        return act.Found(state.owners.index(state.turn))
    return None


def _ordered_move(
    state: Position, options: Options, battle: Battle, orders: Orders
) -> Action | None:
    if state.phase == "defend":
        return act.Defend(state.units[battle.target]) if orders.get("defend") == "all" else None
    if state.phase == "losses":
        unasked = orders.get("casualties") == "cheapest"
        return act.Lose(cheapest(*owed(state, battle))) if unasked else None
    until = orders.get("roll", "ask")
    if until == "ask" or (until != "end" and sum(battle.attackers) <= int(until)):
        return None
    if state.phase == "fight":
        return act.FIGHT
    return act.Press(NONE) if spare(state, options, battle.origin) == NONE else None
