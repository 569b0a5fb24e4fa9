"""How any bot follows a partner's pointer in Propaganda."""

from typing import cast

from whomp.ai.propaganda.danger import claiming_rolls
from whomp.ai.propaganda.gathering import FAR, POINTS_PER_TURN, STRIDES, turns_table
from whomp.ai.propaganda.normal.evaluator import Evaluator
from whomp.core.game import Action, View
from whomp.core.propaganda.actions import END, MoveToken
from whomp.core.propaganda.rules import Propaganda
from whomp.core.propaganda.state import NO_CALL, UNCLAIMED, Position, token_of, value_of

_FAVOUR = 6.0  # how many points worse than its own goal a partner's may be


def follow_pointer(view: View[Position], pointer: int | None) -> Action | None:
    """Whomp the rivals on a territory, or else gather there to claim it.

    It does not give up a claim or a reply to a call for that, nor cross the map.
    """
    game, state = cast(Propaganda, view.game), view.state
    if pointer is None or state.phase != "move" or state.declarer != NO_CALL:
        return None
    claims = [
        at for at, rolls in claiming_rolls(game, state, state.turn).items() if state.budget in rolls
    ]
    if game.claimable(state) is not None:
        claims = [state.eights()[state.turn]]
    if claims and pointer not in claims:
        return None
    tokens = [token_of(state.turn, slot) for slot in range(4)]
    ways = {token: game.walks(state, token).get(pointer) for token in reversed(tokens)}
    if game.resistance(state, tokens[0], pointer):
        for token, way in ways.items():
            if way:
                return MoveToken(token, way[0])
    if state.claims[pointer] != UNCLAIMED or not _is_worth_gathering(game, state, pointer):
        return None
    steps = game.board.distances_to[pointer]
    nearer = [
        move
        for move in game.moves(state)
        if isinstance(move, MoveToken) and steps[move.land] < steps[state.tokens[move.token]]
    ]
    is_stuck = not nearer and state.budget == sum(state.dice) > 7
    return None if is_stuck else max(nearer, key=lambda move: value_of(move.token), default=END)


def _is_worth_gathering(game: Propaganda, state: Position, land: int) -> bool:
    evaluator, steps = Evaluator(game), game.board.distances_to[land]
    away = [min(steps[at], FAR) for at in state.tokens_of(state.turn)]
    turns = turns_table()[sum(count * stride for count, stride in zip(away, STRIDES, strict=True))]
    worth = evaluator.outlook(state).worth(land, evaluator.in_the_way(state, state.turn))
    return (
        worth - POINTS_PER_TURN * turns + _FAVOUR >= evaluator.prospects(state, state.turn)[0].worth
    )
