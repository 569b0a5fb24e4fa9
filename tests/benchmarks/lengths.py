"""Measures the usual lengths that the new-game screen shows, and rewrites their file."""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

from tests.benchmarks.modes import FIRST_SEED, Table, game_for, play
from whomp.ai.standings import percentile
from whomp.core import builtin_map, builtin_maps
from whomp.core.options import PRESETS
from whomp.core.registry import GAMES, most_players
from whomp.tui.client.games.map_notes import LENGTHS_FILE

GAMES_A_TABLE = 20


def measure(table, pool):
    outcomes = pool.map(partial(play, table), range(FIRST_SEED, FIRST_SEED + GAMES_A_TABLE))
    rounds = [outcome.rounds for outcome in outcomes]
    return percentile(rounds, 25), percentile(rounds, 75)


if __name__ == "__main__":
    lengths, by_rules = {}, {}
    with ProcessPoolExecutor() as pool:
        for game, name, preset in product(GAMES, builtin_maps(), PRESETS):
            row = lengths.setdefault(game, {}).setdefault(name, {}).setdefault(preset, {})
            for players in range(2, most_players(game, builtin_map(name)) + 1):
                table = Table(game, preset, name, players)
                key = game, name, players, str(game_for(table).rules)  # presets often agree
                row[players] = by_rules[key] = by_rules.get(key) or measure(table, pool)
    text = json.dumps(lengths, separators=(",", ":"))
    LENGTHS_FILE.write_text(text.replace("}},", "}},\n") + "\n")
