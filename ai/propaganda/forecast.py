"""A linear forecast of the points that a position will bring, fitted to self-play.

Points come every few turns and a game's result only once, so this is what learns the fine
differences between positions; the network adds the race to declare.
"""

import json
from collections.abc import Sequence
from functools import cache
from math import sqrt
from operator import mul
from pathlib import Path

from whomp.ai.propaganda.gathering import chance_of_rolling
from whomp.ai.propaganda.judge import Judge
from whomp.core.propaganda.state import VALUES, Position

FORECAST_FILE = Path(__file__).with_name("forecast.json")
Weights = Sequence[Sequence[float]]  # for the seat about to roll, and for the others
_NO_PUSH = chance_of_rolling(7)


@cache
def load_forecast() -> Weights:
    weights: Weights = json.loads(FORECAST_FILE.read_text())
    return weights


def forecast(state: Position, rows: list[list[float]], weights: Weights) -> list[float]:
    """Each seat's score plus what it stands to gain. Only the differences mean anything."""
    return [
        score + sum(map(mul, weights[seat != state.turn], rows[seat]))
        for seat, score in enumerate(state.scores)
    ]


def terms(judge: Judge, state: Position) -> list[list[float]]:
    """A row for each seat. They are few and alike in size: a search exploits any that cancel."""
    game, tokens = judge.game, state.tokens
    prospects = [judge.prospects(state, seat) for seat in range(game.players)]
    rows = []
    for seat, own_prospects in enumerate(prospects):
        worth, goal, turns, cost = own_prospects[0]
        gap = min(worth - own_prospects[1][0], 10.0) / 5 if len(own_prospects) > 1 else 2.0
        own = tokens[seat * 4 : seat * 4 + 4]
        a, b, c, d = [min(game.board.distances[land][goal], 5) for land in own]
        contest = min(
            [
                rival_turns
                for rival, theirs in enumerate(prospects)
                if rival != seat
                for _, land, rival_turns, _ in theirs[:2]
                if land == goal
            ],
            default=99.0,
        )
        points, slowness = min(game.board.points[goal], 15) / 5 - 1.5, min(turns, 10.0) / 3
        claiming = chance_of_rolling(cost)
        saving, crowd, nearness = _rivals_about(judge, state, seat, goal)
        row: list[float] = [
            1.0, max(worth, -20.0) / 5, gap, sqrt(gap), slowness, slowness**2, points,
            claiming, claiming * points, a / 2, b / 2, c / 2, d / 2,
            a > 0, b > 0, c > 0, d > 0, a > 1, b > 1, c > 1, d > 1, (own.count(own[0]) - 1) / 3,
            1 / contest, contest + (seat != state.turn) - 0.5 < turns,
            game.resistance(state, seat * 4, goal) / 8, saving, saving * (a == 0), crowd, nearness,
        ]  # fmt: skip
        rows.append(row)
    return rows


def _rivals_about(judge: Judge, state: Position, seat: int, goal: int) -> tuple[float, ...]:
    """The walking that a push could save by whomping a straggler, and how near rivals are."""
    game, tokens = judge.game, state.tokens
    distances, eight = game.board.distances, tokens[seat * 4]
    best, crowd = 0.0, 0
    for token, origin in enumerate(tokens):
        if token >> 2 == seat:
            continue
        away, value = distances[origin], VALUES[token & 3]
        crowd += away[goal] <= 1
        for slot in (2, 3) if value in (3, 4) else ():
            land = tokens[seat * 4 + slot]
            price = away[land] * value
            if price <= 6 and game.resistance(state, token, land) < value:
                saved = VALUES[slot] * (distances[land][goal] - distances[eight][goal])
                best = max(best, saved * (chance_of_rolling(price) - _NO_PUSH))
    nearest = min([distances[land][eight] for land in tokens[::4] if land != eight])
    return min(best, 4.0) / 2, crowd / 4, 1 / nearest
