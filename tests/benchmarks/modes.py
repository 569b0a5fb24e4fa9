"""How long, fair and varied each preset's games are. See `--help`."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from whomp.ai import Budget, make_bot
from whomp.ai.standings import percentile
from whomp.core import CHANCE, View, builtin_maps, new_game, read_map
from whomp.core.capitals.actions import Buy
from whomp.core.capitals.force import COSTS, cost
from whomp.core.propaganda.events import Stepped, Whomped

FIRST_SEED = 500_000  # neither tuning nor training has used these
ROUND_CAP = 60
SIMULATIONS = 24  # for the Hard bot: a count, so that a run repeats exactly


class Table(NamedTuple):
    game: str
    preset: str
    map: str
    players: int
    bot: str = "heuristic"
    rival: str = ""  # in every other seat: a level, or "infantry" for `bot` buying nothing else


class Outcome(NamedTuple):
    rounds: int  # more than `ROUND_CAP` if it did not end
    places: dict[int, float]  # the winners' places in the order, with their shares
    share: float  # of the win, that went to `bot` and not to `rival`
    early_loss: float  # the largest share of its land that a seat lost before its first turn
    whomps: int
    spent: Counter  # by `bot`, on each kind


@cache
def game_for(table):
    board = table.map if table.map in builtin_maps() else read_map(Path(table.map)).board
    return new_game(table.game, table.players, board=board, preset=table.preset)


def play(table, seed):
    game, rng, spent = game_for(table), Random(seed), Counter()
    rivals = set(range(seed % 2, table.players, 2)) if table.rival else set()
    own = make_bot(table.bot, game.name)
    other = own if table.rival in ("", "infantry") else make_bot(table.rival, game.name)
    state, turn, dealt, early_loss = game.start(), None, None, 0.0
    events = []
    while not state.over and state.round <= ROUND_CAP:
        seat = state.actor
        if turn != (state.round, state.turn):
            turn, notes = (state.round, state.turn), [{} for _ in range(table.players)]
            if game.name == "capitals" and state.round == 1:
                lands = game.standing(state)
                dealt = dealt or lands
                waiting = state.order[state.order.index(state.turn) :]
                early_loss = max(early_loss, *(1 - lands[s] / dealt[s] for s in waiting))
        if seat == CHANCE:
            game.apply(state, game.chance(state, rng))
            continue
        budget = Budget(rng=rng, simulations=SIMULATIONS, notes=notes[seat])
        view = View(game, game.redact(state, seat), seat)
        move = (other if seat in rivals else own).choose(view, budget)
        if isinstance(move, Buy) and seat not in rivals:
            spent.update({kind: move.force[kind] * COSTS[kind] for kind in range(3)})
        elif isinstance(move, Buy) and table.rival == "infantry":
            move = Buy(move.land, (cost(move.force), 0, 0))
        game.check(state, move)
        game.apply(state, move, events)
    shares = {seat: 1 / len(state.winners) for seat in state.winners}
    places = {state.order.index(seat): share for seat, share in shares.items()}
    own_share = sum(share for seat, share in shares.items() if seat not in rivals)
    whomps = sum(isinstance(a, Stepped) and isinstance(b, Whomped) for a, b in pairwise(events))
    return Outcome(state.round, places, own_share, early_loss, whomps, spent)


def report(table, outcomes):
    def share(count):
        return f"{count / len(outcomes):.1%}"

    rounds = [outcome.rounds for outcome in outcomes]
    parts = [f"{table.players} seats, {len(outcomes)} games"]
    if table.rival:
        parts.append(f"beats {table.rival} {share(sum(o.share for o in outcomes))}")
    else:
        quartiles = (str(percentile(rounds, rank)) for rank in (25, 50, 75))
        wins = (sum(o.places.get(place, 0) for o in outcomes) for place in range(table.players))
        parts += [
            f"quartiles {'/'.join(quartiles)}",
            f"over by round 3 {share(sum(last <= 3 for last in rounds))}",
            f"unfinished {share(sum(last > ROUND_CAP for last in rounds))}",
            f"by place {' '.join(map(share, wins))}",
        ]
    if table.game == "propaganda":
        parts.append(f"median whomps {percentile([o.whomps for o in outcomes], 50)}")
    if spent := sum((outcome.spent for outcome in outcomes), Counter()):
        parts.append("spent " + "/".join(f"{spent[k] / spent.total():.1%}" for k in range(3)))
        parts.append(f"a quarter lost early {share(sum(o.early_loss >= 0.25 for o in outcomes))}")
    print("; ".join(parts), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("game")
    parser.add_argument("--preset", default="campaign")
    parser.add_argument("--map", default="world", help="a built-in map, or a file")
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 4, 5, 6])
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--bot", default="heuristic")
    parser.add_argument("--rival", default="", help="a level, or infantry; in half of the seats")
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + asked.games)
    with ProcessPoolExecutor(asked.jobs) as pool:
        for players in asked.seats:
            table = Table(asked.game, asked.preset, asked.map, players, asked.bot, asked.rival)
            report(table, list(pool.map(partial(play, table), seeds, chunksize=2)))
