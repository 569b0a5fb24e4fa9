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

from whomp.ai.planner import Features
from whomp.ai.propaganda.gathering import chance_of_rolling
from whomp.ai.propaganda.judge import Judge
from whomp.core.propaganda.options import HIGHEST_PUSH_ROLL
from whomp.core.propaganda.state import VALUES, Position, eight_of, owner_of, value_of

FORECAST_FILE = Path(__file__).with_name("forecast.json")
Weights = Sequence[Sequence[float]]  # for the seat about to roll, and for the others
_NO_PUSH = chance_of_rolling(HIGHEST_PUSH_ROLL + 1)


@cache
def load_forecast() -> Weights:
    weights: Weights = json.loads(FORECAST_FILE.read_text())
    return weights


def forecast(state: Position, rows: Features, weights: Weights) -> list[float]:
    """Each seat's score plus what it stands to gain. Only the differences mean anything."""
    return [
        score + sum(map(mul, weights[0 if seat == state.turn else 1], rows[seat].values()))
        for seat, score in enumerate(state.scores)
    ]


def terms(judge: Judge, state: Position) -> Features:
    """A row for each seat. They are few and alike in size: a search exploits any that cancel."""
    game = judge.game
    prospects = [judge.prospects(state, seat) for seat in range(game.players)]
    rows = []
    for seat, own_prospects in enumerate(prospects):
        worth, goal, turns, cost = own_prospects[0]
        gap = min(worth - own_prospects[1][0], 10.0) / 5 if len(own_prospects) > 1 else 2.0
        own = state.tokens_of(seat)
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
        rivals_turn = contest if seat == state.turn else contest + 1
        row = {
            "constant": 1.0,
            "worth of the goal": max(worth, -20.0) / 5,
            "gap to the second goal": gap,
            "root of that gap": sqrt(gap),
            "turns to gather": slowness,
            "square of those turns": slowness**2,
            "points of the goal": points,
            "chance to claim": claiming,
            "points expected": claiming * points,
            "steps of the 8": a / 2, "steps of the 4": b / 2,
            "steps of the 3": c / 2, "steps of the 2": d / 2,
            "8 away": a > 0, "4 away": b > 0, "3 away": c > 0, "2 away": d > 0,
            "8 far": a > 1, "4 far": b > 1, "3 far": c > 1, "2 far": d > 1,
            "tokens with the 8": (own.count(own[0]) - 1) / 3,
            "nearness of a rival's claim": 1 / contest,
            "a rival claims first": rivals_turn - 0.5 < turns,
            "rivals on the goal": game.resistance(state, eight_of(seat), goal) / 8,
            "saved by a push": saving,
            "saved with the 8 home": saving if a == 0 else 0.0,
            "rivals near the goal": crowd,
            "nearness of a rival's 8": nearness,
        }  # fmt: skip
        rows.append(row)
    return rows


def _rivals_about(judge: Judge, state: Position, seat: int, goal: int) -> tuple[float, ...]:
    """The walking that a push could save by whomping a straggler, and how near rivals are."""
    game, tokens = judge.game, state.tokens
    distances, own = game.board.distances, state.tokens_of(seat)
    eight = own[0]
    best, crowd = 0.0, 0
    for token, origin in enumerate(tokens):
        if owner_of(token) == seat:
            continue
        away, value = distances[origin], value_of(token)
        if away[goal] <= 1:
            crowd += 1
        for slot in (2, 3) if value in (3, 4) else ():
            land = own[slot]
            price = away[land] * value
            if price <= HIGHEST_PUSH_ROLL and game.resistance(state, token, land) < value:
                saved = VALUES[slot] * (distances[land][goal] - distances[eight][goal])
                best = max(best, saved * (chance_of_rolling(price) - _NO_PUSH))
    nearest = min([distances[land][eight] for land in state.eights() if land != eight])
    return min(best, 4.0) / 2, crowd / 4, 1 / nearest
