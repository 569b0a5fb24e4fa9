"""A linear forecast of the points that a position will bring, fitted to self-play.

Points come every few turns and a game's result only once, so this is what learns the fine
differences between positions; the network adds the race to declare.
"""

import json
from collections.abc import Sequence
from functools import cache
from math import exp, log, sqrt
from operator import mul
from pathlib import Path
from random import Random

from whomp.ai.propaganda.gathering import FAR, STRIDES, chance_of_rolling, turns_table
from whomp.ai.propaganda.judge import Judge
from whomp.ai.propaganda.turns import best_lines
from whomp.core.board.files import built_in_board
from whomp.core.propaganda.rules import Propaganda
from whomp.core.propaganda.state import VALUES, Position

FORECAST_FILE = Path(__file__).with_name("forecast.json")
Weights = Sequence[Sequence[float]]  # for the seat about to roll, and for the others
_TRAINING_RULES = {"target": "9999", "round-limit": "26"}  # no race, only points
_EXPLORING = 0.15
_PUSHING = chance_of_rolling(7)


@cache
def load_forecast() -> Weights:
    weights: Weights = json.loads(FORECAST_FILE.read_text())
    return weights


def forecast(judge: Judge, state: Position, weights: Weights) -> list[float]:
    """Each seat's score plus what it stands to gain. Only the differences mean anything."""
    return [
        score + sum(map(mul, weights[seat != state.turn], terms(judge, state, seat)))
        for seat, score in enumerate(state.scores)
    ]


def terms(judge: Judge, state: Position, seat: int) -> list[float]:
    game, tokens = judge.game, state.tokens
    board, prospects = game.board, judge.prospects(state, seat)
    worth, goal, turns, cost = prospects[0]
    own = tokens[seat * 4 : seat * 4 + 4]
    a, b, c, d = away = [min(board.distances[land][goal], FAR) for land in own]
    rivals = [token for token in range(len(tokens)) if token >> 2 != seat]
    contest = min(
        [
            rival_turns
            for rival in range(game.players)
            if rival != seat
            for _, land, rival_turns, _ in judge.prospects(state, rival)[:2]
            if land == goal
        ],
        default=99.0,
    )
    to_eight = [board.distances[tokens[token]][own[0]] for token in rivals]
    pushable = [far for token, far in zip(rivals, to_eight, strict=True) if token & 3 in (1, 2)]
    apart = [min(board.distances[land][own[0]], 4) for land in own[1:]]
    claiming, points = chance_of_rolling(cost), min(board.points[goal], 12)
    spare = log(sum([exp(max(other[0] - worth, -20) / 2) for other in prospects]))
    quickest = min([other[2] for other in prospects])
    saving, finishing = _short_cuts(judge, state, seat, goal, away, rivals)
    return [
        1.0, max(worth, -20.0), spare, points, min(turns, 12.0), sqrt(turns), min(quickest, 8.0),
        claiming, claiming * points, a, b, c, d, a > 0, b > 0, c > 0, d > 0,
        a > 1, b > 1, c > 1, d > 1, *apart, apart[0] > 0, apart[1] > 0, apart[2] > 0,
        own[2] == own[3], own[1] == own[2] or own[1] == own[3],
        len(board.neighbours[goal]), len(board.neighbours[own[0]]), 1 / contest, contest < turns,
        game.resistance(state, seat * 4, goal) / 8, saving, finishing, saving * (a == 0),
        pushable.count(1), pushable.count(2), pushable.count(3), 1 / min(to_eight[::4]),
        _in_the_way(judge, state, seat, goal),
    ]  # fmt: skip


def _short_cuts(
    judge: Judge, state: Position, seat: int, goal: int, away: list[int], rivals: list[int]
) -> tuple[float, float]:
    """By pushing a rival onto a straggler: the turns saved, and the chance of claiming at once."""
    game, tokens, turns = judge.game, state.tokens, turns_table()
    index, cost = sum(map(mul, away, STRIDES)), sum(map(mul, away, VALUES))
    saving = finishing = 0.0
    for slot in (2, 3):
        nearer, land = away[slot] - away[0], tokens[seat * 4 + slot]
        if nearer <= 0:
            continue
        for token in rivals:
            value = VALUES[token & 3]
            price = game.board.distances[tokens[token]][land] * value
            if price <= 6 and game.resistance(state, token, land) < value:
                saved = turns[index] - turns[index - nearer * STRIDES[slot]]
                saving = max(saving, min(saved, 2) * (chance_of_rolling(price) - _PUSHING))
                needed = max(price, cost - nearer * VALUES[slot])
                finishing = max(finishing, chance_of_rolling(needed) - _PUSHING)
    return saving, finishing


def _in_the_way(judge: Judge, state: Position, seat: int, goal: int) -> float:
    """How many of a seat's tokens have every step toward the goal barred."""
    game, barred = judge.game, 0
    distances = game.board.distances
    for token in range(seat * 4, seat * 4 + 4):
        here = state.tokens[token]
        far = distances[here][goal]
        ways = [land for land in game.board.neighbours[here] if distances[land][goal] < far]
        value = VALUES[token & 3]
        barred += bool(ways) and all(game.resistance(state, token, at) >= value for at in ways)
    return barred


def practise(weights: Weights | None, seed: int) -> tuple[list[list[float]], list[float]]:
    """A game for two, played by `weights` or else by the judge.

    Returns, for each turn, seat 0's terms less seat 1's, and seat 0's lead in points.
    """
    game, rng = Propaganda(built_in_board(), 2, _TRAINING_RULES), Random(seed)
    judge, state, rows, leads = Judge(game), game.start(), [], []
    while not state.over:
        if state.round:
            sign, mover = 1 - 2 * state.turn, state.turn
            rolling, waiting = terms(judge, state, mover), terms(judge, state, 1 - mover)
            rows.append([sign * term for term in rolling] + [-sign * term for term in waiting])
            leads.append(float(state.scores[0] - state.scores[1]))
        if state.actor < 0:
            game.apply(state, game.chance(state, rng))
        seat, options = state.turn, [line[2] for line in best_lines(judge, state, 2)[:12]]
        if weights and all(option.phase == "roll" for option in options):
            totals = [forecast(judge, option, weights) for option in options]
            order = sorted(range(len(options)), key=lambda n: totals[n][1 - seat] - totals[n][seat])
            options = [options[n] for n in order]
        state = rng.choice(options[: 5 if rng.random() < _EXPLORING else 1])
    return rows, leads
