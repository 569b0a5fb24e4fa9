"""What the fitted evaluation sees of a position in Propaganda."""

from whomp.ai.planner import Features
from whomp.ai.propaganda.gathering import chance_of_rolling
from whomp.ai.propaganda.judge import Judge
from whomp.core.propaganda.options import FREE_CALL_ROUND
from whomp.core.propaganda.state import NO_CALL, VALUES, Position


def features(judge: Judge, state: Position) -> Features:
    game, scores, tokens = judge.game, state.scores, state.tokens
    board, options, players = game.board, game.options, game.players
    prospects = [judge.prospects(state, seat) for seat in range(players)]
    totals = [score + own[0][0] for score, own in zip(scores, prospects, strict=True)]
    last_round = min(FREE_CALL_ROUND, options.round_limit or FREE_CALL_ROUND)
    # Roughly how many more points the leader can expect to make before the game ends.
    horizon = max(0.0, min(options.target - max(scores), 2.2 * (last_round - state.round)))
    urgency = (8 / (8 + horizon)) ** 0.5
    called = state.declarer != NO_CALL
    last_turns = game.still_to_play(state) if called else ()
    mover = state.order.index(state.turn)
    rows = []
    for seat, score in enumerate(scores):
        worth, goal, turns, cost = prospects[seat][0]
        second = prospects[seat][1][0] if len(prospects[seat]) > 1 else worth - 10
        own = tokens[seat * 4 : seat * 4 + 4]
        away = [min(board.distances[land][goal], 5) for land in own]
        rivals = [rival for rival in range(players) if rival != seat]
        top = max([scores[rival] for rival in rivals])
        lead = totals[seat] - max([totals[rival] for rival in rivals])
        wait = (state.order.index(seat) - mover) % players
        needed = max(options.target, top + 1) - score
        winning = [t for _, land, t, _ in prospects[seat] if board.points[land] >= needed]
        contest = min(
            [t for rival in rivals for _, land, t, _ in prospects[rival][:2] if land == goal],
            default=99.0,
        )
        claiming = chance_of_rolling(cost)
        passing = judge.chance_to_reach(state, seat, top + 1)
        rows.append(
            [
                1.0,
                max(-4.0, min(4.0, lead * urgency / 6)),
                max(-3.0, min(3.0, (score - top) / 10)),
                float(score > top),
                float(score == top),
                max(-1.0, min(3.0, (options.target - score) / 20)),
                float(0 < options.target - score <= board.points[goal]),
                float(score >= options.target),
                urgency,
                2 / players,
                float(wait == 0),
                wait / players,
                max(worth, -20.0) / 5,
                min(worth - second, 10.0) / 5,
                min(turns, 10.0) / 3,
                min(board.points[goal], 15) / 5 - 1.5,
                claiming,
                claiming * (wait == 0),
                passing,
                judge.chance_to_reach(state, seat, score + needed),
                1 / min(winning, default=20.0),
                float(away[0] == 0),
                away[0] / 2,
                away[1] / 2,
                away[2] / 2,
                away[3] / 2,
                (own.count(own[0]) - 1) / 3,
                1 / contest,
                float(contest + (wait > 0) - 0.5 < turns),
                game.resistance(state, seat * 4, goal) / 8,
                *_whomping(judge, state, seat, goal),
                float(called),
                float(seat == state.declarer),
                float(seat in last_turns),
                passing * (seat in last_turns),
            ]
        )
    return rows


def _whomping(judge: Judge, state: Position, seat: int, goal: int) -> tuple[float, float, float]:
    """How much walking a push could save by sending a straggler to the 8, and rivals' nearness."""
    game, tokens = judge.game, state.tokens
    distances, eight = game.board.distances, tokens[seat * 4]
    best, crowd = 0.0, 0.0
    for token, origin in enumerate(tokens):
        if token >> 2 == seat:
            continue
        away = distances[origin]
        crowd += away[goal] <= 1
        if token & 3 not in (1, 2):
            continue
        value = VALUES[token & 3]
        for slot in (2, 3):
            land = tokens[seat * 4 + slot]
            reach = away[land] * value
            if reach <= 6 and game.resistance(state, token, land) < value:
                saved = VALUES[slot] * (distances[land][goal] - distances[eight][goal])
                best = max(best, saved * (chance_of_rolling(reach) - chance_of_rolling(7)))
    nearest = min([distances[land][eight] for land in tokens[::4] if land != eight])
    return min(best, 4.0) / 2, crowd / 4, 1 / nearest
