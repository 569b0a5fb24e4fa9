"""Choosing dice and a deal at which the first seat wins by good play, and not by less."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from whomp.ai.bot import Bot, Budget, Notes
from whomp.ai.roster import GAME_BOTS, make_bot
from whomp.core.game import Game, State
from whomp.core.table import Table

PLAYER = 0  # the seat
_EASY_TRIES = 10  # Easy chooses at random among equal moves
_ROUND_CAP = 40


class Challenge(NamedTuple):
    seed: int
    par: int  # the round in which the Normal bot wins it


def choose_challenge(game: Game[State], rivals: Sequence[str], key: str) -> Challenge:
    """Return the first seed drawn by `key` at which Normal wins, and no idler or Easy does."""
    bots, draws = GAME_BOTS[game.name], Random(key)
    weak = [*[bots.greedy] * _EASY_TRIES, *bots.idlers]
    while True:
        seed = draws.getrandbits(63)
        par = winning_round(Table(game, seed), bots.normal(), rivals)
        tries = enumerate(weak)
        if par and not any(winning_round(Table(game, seed), bot(), rivals, n) for n, bot in tries):
            return Challenge(seed, par)


def winning_round(table: Table[State], player: Bot, rivals: Sequence[str], variant: int = 0) -> int:
    """Play `table` out as the server would. Return the round in which `player` wins, or 0.

    Each `variant` makes the player's own random choices differently.
    """
    bots = [player, *(make_bot(rival, table.game.name) for rival in rivals)]
    turn, notes = None, Notes()
    while not (state := table.state).over and state.round <= _ROUND_CAP:
        if table.play_automatic({}):
            continue
        if turn != (state.round, state.turn):
            turn, notes = (state.round, state.turn), {}
        seat = state.actor
        rng = Random(table.bot_seed() + variant * (seat == PLAYER))
        budget = Budget(rng=rng, notes=notes if seat == state.turn else {})
        table.play(seat, bots[seat].choose(table.view(seat), budget))
    return state.round if PLAYER in state.winners else 0
