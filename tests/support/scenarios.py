"""Playing a scenario out, with its rivals as the server has them."""

from random import Random

from whomp.ai import Budget, make_bot
from whomp.core.capitals.actions import END, Buy, Move
from whomp.core.capitals.force import cost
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


class Garrison:
    """For a goal to hold in Capitals: it never attacks, and sends all it can to the weakest."""

    def __init__(self, lands):
        self._lands, self._normal = lands, make_bot("normal", "capitals")

    def choose(self, view, budget):
        state, weakest = view.state, min(self._lands, key=lambda at: cost(view.state.units[at]))
        if state.phase == "attack":
            return END
        steps = view.game.board.distances_to[weakest]
        if state.phase == "move":
            moves = [m for m in view.moves() if isinstance(m, Move) and m.origin not in self._lands]
            nearer = [move for move in moves if steps[move.target] < steps[move.origin]]
            return max(nearer, key=lambda m: (-steps[m.target], cost(m.force)), default=END)
        move = self._normal.choose(view, budget)
        if isinstance(move, Buy):
            return Buy(min(state.recruiting(state.turn), key=steps.__getitem__), move.force)
        return move


def strong_players(start):
    """No bot knows a goal, so these are ways to play for one, each with whether it is pointed."""
    scenario, game = start.scenario, start.game.name
    hard, normal = make_bot("hard", game), make_bot("normal", game)
    players = {"Hard": (hard, False), "Normal": (normal, False)}
    if scenario.lands:
        players |= {"Hard, pointed": (hard, True), "Normal, pointed": (normal, True)}
    if (game, scenario.kind) == ("capitals", "hold"):
        players["A garrison"] = Garrison(scenario.lands), False
    return players
