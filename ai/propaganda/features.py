"""What the network sees of a position in Propaganda: the forecast, and the race to declare.

It is not shown the forecast's own terms: it fits them loosely, and a search exploits its errors.
"""

from whomp.ai.planner import Features
from whomp.ai.propaganda.forecast import forecast, load_forecast, terms
from whomp.ai.propaganda.gathering import POINTS_PER_TURN, chance_of_rolling
from whomp.ai.propaganda.judge import Judge
from whomp.core.propaganda.options import FREE_CALL_ROUND
from whomp.core.propaganda.state import NO_CALL, Position


def features(judge: Judge, state: Position) -> Features:
    game, scores = judge.game, state.scores
    points, options, players = game.board.points, game.options, game.players
    totals = forecast(state, terms(judge, state), load_forecast())
    last_round = min(FREE_CALL_ROUND, options.round_limit or FREE_CALL_ROUND)
    # Roughly how many more points the leader can expect to make before the game ends.
    horizon = max(
        0.0, min(options.target - max(scores), POINTS_PER_TURN * (last_round - state.round))
    )
    urgency = (8 / (8 + horizon)) ** 0.5
    # Far from the end the details of the race are only noise, so they fade out.
    race = max(0.0, min(1.0, (32 - horizon) / 16))
    called = state.declarer != NO_CALL
    last_turns = game.still_to_play(state) if called else ()
    mover, rows = state.order.index(state.turn), []
    for seat, score in enumerate(scores):
        prospects = judge.prospects(state, seat)
        _, goal, turns, cost = prospects[0]
        top = max([other for rival, other in enumerate(scores) if rival != seat])
        lead = totals[seat] - max([other for rival, other in enumerate(totals) if rival != seat])
        wait = (state.order.index(seat) - mover) % players
        short, needed = options.target - score, max(options.target, top + 1) - score
        winning = [t for _, land, t, _ in prospects if points[land] >= needed]
        passing = judge.chance_to_reach(state, seat, top + 1)
        details = {
            "points ahead": max(-3.0, min(3.0, (score - top) / 10)),
            "ahead": score > top,
            "level": score == top,
            "points short": max(-1.0, min(3.0, short / 15)),
            "next claim reaches the target": 0 < short <= points[goal],
            "at the target": short <= 0,
            "within 10": 0 < short <= 10,
            "within 10 after the next claim": 0 < short - points[goal] <= 10,
            "within 7 after the next claim": 0 < short - points[goal] <= 7,
            "turns to the next claim": min(turns, 10.0) / 3,
            "points of the next claim": min(points[goal], 15) / 5 - 1.5,
            "chance to claim": chance_of_rolling(cost),
            "chance to claim now": chance_of_rolling(cost) if wait == 0 else 0.0,
            "chance to get ahead": passing,
            "chance of a winning claim": judge.chance_to_reach(state, seat, score + needed),
            "nearness of a winning claim": 1 / min(winning, default=20.0),
        }
        above_average = totals[seat] - sum(totals) / players
        row = {
            "alive": 1.0,
            "forecast lead": max(-4.0, min(4.0, lead * urgency / 6)),
            "forecast above the average": max(-4.0, min(4.0, above_average * urgency / 4)),
            "urgency": urgency,
            "few players": 2 / players,
            "to move": wait == 0,
            "turns to wait": wait / players,
            "a call stands": called,
            "declarer": seat == state.declarer,
            "has a last turn": seat in last_turns,
            "chance to beat the call": passing if seat in last_turns else 0.0,
        }
        rows.append(row | {name: race * detail for name, detail in details.items()})
    return rows
