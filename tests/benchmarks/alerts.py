"""How often warnings come true, and how often a loss had one: `[GAMES]` at each table.

A Normal bot sits in the player's seat. To ignore a warning is to pass that turn.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import product
from random import Random

from tests.support.games import as_match
from tests.support.screens import presenter_of
from whomp.ai import Budget, make_bot
from whomp.ai.bot import PassingBot
from whomp.ai.roster import HardWithoutSearch
from whomp.core import CHANCE, Table, View, new_game
from whomp.core.registry import GAMES
from whomp.tui.client.games.news import News

FIRST_SEED, ROUND_CAP = 5000, 40
table = cache(new_game)


def play_round(game, state, bots, rng):
    """Play up to the first seat's next turn, and return its own last decision on the way."""
    began, turn, notes, last = state.round, None, {}, state.copy()
    while not state.over and not (state.round > began and state.turn == 0):
        if state.round > began + 1:
            break  # it was knocked out
        if turn != (turn := (state.round, state.turn)):
            notes = {}
        if (seat := state.actor) == CHANCE:
            game.apply(state, game.chance(state, rng))
            continue
        if seat == state.turn == 0:
            last = state.copy()
        budget = Budget(rng=rng, notes=notes.setdefault(seat, {}))
        move = bots[seat].choose(View(game, state, seat), budget)
        game.apply(state, game.as_action(move, state))
    return last


def shown(game, state):
    return News(presenter_of(as_match(Table(game, 0, state)))).alerts


def came_true(stake, after):
    if stake.event == "capture":
        return after.owners[stake.land] != 0
    has_called = stake.event == "call" and after.declarer == stake.rival
    return has_called or stake.rival in after.winners


def count_game(name, players, rival, seed):
    game, rng, counts = table(name, players, preset="campaign"), Random(seed), Counter()
    others = [HardWithoutSearch() if rival == "Hard" else make_bot("normal", name)] * (players - 1)
    bots, state = [make_bot("normal", name), *others], Table(game, seed).state.copy()
    play_round(game, state, bots, rng)
    was_called = {}  # by rival, whether its call had a warning
    while not state.over and state.turn == 0 and state.round < ROUND_CAP:
        while state.actor == CHANCE:
            game.apply(state, game.chance(state, rng))
        opening = shown(game, state)
        counts["turns"] += 1
        if urgent := [alert.stake for alert in opening if alert.tone == "urgent"]:
            play_round(game, ignored := state.copy(), [PassingBot(), *others], rng)
            counts.update(urgent_turns=1, urgent=len(urgent))
            counts["true"] += sum(came_true(stake, ignored) for stake in urgent)
        last = play_round(game, state, bots, rng)
        stakes = [alert.stake for alert in (*opening, *shown(game, last)) if alert.stake]
        for land in getattr(state, "capitals", ()):
            if last.owners[land] == 0 != state.owners[land]:
                counts.update(lost=1, lost_warned=any(each.land == land for each in stakes))
        if (caller := getattr(state, "declarer", -1)) > 0:
            was_called.setdefault(caller, any(each.rival == caller for each in stakes))
        if state.over and 0 not in state.winners:
            warned = any(came_true(each, state) for each in stakes)
            counts.update(wins=1, wins_warned=was_called.get(state.winners[0], warned))
    return counts


def share(counts, part, whole):
    return f"{counts[part] / counts[whole]:.0%} of {counts[whole]}" if counts[whole] else "none"


if __name__ == "__main__":
    seeds = range(FIRST_SEED, FIRST_SEED + (int(sys.argv[1]) if sys.argv[1:] else 100))
    with ProcessPoolExecutor() as pool:
        for row in product(GAMES, (2, 4), ("Normal", "Hard")):
            total = sum(pool.map(partial(count_game, *row), seeds), Counter())
            print(
                "{}, {} seats, against {}:".format(*row),
                f"urgent in {share(total, 'urgent_turns', 'turns')} turns;",
                f"true when ignored {share(total, 'true', 'urgent')};",
                f"warned of {share(total, 'lost_warned', 'lost')} lost capitals,",
                f"and {share(total, 'wins_warned', 'wins')} rivals' wins",
                flush=True,
            )
