"""How long a player waits for a review, with the start of the bots' processes."""

from functools import partial
from itertools import count, islice, product
from time import perf_counter

from tests.benchmarks.common import fresh_home
from tests.support.games import advance, as_match, store_match
from whomp.ai.roster import compile_hard_bot
from whomp.core import Table, new_game
from whomp.core.practice.review import Review
from whomp.core.registry import GAMES
from whomp.tui.cli import launch
from whomp.tui.protocol.requests import OpenReplay
from whomp.tui.protocol.solo import GetReview

FIRST_SEED, ROUNDS, GAMES_A_TABLE = 8000, range(14, 17), 3


def finished_games(name, players):
    game = new_game(name, players, preset="campaign")
    tables = (advance(Table(game, seed), rounds=ROUNDS[-1]) for seed in count(FIRST_SEED))
    return (table for table in tables if table.state.over and table.state.round in ROUNDS)


async def waits(path, link):
    """Return the seconds until the chart, and until the end."""
    await link.call(OpenReplay(str(path)))
    started, review, charted = perf_counter(), Review(0), None
    while not review.is_done:
        review = await link.call(GetReview(0, review.progress))
        if review.chances and charted is None:
            charted = perf_counter() - started
    return charted, perf_counter() - started


if __name__ == "__main__":
    for name, players in product(GAMES, (2, 4)):
        compile_hard_bot(name)
        times = []
        for table in islice(finished_games(name, players), GAMES_A_TABLE):
            with fresh_home() as home:
                times.append(launch.consult(partial(waits, store_match(home, as_match(table)))))
        chart, whole = map(max, zip(*times, strict=True))
        print(f"{name}, {players} seats: at worst {chart:.1f} s to the chart, {whole:.1f} s in all")
