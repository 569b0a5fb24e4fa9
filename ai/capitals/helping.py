"""What a bot does for its team in Capitals, by rules of thumb."""

from typing import cast

from whomp.ai.capitals.normal.attacking import striking
from whomp.ai.capitals.normal.moving import free_to_move
from whomp.ai.capitals.normal.situation import MARCHING, Situation
from whomp.ai.capitals.normal.style import NORMAL
from whomp.ai.capitals.normal.winning import best_win
from whomp.ai.capitals.survey import blocks_partner
from whomp.core.capitals.actions import END, Attack, Buy, Move
from whomp.core.capitals.cards import sets_in
from whomp.core.capitals.choices import move_range
from whomp.core.capitals.force import NONE, Force, minus, plus
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position
from whomp.core.game import Action, View

_WORTH_TRYING = 0.65  # the chance of a march that a partner asks for
_SURE = 0.9  # of one that nobody asks for


def help_partners(view: View[Position], pointer: int | None) -> Action | None:
    """Take back a partner's capital. Hand over units that save one, or have no way to a front."""
    game, state = cast(Capitals, view.game), view.state
    partners = game.partners_of(state.turn)
    if state.phase == "attack" and game.options.capitals_win:
        return _take_back(game, state)
    if state.phase != "move" or not partners:
        return None
    situation = Situation(game, state, NORMAL)
    for capital in state.capitals if game.options.capitals_win else ():
        if state.owners[capital] in partners and (move := _saving(situation, capital)):
            return move
    for origin in situation.stacks:
        stops = [origin, *move_range(state, game.board, game.options, origin)]
        fronts = list(filter(situation.is_at_front, stops))
        force = free_to_move(situation, origin)
        is_shut_in = fronts and all(state.owners[land] in partners for land in fronts)
        if is_shut_in and situation.strength[force] >= MARCHING:
            return Move(origin, max(fronts, key=situation.power.__getitem__), force)
    return None


def _take_back(game: Capitals, state: Position) -> Attack | None:
    capitals = (state.capitals[seat] for seat in game.partners_of(state.turn))
    lost = [land for land in capitals if state.owners[land] not in game.team_of[state.turn]]
    if not lost:
        return None
    situation = Situation(game, state, NORMAL)
    if _has_more_at_stake(situation):
        return None
    return next(filter(None, (_attack_towards(situation, land, _SURE) for land in lost)), None)


def _saving(situation: Situation, land: int) -> Move | None:
    """Return the smallest move that lets `land` hold out, if it would fall without one."""
    threat, held = situation.threats.to(land)[0], situation.state.units[land]
    moves = _moves_to(situation, land) if situation.power[land] < threat else []
    enough = [move for move in moves if situation.strength[plus(held, move.force)] > threat]
    capitals = situation.state.capitals
    safe = [m for m in enough if not (m.origin in capitals and _leaves_open(situation, m))]
    return safe[-1] if safe else None


def _leaves_open(situation: Situation, move: Attack | Move) -> bool:
    left = minus(situation.state.units[move.origin], move.force)
    return situation.strength[left] < situation.threats.to(move.origin)[0]


def _moves_to(situation: Situation, land: int) -> list[Move]:
    """Return a move to `land` for each stack that can spare units, the strongest first."""
    game, state = situation.game, situation.state
    return [
        Move(origin, land, force)
        for origin in situation.stacks
        if land in move_range(state, game.board, game.options, origin)
        and (force := free_to_move(situation, origin)) != NONE
    ]


def follow_pointer(view: View[Position], pointer: int | None) -> Action | None:
    """Take a hostile territory, strengthen a friendly one, or else draw nearer to it.

    It does not give up a win, a last chance or a garrison for that, nor fight at long odds.
    """
    game, state = cast(Capitals, view.game), view.state
    if pointer is None or state.battle:
        return None
    situation = Situation(game, state, NORMAL)
    if _has_more_at_stake(situation):
        return None
    if state.phase == "buy":
        return _buy_for(situation, pointer)
    if state.phase == "attack":
        return _attack_towards(situation, pointer)
    return _move_towards(situation, pointer) if state.phase == "move" else None


def hold_back(view: View[Position], pointer: int | None, move: Action) -> Action | None:
    """End the phase rather than wall a partner's army in, or leave what is pointed at to fall."""
    game = cast(Capitals, view.game)
    if not isinstance(move, Attack | Move):
        return None
    walls_in = isinstance(move, Attack) and blocks_partner(game, view.state, move.target)
    if not walls_in and move.origin != pointer:
        return None
    situation = Situation(game, view.state, NORMAL)
    is_foolish = walls_in or _leaves_open(situation, move)
    return END if is_foolish and not _has_more_at_stake(situation) else None


def _has_more_at_stake(situation: Situation) -> bool:
    game, state = situation.game, situation.state
    seats = situation.seat, *game.rivals_of(situation.seat)
    return (
        any(game.has_enough_capitals(state, seat) for seat in seats)
        or best_win(situation, striking(situation)).chance >= NORMAL.rush
    )


def _chance(situation: Situation, origin: int, units: Force, goal: int) -> float:
    stack = situation.stack(origin, situation.free(origin, units))
    return situation.march(stack).chance.get(goal, 0.0)


def _buy_for(situation: Situation, goal: int) -> Buy | None:
    state = situation.state
    if not state.points or sets_in(state.hands[situation.seat], situation.board):
        return None
    for site in state.recruiting(situation.seat):
        force = situation.strength.best_buy(state.units[site], state.points)
        chance = _chance(situation, site, plus(state.units[site], force), goal)
        if site == goal or chance >= _WORTH_TRYING:
            return Buy(site, force)
    return None


def _attack_towards(situation: Situation, goal: int, least: float = _WORTH_TRYING) -> Attack | None:
    units = situation.state.units
    chances = {at: _chance(situation, at, units[at], goal) for at in situation.origins}
    if max(chances.values(), default=0) < least:
        return None
    origin = max(chances, key=chances.__getitem__)
    force = situation.free(origin, units[origin])
    return Attack(origin, situation.march(situation.stack(origin, force)).way_to(goal)[0], force)


def _move_towards(situation: Situation, goal: int) -> Move | None:
    game, state = situation.game, situation.state
    is_exposed = situation.is_at_front(goal) or situation.threats.to(goal)[0] > 0
    if state.owners[goal] in situation.team:
        if not is_exposed or any(land == goal for land, _ in state.arrived):
            return None
        if moves := _moves_to(situation, goal):
            return moves[0]
    if not situation.stacks or state.arrived:
        return None
    main, steps = situation.stacks[0], game.board.distances_to[goal]
    stops = move_range(state, game.board, game.options, main)
    own = (land for land in stops if state.owners[land] == situation.seat)
    nearest, force = min((main, *own), key=steps.__getitem__), free_to_move(situation, main)
    return Move(main, nearest, force) if nearest != main and force != NONE else None
