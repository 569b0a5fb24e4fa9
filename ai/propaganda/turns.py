"""Searching one turn of Propaganda for its few best ways to go."""

from heapq import nlargest
from operator import itemgetter
from random import Random

from whomp.ai.propaganda.gathering import FAR, POINTS_PER_TURN, STRIDES, turns_table
from whomp.ai.propaganda.judge import Judge
from whomp.core.game import CHANCE, Action
from whomp.core.propaganda.actions import DECLARE, END, PASS, MoveToken, Place
from whomp.core.propaganda.state import UNPLACED, VALUES, Position, owner_of, slot_of, token_of

Moves = tuple[Action, ...]
Line = tuple[float, Moves, Position]  # the judge's value, the moves, the position after them
_Option = tuple[int, int, float, int]  # cost, part of the turns index, bonus, territory
_by_value = itemgetter(0)


def best_lines(judge: Judge, state: Position, width: int) -> list[Line]:
    """Ways to finish the turn, the best first. `width` of 1 keeps about eight; more keeps more."""
    if state.phase == "place":
        return _placings(judge, state, 3 * width)
    if state.phase == "declare":
        answers = (DECLARE, PASS) if judge.declares(state) else (PASS, DECLARE)
        return [(-rank, (a,), _after(judge, state, (a,))) for rank, a in enumerate(answers)]
    if state.phase == "move":
        lines = _own_moves(judge, state, (), 6 * width, width)
    else:
        lines = []
        for _, pushes, pushed in _pushes(judge, state, 2 + width):
            if pushed.phase == "push":
                pushes, pushed = (*pushes, END), _after(judge, pushed, (END,))
            lines += _own_moves(judge, pushed, pushes, 2 + width, width)
    return sorted(lines, key=_by_value, reverse=True)


def play_turn(judge: Judge, state: Position, rng: Random, explore: bool) -> None:
    """Finish the turn by the best line or, to `explore`, by one of the next best."""
    if state.actor == CHANCE:
        judge.game.apply(state, judge.game.chance(state, rng))
    while True:
        if explore and state.phase == "place":
            lines = best_lines(judge, state, 4)
        else:
            lines = best_lines(judge, state, 1)[: 4 if explore else 1]
        for move in rng.choice(lines)[1]:
            judge.game.apply(state, move)
        if state.phase != "declare":
            return


def _after(judge: Judge, state: Position, moves: Moves) -> Position:
    state = state.copy()
    for move in moves:
        judge.game.apply(state, move)
    return state


def _walk(token: int, way: tuple[int, ...]) -> Moves:
    return tuple([MoveToken(token, land) for land in way])


def _pushes(judge: Judge, state: Position, keep: int) -> list[Line]:
    """A beam search, one pushed token at a time."""
    game, seat = judge.game, state.turn
    beam = [(judge.value(state, seat), (), state)]
    found: dict[tuple[int, ...], Line] = {tuple(state.tokens): beam[0]}
    lines: list[Line] = list(beam)
    while lines:
        fresh = []
        for _, moves, start in lines:
            for token in game.movable(start) if start.phase == "push" else ():
                if moves and token in start.pushed:
                    continue
                for way in game.walks(start, token).values():
                    steps = _walk(token, way)
                    after = _after(judge, start, steps)
                    key = tuple(after.tokens)
                    if key not in found:
                        found[key] = judge.value(after, seat), moves + steps, after
                        fresh.append(found[key])
        lines = nlargest(keep - 1, [f for f in fresh if f[2].phase == "push"], key=_by_value)
    # Pushes of equal value are mostly the same push mirrored; variety is worth more.
    distinct = {round(line[0], 3): line for line in reversed(found.values())}
    return nlargest(keep, distinct.values(), key=_by_value)


