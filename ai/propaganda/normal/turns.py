"""Searching one turn of Propaganda for the best way to go."""

from collections.abc import Callable
from functools import partial
from heapq import nlargest
from operator import itemgetter

from whomp.ai.propaganda.gathering import FAR, POINTS_PER_TURN, STRIDES, turns_table
from whomp.ai.propaganda.normal.evaluator import Evaluator
from whomp.ai.propaganda.normal.outlook import walls_for
from whomp.core.game import Action
from whomp.core.propaganda.actions import END, MoveToken
from whomp.core.propaganda.state import VALUES, Position, token_of

Moves = tuple[Action, ...]
ValuedTurn = tuple[float, Moves, Position]  # its value, the moves, the position after them
_Option = tuple[int, int, float, int]  # cost, part of the turns index, bonus, territory
_by_value = itemgetter(0)


def best_moves(evaluator: Evaluator, state: Position) -> Moves:
    """The best way to finish the turn."""
    if state.phase == "move":
        return max(_own_moves(evaluator, state, (), 8), key=_by_value)[1]
    lines = []
    for _, pushes, pushed in _pushes(evaluator, state, 3):
        if pushed.phase == "push":
            pushes, pushed = (*pushes, END), _after(evaluator, pushed, (END,))
        lines += _own_moves(evaluator, pushed, pushes, 3)
    return max(lines, key=_by_value)[1]


def _after(evaluator: Evaluator, state: Position, moves: Moves) -> Position:
    state = state.copy()
    for move in moves:
        evaluator.game.apply(state, move)
    return state


def _walk(token: int, way: tuple[int, ...]) -> Moves:
    return tuple([MoveToken(token, land) for land in way])


def _pushes(evaluator: Evaluator, state: Position, keep: int) -> list[ValuedTurn]:
    """Return the `keep` best lines of pushes, by a beam search that adds one token at a time."""
    game, seat = evaluator.game, state.turn
    beam = [(evaluator.value(state, seat), (), state)]
    found: dict[tuple[int, ...], ValuedTurn] = {tuple(state.tokens): beam[0]}
    lines: list[ValuedTurn] = list(beam)
    while lines:
        fresh = []
        for _, moves, start in lines:
            for token in game.movable(start) if start.phase == "push" else ():
                if moves and token in start.pushed:
                    continue
                for way in game.walks(start, token).values():
                    steps = _walk(token, way)
                    after = _after(evaluator, start, steps)
                    key = tuple(after.tokens)
                    if key not in found:
                        found[key] = evaluator.value(after, seat), moves + steps, after
                        fresh.append(found[key])
        lines = nlargest(keep - 1, [f for f in fresh if f[2].phase == "push"], key=_by_value)
    # Pushes of equal value are mostly the same push mirrored; variety is worth more.
    distinct = {round(line[0], 3): line for line in reversed(found.values())}
    return nlargest(keep, distinct.values(), key=_by_value)


def _own_moves(evaluator: Evaluator, state: Position, before: Moves, keep: int) -> list[ValuedTurn]:
    """Rank the splits of the budget by table look-ups, then play the best by the rules."""
    game, seat, budget = evaluator.game, state.turn, state.budget
    own, turns, outlook = state.tokens_of(seat), turns_table(), evaluator.outlook(state)
    walks = [game.walks(state, token_of(seat, slot)) for slot in range(4)]
    harm = _harm_done(evaluator, state, walks)
    prospects = evaluator.prospects(state, seat)
    goals = [
        land for rank, (_, land, _, cost) in enumerate(prospects) if rank < 4 or cost <= budget
    ]
    ranked: dict[tuple[int, ...], float] = {tuple(own): -1e9}
    stacks = evaluator.in_the_way(state, seat)
    walls = [walls_for(value, stacks) for value in VALUES]

    def steps_left(slot: int, goal: int, land: int) -> int:
        return outlook.steps(land, walls[slot], own[0])[goal]

    for goal in goals:
        worth = outlook.worth(goal, stacks)
        eights, fours, threes, twos = (
            _options(slot, own[slot], walks[slot], harm[slot], partial(steps_left, slot, goal))
            for slot in range(4)
        )
        for cost8, index8, bonus8, land8 in eights:
            for cost4, index4, bonus4, land4 in fours:
                for cost3, index3, bonus3, land3 in threes:
                    left = budget - cost8 - cost4 - cost3
                    if left < 0:
                        break
                    index, bonus = index8 + index4 + index3, worth + bonus8 + bonus4 + bonus3
                    for cost2, index2, bonus2, land2 in twos:
                        if cost2 > left:
                            break
                        value = bonus + bonus2 - POINTS_PER_TURN * turns[index + index2]
                        ends = land8, land4, land3, land2
                        if value > ranked.get(ends, -1e9):
                            ranked[ends] = value
    best = nlargest(keep, ranked, key=ranked.__getitem__)
    claims = [(goal,) * 4 for goal in goals if (goal,) * 4 in ranked]
    lines = []
    for places in dict.fromkeys(best + claims):
        moves: Moves = ()
        for slot, land in enumerate(places):
            moves += _walk(token_of(seat, slot), walks[slot].get(land, ()))
        moves += (END,)
        after = _after(evaluator, state, moves)
        lines.append((evaluator.value(after, seat), before + moves, after))
    return lines


def _harm_done(
    evaluator: Evaluator, state: Position, walks: list[dict[int, tuple[int, ...]]]
) -> list[dict[int, float]]:
    """Return, by slot and destination, how much a walk that whomps or blocks costs the rivals.

    A bounty counts too. It may be negative, since a whomp often helps them.
    """
    seat, distances = state.turn, evaluator.game.board.distances
    rivals = evaluator.game.rivals_of(seat)
    occupied = {land for rival in rivals for land in state.tokens_of(rival)}
    goals = [evaluator.prospects(state, rival)[0].land for rival in rivals]
    harm: list[dict[int, float]] = [{}, {}, {}, {}]
    base = evaluator.rivals_total(state, seat)
    for slot in range(4):
        token = token_of(seat, slot)
        for land, way in walks[slot].items():
            if not occupied.isdisjoint(way) or any(distances[land][goal] <= 1 for goal in goals):
                after = _after(evaluator, state, _walk(token, way))
                bounty = after.scores[seat] - state.scores[seat]
                harm[slot][land] = bounty + base - evaluator.rivals_total(after, seat)
    return harm


def _options(
    slot: int,
    origin: int,
    walks: dict[int, tuple[int, ...]],
    harm: dict[int, float],
    steps_left: Callable[[int], int],
) -> list[_Option]:
    """One token's sensible stops on the way to a goal, cheapest first."""
    value, stride, nearest = VALUES[slot], STRIDES[slot], steps_left(origin)
    options = [(0, min(nearest, FAR) * stride, 0.0, origin)]
    for land, way in walks.items():
        away, bonus = steps_left(land), harm.get(land, 0.0)
        if away < nearest and bonus >= 0:
            nearest = away
        elif away >= nearest and bonus <= 0.2:
            continue
        options.append((len(way) * value, min(away, FAR) * stride, bonus, land))
    return options
