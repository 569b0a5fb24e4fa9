"""The Easy bot. It is the yardstick for the others, so it is never tuned."""

from whomp.ai.bot import Budget
from whomp.core.board.model import Board
from whomp.core.game import Action, Game, View
from whomp.core.propaganda.actions import DECLARE, END, PASS, MoveToken, Place
from whomp.core.propaganda.state import (
    UNCLAIMED,
    UNPLACED,
    VALUES,
    Position,
    owner_of,
    value_of,
)


class GreedyBot:
    """Heads for the best points per cost, and pushes the leader's tokens away from their 8.

    If it can push a partner's token towards their 8, it does that first.
    """

    def choose(self, view: View[Position], budget: Budget) -> Action:
        game, state, board = view.game, view.state, view.game.board
        if state.phase == "declare":
            return DECLARE if state.turn in game.leaders(state, state.order) else PASS
        moves = view.moves()
        budget.rng.shuffle(moves)
        steps = [move for move in moves if isinstance(move, MoveToken)]
        if state.phase == "push":
            return _push(game, state, steps)
        goal = _goal(state, board, game.partners_of(state.turn))
        if state.phase == "place":
            places = [move for move in moves if isinstance(move, Place)]
            return min(places, key=lambda place: board.distances_to[goal][place.land])
        nearer = [step for step in steps if _gain(state, board, step, goal) > 0]
        return max(nearer, key=lambda step: value_of(step.token), default=END)


def _gain(state: Position, board: Board, step: MoveToken, goal: int) -> int:
    return board.distances[state.tokens[step.token]][goal] - board.distances[step.land][goal]


def _goal(state: Position, board: Board, partners: list[int]) -> int:
    tokens = zip(VALUES, state.tokens_of(state.turn), strict=True)
    placed = [(value, board.distances[land]) for value, land in tokens if land != UNPLACED]
    free = [land for land in range(board.size) if state.claims[land] == UNCLAIMED]
    theirs = {state.eights()[partner] for partner in partners}
    return max(
        [land for land in free if land not in theirs] or free,
        key=lambda land: board.points[land] / (1 + sum(v * away[land] for v, away in placed)),
    )


def _push(game: Game[Position], state: Position, steps: list[MoveToken]) -> Action:
    partners, eights = game.partners_of(state.turn), state.eights()
    helping = [step for step in steps if owner_of(step.token) in partners]
    if home := [s for s in helping if _gain(state, game.board, s, eights[owner_of(s.token)]) > 0]:
        return max(home, key=lambda step: value_of(step.token))
    rivals = [seat for seat in state.order if game.are_hostile(state.turn, seat)]
    board, leader = game.board, max(rivals, key=state.scores.__getitem__)
    eight = eights[leader]
    away = [s for s in steps if owner_of(s.token) == leader and _gain(state, board, s, eight) < 0]
    return max(away, key=lambda step: value_of(step.token), default=END)
