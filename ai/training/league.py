"""Openings played in a varied league, so that self-play starts where it would never get alone."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from whomp.ai.bot import Bot, Budget, Notes
from whomp.core.game import CHANCE, Game, State, View


def play_until(
    game: Game[State],
    bots: Sequence[Bot],
    round_: int,
    rng: Random,
    first_round: int = 1,
    start: State | None = None,
) -> list[State]:
    """Play from `start`, or from before the deal, until `round_` or the game's end.

    Return the start of each turn from `first_round` on, then the last state.
    """
    state = start.copy() if start else game.start()
    starts, notes, turn = list[State](), defaultdict[int, Notes](dict), None
    while not state.over and state.round < round_:
        if state.round >= first_round and turn != (state.round, state.turn):
            turn = state.round, state.turn
            starts.append(state.copy())
            notes.clear()
        if (seat := state.actor) == CHANCE:
            move = game.chance(state, rng)
        else:
            view = View(game, state, seat)
            chosen = bots[seat].choose(view, Budget(rng=rng, simulations=0, notes=notes[seat]))
            move = game.as_action(chosen, state)
        game.apply(state, move)
    return [*starts, state]
