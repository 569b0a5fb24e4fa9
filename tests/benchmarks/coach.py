"""Whether reviews name real mistakes: `[GAMES] [GAME]`, at two and four seats of the campaign.

A cost is measured by playing both lines to the game's end, on fresh dice.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import product
from random import Random
from time import process_time

from tests.benchmarks.alerts import share
from tests.benchmarks.dailies import CountedHard
from tests.support.reviews import reviewed
from whomp.ai import Budget, make_bot
from whomp.ai.coach.lines import line_of
from whomp.ai.coach.playouts import gap_between, play_on
from whomp.ai.roster import HardWithoutSearch, planner_of
from whomp.core import Table, new_game
from whomp.core.practice.turns import is_same_turn, positions_along, turns_of, up_to_chance
from whomp.core.registry import GAMES

FIRST_SEED, ROUND_CAP = 7000, 40
BLUNDER, PLAYOUTS, PLAYOUTS_OF_BLUNDERS = 0.15, 400, 200
SCREENING, CHECKING = 20_000, 30_000  # the first seeds of the play-outs
game_of = cache(partial(new_game, preset="campaign"))


def play(table, first_bot, rng, until=lambda state: False):
    """Play on, with Normal bots in the other seats."""
    normal, notes, turn = make_bot("normal", table.game.name), {}, None
    while not (state := table.state).over and state.round < ROUND_CAP and not until(state):
        if turn != (turn := (state.round, state.turn)):
            notes = {}
        budget = Budget(rng=rng, notes=notes.setdefault(state.actor, {}))
        bot = normal if state.actor else first_bot
        table.play(state.actor, bot.choose(table.view(state.actor), budget))


def gain(game, start, played, other, count, first_seed, rounds=ROUND_CAP):
    planner, seeds = planner_of(game), range(first_seed, first_seed + count)
    lines = ([play_on(planner, start, line, s, rounds) for s in seeds] for line in (played, other))
    return gap_between(*lines).mean


def plant_blunder(table, rng):
    """Play on until a turn of Random or Easy would cost enough, and play it. Return its round."""
    game, first = table.game, rng.randint(2, 6)
    normal = make_bot("normal", game.name)
    for round_ in range(first, ROUND_CAP):
        play(table, normal, rng, lambda s, r=round_: s.round >= r and s.turn == s.actor == 0)
        if table.state.over:
            return None
        start = table.state.copy()
        poor = line_of(make_bot(rng.choice(("random", "easy", "hare")), game.name), game, start)
        good = line_of(HardWithoutSearch(), game, start)
        if (
            gain(game, start, poor, good, 16, SCREENING, rounds=1) >= BLUNDER / 2
            and gain(game, start, poor, good, PLAYOUTS_OF_BLUNDERS, SCREENING) >= BLUNDER
        ):
            table.play(0, *poor)
            play(table, HardWithoutSearch(), rng, partial(is_over, start))
            return start.round
    return None


def is_over(start, state):
    return not is_same_turn(state, start)


def is_well_formed(game, start, fork):
    *_, end = positions_along(game, start, fork.other)
    legal = all(
        game.objection(state, game.parse(move, state)) is None
        for move, state in zip(fork.other, positions_along(game, start, fork.other), strict=False)
    )
    return legal and fork.other[0] != fork.played[0] and is_over(start, end)


def with_blunder(name, players, seed):
    game, rng, counts = game_of(name, players), Random(seed), Counter()
    table = Table(game, seed)
    planted = plant_blunder(table, rng)
    play(table, make_bot("normal", name), rng)
    started = process_time()
    mistakes = reviewed(table).mistakes
    counts.update(games=1, milliseconds=round(1000 * (process_time() - started)))
    if planted:
        counts.update(planted=1, found=any(fork.round == planted for fork in mistakes))
    for fork in mistakes:
        start = table.position(fork.step)[1]
        counts.update(named=1, malformed=not is_well_formed(game, start, fork))
        if fork.round != planted and not counts["checked"]:
            lines = (up_to_chance(game, start, line) for line in (fork.played, fork.other))
            counts.update(checked=1, better=gain(game, start, *lines, PLAYOUTS, CHECKING) > 0)
    return counts


def of_hard(name, players, seed):
    play(table := Table(game_of(name, players), seed), CountedHard(), Random(seed))
    turns = sum(turn.start.turn == 0 < turn.start.round for turn in turns_of(table))
    return Counter(hard_turns=turns, hard_mistakes=len(reviewed(table).mistakes))


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 40
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    with ProcessPoolExecutor() as pool:
        for row in product(sys.argv[2:] or GAMES, (2, 4)):
            total = sum(pool.map(partial(with_blunder, *row), seeds), Counter())
            total += sum(pool.map(partial(of_hard, *row), seeds[: count // 2]), Counter())
            print(
                "{}, {} seats:".format(*row),
                f"named {share(total, 'found', 'planted')} planted blunders;",
                f"better in {share(total, 'better', 'checked')} other mistakes;",
                f"{total['malformed']} of {total['named']} lines illegal or not apart;",
                f"{total['hard_mistakes']} mistakes in {total['hard_turns']} of Hard's turns;",
                f"{total['milliseconds'] / total['games'] / 1000:.1f} core-seconds a review",
                flush=True,
            )
