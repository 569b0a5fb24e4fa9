"""A played game, turn by turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whomp.core.game import Game, S, State
from whomp.core.practice.review import Moves
from whomp.core.table import Table


class PlayedTurn(NamedTuple):
    """A turn, or in set-up what one seat placed in a row."""

    step: int  # at which it starts
    start: State
    moves: Moves  # with its dice, and the defenders' moves


def is_same_turn(state: State, start: State) -> bool:
    return not state.over and (state.round, state.turn) == (start.round, start.turn)


def turns_of(table: Table[State]) -> list[PlayedTurn]:
    """Return each turn after the deal, as far as today's rules allow its moves."""
    history, turns = table.history, list[PlayedTurn]()
    stops = [*(mark.step for mark in history.checkpoints[1:]), len(history.steps)]
    for checkpoint, stop in enumerate(stops):
        for step, state in history.walk(checkpoint, stop):
            is_new = not turns or not is_same_turn(state, turns[-1].start)
            if turns and turns[-1].step + len(turns[-1].moves) == step - 1:
                turns[-1] = turns[-1]._replace(
                    moves=(*turns[-1].moves, history.steps[step - 1].move)
                )
            if is_new and state.order and not state.over:
                turns.append(PlayedTurn(step, state.copy(), ()))
    return turns


def positions_along(game: Game[S], start: S, moves: Sequence[str]) -> Iterator[S]:
    """Yield `start`, and then the position after each of some legal moves."""
    yield (state := start)
    for move in moves:
        game.apply(state := state.copy(), game.parse(move, state))
        yield state


def up_to_chance(game: Game[S], start: S, moves: Sequence[str]) -> Moves:
    """Return the first of `moves`, until the dice or another seat decide."""
    before = zip(moves, positions_along(game, start, moves), strict=False)
    others = (count for count, (_, state) in enumerate(before) if state.actor != start.actor)
    return tuple(moves[: next(others, None)])
