"""How the rivals' styles differ, over their first turns against the Normal bot."""

from collections import Counter

from whomp.ai.arena import Arena
from whomp.ai.rivals import RIVALS
from whomp.core import new_game
from whomp.core.capitals.events import Attacked

FIRST_SEED, GAMES_EACH, ROUNDS = 600_000, 40, 6


def after_own_turns(table, seat):
    states = (mark.state for mark in table.history.checkpoints)
    return [state for state in states if state.round > 1 and state.turn != seat]


def capitals_style(table, seat):
    events = (event for step in table.history.steps for event in step.events)
    attacks = [event for event in events if type(event) is Attacked and event.side == seat]
    yield "attacks", len(attacks)
    on_capitals = [attack for attack in attacks if attack.land in table.state.capitals]
    yield "attacks on capitals", len(on_capitals)
    for state in after_own_turns(table, seat):
        home = state.capitals[seat]
        yield "units on its own", sum(state.units[home]) * (state.owners[home] == seat)


def propaganda_style(table, seat):
    steps = table.game.board.distances
    for state in after_own_turns(table, seat):
        eight = state.tokens_of(1 - seat)[0]
        away = [steps[land][eight] for land in state.tokens_of(seat)]
        yield "tokens beside the rival's 8", sum(distance <= 1 for distance in away)
        yield "steps from it", min(away)
    yield "points", table.state.scores[seat]
    yield "the rival's points", table.state.scores[1 - seat]


def measure(name, style, rival):
    game = new_game(name, 2, preset="campaign", rules={"round-limit": ROUNDS})
    totals, counts = Counter(), Counter()
    for result in Arena(game, [rival, "heuristic"], 0.25, FIRST_SEED).play(GAMES_EACH):
        for what, figure in style(result.table, result.seats[0]):
            totals[what] += figure
            counts[what] += 1
    means = (f"{what} {total / counts[what]:.2f}" for what, total in totals.items())
    print(f"{name}, {rival}:", "; ".join(means), flush=True)


if __name__ == "__main__":
    for name, style in (("capitals", capitals_style), ("propaganda", propaganda_style)):
        for rival in list(RIVALS)[:-1]:
            measure(name, style, rival)
