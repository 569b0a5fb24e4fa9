"""The speed of the rules, the odds, the Normal bot and jumps in a replay."""

from random import Random
from time import perf_counter

from tests.benchmarks.common import long_match, milliseconds, typical
from tests.support.games import advance
from whomp.core import CHANCE, Table, new_game
from whomp.core.capitals import odds
from whomp.core.registry import GAMES


def random_play(name, players, actions=200_000):
    game, rng = new_game(name, players), Random(1)
    state, started = game.start(), perf_counter()
    for _ in range(actions):
        if state.over or state.round > 100:
            state = game.start()
        choose = game.chance if state.actor == CHANCE else game.random_move
        game.apply(state, choose(state, rng))
    print(f"{name}, {players} seats: {actions / (perf_counter() - started):,.0f} actions/s")


def uncached_odds(force):
    for cached in vars(odds).values():
        getattr(cached, "cache_clear", lambda: None)()
    odds.battle_odds(force, force)


def normal_games(players, games=400):
    """One game a seed: rotating identical bots, as the arena does, would only repeat it."""
    game, started = new_game("capitals", players), perf_counter()
    ended = sum(advance(Table(game, seed), rounds=100).state.over for seed in range(games))
    print(
        f"capitals, {players} Normal bots: {ended / games:.1%} end by round 100, "
        f"{(perf_counter() - started) / games:.2f} s a game"
    )


def main():
    for name in GAMES:
        for players in (2, 4, 6):
            random_play(name, players)
    for force in ((18, 6, 6), (60, 20, 20), (90, 30, 30), (3000, 1000, 1000)):
        print(f"odds, {sum(force)} a side: {typical(lambda f=force: uncached_odds(f)):.1f} ms")
    for players in range(2, 7):
        normal_games(players)
    for name in GAMES:
        table, rng = long_match(name, 100).table, Random(1)
        steps = rng.sample(range(len(table.history.steps)), 500)
        slowest = max(milliseconds(lambda t=table, s=step: t.position(s)) for step in steps)
        print(f"{name}, 100 rounds: slowest of 500 positions rebuilt in {slowest:.1f} ms")


if __name__ == "__main__":
    main()
