"""How much of a campaign its deal decides, and how varied the deals are. See `--help`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import mean, variance

from tests.benchmarks.common import milliseconds
from whomp.ai import make_bot
from whomp.ai.capitals.sitter import GrabAndSit
from whomp.ai.training.league import play_until
from whomp.core import Table, builtin_maps, new_game, read_map
from whomp.core.deals import are_adjacent
from whomp.core.options import split_rules
from whomp.core.practice.review import shares

FIRST_SEED = 700_000  # neither tuning nor the screening of deals has used these dice
ROUND_CAP = 61


@cache
def game_for(name, map_, players, rules):
    board = map_ if map_ in builtin_maps() else read_map(Path(map_)).board
    return new_game(name, players, board=board, preset="campaign", rules=split_rules(rules))


def chances(table, bot, replays, seed):
    """Each place's share of the wins, when one deal is played with other dice."""
    game = game_for(*table)
    start, rng = Table(game, seed).state, Random(seed)
    bots = [make_bot(bot, game.name)] * game.players
    ends = [play_until(game, bots, ROUND_CAP, rng, ROUND_CAP, start)[-1] for _ in range(replays)]
    return [mean(shares(end, game.players)[seat] for end in ends) for seat in start.order]


def spread(by_deal, replays):
    """The standard deviation of a place's chance among the deals, less the dice's own noise."""
    places = list(zip(*by_deal, strict=True))
    noise = mean(share * (1 - share) for place in places for share in place) / (replays - 1)
    return max(0, mean(map(variance, places)) - noise) ** 0.5


def variety(game, count):
    def layout(state):
        if game.name == "propaganda":
            return tuple(state.tokens_of(seat)[3] for seat in state.order)
        places = {seat: place for place, seat in enumerate(state.order)}
        return frozenset(state.capitals), tuple(map(places.get, state.owners))

    def touch(state):
        capitals = state.capitals[: game.players] if game.name == "capitals" else ()
        return any(are_adjacent(game.board, *pair) for pair in combinations(capitals, 2))

    states, seeds = [], range(FIRST_SEED, FIRST_SEED + count)
    slowest = max(milliseconds(lambda s=s: states.append(Table(game, s).state)) for s in seeds)
    return (
        f"of {count} deals {len(set(map(layout, states)))} differ and "
        f"{sum(map(touch, states))} have touching capitals; the slowest took {slowest:.0f} ms"
    )


def sitter_wins(table, bot, seed):
    game = game_for(*table)
    bots = [GrabAndSit(), *[make_bot(bot, game.name)] * (game.players - 1)]
    start = Table(game, seed).state
    return 0 in play_until(game, bots, ROUND_CAP, Random(seed), ROUND_CAP, start)[-1].winners


def measure(table, asked, pool):
    seeds = range(FIRST_SEED, FIRST_SEED + asked.deals)
    if asked.measure == "variety":
        return variety(game_for(*table), asked.deals)
    if asked.measure == "sitter":
        wins = mean(pool.map(partial(sitter_wins, table, asked.bot), seeds))
        return f"grab and sit wins {wins:.1%} of {asked.deals}"
    by_deal = list(pool.map(partial(chances, table, asked.bot, asked.replays), seeds))
    return (
        f"spread {100 * spread(by_deal, asked.replays):.1f}; a favourite wins over half of "
        f"{asked.replays} in {mean(max(each) > 0.5 for each in by_deal):.0%} of {asked.deals} deals"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("measure", choices=("spread", "variety", "sitter"))
    parser.add_argument("game")
    parser.add_argument("--map", nargs="+", default=builtin_maps(), help="built-in, or files")
    parser.add_argument("--seats", type=int, nargs="+", default=[2])
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--replays", type=int, default=40)
    parser.add_argument("--bot", default="heuristic")
    parser.add_argument("--rule", action="append", default=[], help="such as deal=random")
    asked = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for players in asked.seats:
            for name in asked.map:
                table = asked.game, name, players, tuple(asked.rule)
                print(f"{name}, {players} seats: {measure(table, asked, pool)}", flush=True)
