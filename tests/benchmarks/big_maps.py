"""The Hard bot's slowest turn, of set-up and three rounds on 1,000 territories, given 0.25 s."""

from itertools import product

from tests.support.shapes import shaped_board
from whomp.ai.runtime.clock import TurnClock
from whomp.ai.runtime.jobs import Prepare, pack_game, perform
from whomp.core import Table, new_game
from whomp.core.registry import GAMES

THINK = 0.25


def slowest_turn(game, seed):
    """Through the jobs that a bot's process is sent, on a board that has cached nothing."""
    table, clocks = Table(game, seed), [TurnClock(THINK) for _ in range(game.players)]
    perform(Prepare(pack_game(game), "mcts"))
    while not table.state.over and table.state.round <= 3:
        if table.play_automatic({}):
            continue
        clock = clocks[table.state.actor]
        outcome = perform(clock.job(table, "mcts"))
        clock.charge(outcome)
        table.play(table.state.actor, outcome.move)
    return max(seconds for clock in clocks for seconds in clock.turn_seconds)


if __name__ == "__main__":
    for borders, name in product(("grid", "tree", "star", "tangle"), GAMES):
        board = shaped_board(1000, borders)
        times = [slowest_turn(new_game(name, seats, board=board), 1) for seats in (2, 4, 6)]
        print(f"{borders}, {name}, at 2, 4 and 6 seats:", *(f"{each:.2f}" for each in times), "s")
