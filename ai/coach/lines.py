"""Lines of play: a player's, a bot's from the same position, and where the two part."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from whomp.ai.bot import Bot, Budget, Notes
from whomp.core.game import CHANCE, Game, State, View
from whomp.core.practice.review import Moves
from whomp.core.practice.turns import is_same_turn, positions_along

if TYPE_CHECKING:
    from whomp.ai.planner import AnyPlanner


class Stretch(NamedTuple):
    """The choices that a player made in a row, with no dice between them."""

    at: int  # how many of the turn's moves came before
    start: State
    moves: Moves


def stretches_of(planner: "AnyPlanner", start: State, moves: Moves) -> Iterator[Stretch]:
    """Yield a turn's stretches, without the routine moves of a battle that they begin with."""
    game, seat, first = planner.game, start.turn, None
    positions = list(positions_along(game, start, moves))
    for at, state in enumerate(positions):
        if at < len(moves) and state.actor == seat:
            if first is None and planner.next_move(state, {}) != game.parse(moves[at], state):
                first = at
        elif first is not None:
            yield Stretch(first, positions[first], moves[first:at])
            first = None


def line_of(bot: Bot, game: Game[State], start: State, simulations: int = 0) -> Moves:
    """What `bot` does from `start`, until the dice or another seat decide."""
    state, moves, budget = start.copy(), [], Budget(rng=Random(0), simulations=simulations)
    while state.actor == start.actor and is_same_turn(state, start):
        action = game.as_action(bot.choose(View(game, state, state.actor), budget), state)
        moves.append(game.format(action))
        game.apply(state, action)
    return tuple(moves)


def played_out(bot: Bot, game: Game[State], start: State, line: Moves, rng: Random) -> Moves:
    """Return `line` and the rest of its turn, as `bot` plays it for everyone, with the dice."""
    *_, state = positions_along(game, start.copy(), line)
    moves, notes = list(line), Notes()
    while is_same_turn(state, start):
        if state.actor == CHANCE:
            action = game.chance(state, rng)
        else:
            budget = Budget(
                rng=rng, simulations=0, notes=notes if state.actor == start.turn else {}
            )
            action = game.as_action(bot.choose(View(game, state, state.actor), budget), state)
        moves.append(game.format(action))
        game.apply(state, action)
    return tuple(moves)


def parted(game: Game[State], played: Stretch, other: Moves) -> tuple[Stretch, Moves] | None:
    """Drop what two lines share, in whatever order and pieces. None if that is all."""
    own, theirs = (list(positions_along(game, played.start, m)) for m in (played.moves, other))
    if _is_alike(game, own[-1], theirs[-1]):
        return None
    shared, rest = 0, other
    for count in range(1, len(played.moves)):
        if (way := _way_on(game, own[count], other, played.moves[:count], theirs)) is not None:
            shared, rest = count, way
    # One is the other's beginning only where the decision passes on in the same turn.
    is_apart = rest[0] != played.moves[shared]
    return (
        (Stretch(played.at + shared, own[shared], played.moves[shared:]), rest)
        if is_apart
        else None
    )


def _way_on(
    game: Game[State], state: State, line: Moves, made: Moves, positions: list[State]
) -> Moves | None:
    """Return the moves of `line` that lead from `state` to its end, if some do."""
    unmade = list(line)
    for move in made:
        if move in unmade:
            unmade.remove(move)
    tails = (line[at:] for at in range(len(line)) if _is_alike(game, state, positions[at]))
    ways = (*tails, tuple(unmade))
    return next((way for way in ways if way and _leads_to(game, state, way, positions[-1])), None)


def _leads_to(game: Game[State], start: State, line: Moves, end: State) -> bool:
    state = start.copy()
    for move in line:
        if state.actor != start.actor or game.objection(state, action := game.parse(move, state)):
            return False
        game.apply(state, action)
    return _is_alike(game, state, end)


def _is_alike(game: Game[State], state: State, other: State) -> bool:
    return game.format_position(state) == game.format_position(other)
