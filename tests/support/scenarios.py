"""Playing a scenario out, with its rivals as the server has them."""

from random import Random

from whomp.ai import Budget, make_bot
from whomp.core.practice.scenario import end_if_settled, land_at_stake, stars_for


def play_out(start, player, seed, aims=False, simulations=100):
    """Return the stars that the bot `player` wins, and the table. With `aims` it is pointed."""
    scenario, game, table = start.scenario, start.game, start.new_table(seed)
    bots = [make_bot(bot, game.name) if bot else player for bot in start.bots]
    turn, notes = None, {}
    while not (state := table.state).over:
        if not table.play_automatic({}):
            if turn != (state.round, state.turn):
                turn, notes = (state.round, state.turn), {}
            seat, own_notes = state.actor, notes if state.actor == state.turn else {}
            budget = Budget(1, Random(table.bot_seed()), simulations, own_notes)
            if aims or seat != scenario.seat:
                budget.pointer = land_at_stake(scenario, game, state, seat)
            table.play(seat, bots[seat].choose(table.view(seat), budget))
        end_if_settled(scenario, table)
    return stars_for(scenario, game, table.state), table
