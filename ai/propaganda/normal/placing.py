"""Where to put each token in set-up."""

from heapq import nlargest
from random import Random

from whomp.ai.propaganda.gathering import FAR, POINTS_PER_TURN, STRIDES, turns_table
from whomp.ai.propaganda.normal.evaluator import Evaluator
from whomp.core.propaganda.state import UNPLACED, Position, slot_of

# By slot, the most points that chance adds to a spot, so that games open differently.
_NOISE = 0.01, 0.05, 0.1, 1.0


def best_place(evaluator: Evaluator, state: Position, rng: Random, crowding: float) -> int:
    """Return where to place the next token, assuming that those still in hand get good spots.

    `crowding` is the points that it is worth to start beside a sole rival. Among more, two who
    hinder each other only help the rest.
    """
    game, seat = evaluator.game, state.turn
    board, outlook, turns = game.board, evaluator.outlook(state), turns_table()
    slot, own = slot_of(game.next_to_place(state)), state.tokens_of(seat)
    taken = set(state.tokens)
    rivals = taken - {UNPLACED, *own}
    if own[3] == UNPLACED:
        free = (land for land in range(board.size) if land not in taken)
        goals = nlargest(12, free, key=board.points.__getitem__)
    else:
        goals = list(outlook.near(own[3]))
    ranked: dict[int, float] = {}
    for goal in goals:
        nearest = board.distances_to.nearest(goal, 6, lambda land: land not in taken)
        spots = [(min(steps, FAR), land) for land, steps in nearest.items()]
        beside = game.players == 2 and any(board.distances[goal][land] <= 1 for land in rivals)
        worth = outlook.worth(goal) - 2 * (goal in rivals) + crowding * beside
        for distance, land in spots:
            later = [away for away, other in spots[:5] if other != land][:slot]
            placed = [min(board.distances[at][goal], FAR) for at in own[slot + 1 :]]
            index = sum(d * s for d, s in zip((*later, distance, *placed), STRIDES, strict=True))
            ranked[land] = max(worth - POINTS_PER_TURN * turns[index], ranked.get(land, -1e9))
    noise = _NOISE[slot] / (game.players - 1) ** 2  # a fuller table plays to fewer points
    return max(ranked, key=lambda land: ranked[land] + noise * rng.random())