def _own_moves(judge: Judge, state: Position, before: Moves, keep: int, ties: int) -> list[Line]:
    """Rank the splits of the budget by table look-ups, then play the best by the rules."""
    game, seat, budget = judge.game, state.turn, state.budget
    own, turns, outlook = state.tokens_of(seat), turns_table(), judge.outlook(state)
    walks = [game.walks(state, token_of(seat, slot)) for slot in range(4)]
    bonuses = _whomp_bonuses(judge, state, walks)
    prospects = judge.prospects(state, seat)
    goals = [
        land for rank, (_, land, _, cost) in enumerate(prospects) if rank < 4 or cost <= budget
    ]
    ranked: dict[tuple[int, ...], float] = {tuple(own): -1e9}
    for goal in goals:
        worth = outlook.worth(goal)
        eights, fours, threes, twos = (
            _options(judge, slot, own[slot], walks[slot], bonuses[slot], goal, ties)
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
        after = _after(judge, state, moves)
        lines.append((judge.value(after, seat), before + moves, after))
    return lines


def _whomp_bonuses(
    judge: Judge, state: Position, walks: list[dict[int, tuple[int, ...]]]
) -> list[dict[int, float]]:
    """For each token's walks that whomp: the harm done to rivals. Often it helps them."""
    seat = state.turn
    rivals = {land for token, land in enumerate(state.tokens) if owner_of(token) != seat}
    bonuses: list[dict[int, float]] = [{}, {}, {}, {}]
    base = judge.value(state, seat)
    for slot in range(3):
        token = token_of(seat, slot)
        for land, way in walks[slot].items():
            if not rivals.isdisjoint(way):
                after = _after(judge, state, _walk(token, way))
                after.tokens[token] = state.tokens[token]
                bonuses[slot][land] = judge.value(after, seat) - base
    return bonuses


def _options(
    judge: Judge,
    slot: int,
    origin: int,
    walks: dict[int, tuple[int, ...]],
    bonuses: dict[int, float],
    goal: int,
    ties: int,
) -> list[_Option]:
    """One token's sensible stops on the way to `goal`, cheapest first."""
    distances, value, stride = judge.game.board.distances, VALUES[slot], STRIDES[slot]
    nearest = distances[origin][goal]
    options = [(0, min(nearest, FAR) * stride, 0.0, origin)]
    tied = 1
    for land, way in walks.items():
        away, bonus = distances[land][goal], bonuses.get(land, 0.0)
        if away < nearest and bonus >= 0:
            nearest, tied = away, 1
        elif away == nearest and tied < ties:
            tied += 1
        elif away >= nearest and bonus <= 0.2:
            continue
        options.append((len(way) * value, min(away, FAR) * stride, bonus, land))
    return options


def _placings(judge: Judge, state: Position, keep: int) -> list[Line]:
    """Value each free spot as if the tokens still in hand will get good ones too."""
    game, seat = judge.game, state.turn
    board, outlook, turns = game.board, judge.outlook(state), turns_table()
    slot, own = slot_of(game.next_to_place(state)), state.tokens_of(seat)
    taken = set(state.tokens)
    if own[3] == UNPLACED:
        free = (land for land in range(board.size) if land not in taken)
        goals = nlargest(12, free, key=board.points.__getitem__)
    else:
        goals = list(outlook.near(own[3]))
    ranked: dict[int, float] = {}
    for goal in goals:
        nearest = board.distances_to.nearest(goal, 6, lambda land: land not in taken)
        spots = [(min(steps, FAR), land) for land, steps in nearest.items()]
        squatters = sum(land == goal for land in state.tokens) - own.count(goal)
        for distance, land in spots:
            later = [away for away, other in spots[:5] if other != land][:slot]
            placed = [min(board.distances[at][goal], FAR) for at in own[slot + 1 :]]
            index = sum(d * s for d, s in zip((*later, distance, *placed), STRIDES, strict=True))
            value = outlook.worth(goal) - POINTS_PER_TURN * turns[index] - 2 * squatters
            ranked[land] = max(value, ranked.get(land, -1e9))
    best = nlargest(keep, ranked, key=ranked.__getitem__)
    return [(ranked[land], (Place(land),), _after(judge, state, (Place(land),))) for land in best]


def drop_delayed_claims(judge: Judge, state: Position, lines: list[Line]) -> list[Line]:
    """Drop the lines that head for a territory which another line claims at once.

    A fitted value can rate being about to claim above having claimed, and would wait for ever.
    """
    seat, score = state.turn, state.scores[state.turn]
    claimed = {after.eights()[seat] for _, _, after in lines if after.scores[seat] > score}
    if not claimed:
        return lines
    return [
        line
        for line in lines
        if line[2].scores[seat] > score or judge.prospects(line[2], seat)[0][1] not in claimed
    ]
