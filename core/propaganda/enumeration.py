"""Every way to play a turn whose dice are known."""

from collections.abc import Iterator

from whomp.core.goal import Actions
from whomp.core.propaganda.actions import END, MoveToken
from whomp.core.propaganda.rules import Propaganda
from whomp.core.propaganda.state import UNCLAIMED, VALUES, Position, value_of

Continuation = tuple[Actions, Position]  # moves, and where they lead


def _within_phase(game: Propaganda, start: Continuation) -> Iterator[Continuation]:
    """Yield each position that this phase's steps reach, with the fewest moves to it.

    A push phase ends by itself when no push is left, so some are in the move phase.
    """
    lines, seen = [start], set[object]()
    for moves, state in lines:
        yield moves, state
        for move in game.moves(state) if state.phase == start[1].phase else ():
            if isinstance(move, MoveToken):
                game.apply(after := state.copy(), move)
                key = *after.tokens, after.phase, after.budget, frozenset(after.pushed)
                if key not in seen:
                    seen.add(key)
                    lines.append(((*moves, move), after))


def after_pushes(game: Propaganda, state: Position) -> list[Continuation]:
    """Each position from which the mover's own steps could begin."""
    if state.phase == "move":
        return [((), state)]
    found: dict[tuple[int, ...], Continuation] = {}
    for moves, pushed in _within_phase(game, ((), state)):
        ending = (END,) if pushed.phase == "push" else ()
        after = pushed.copy()
        for move in ending:
            game.apply(after, move)
        found.setdefault(tuple(after.tokens), ((*moves, *ending), after))
    return list(found.values())


def whole_turns(game: Propaganda, state: Position) -> Iterator[Actions]:
    """Yield one whole turn for each way that the tokens could stand at its end."""
    seen = set[tuple[int, ...]]()
    for start in after_pushes(game, state):
        for moves, after in _within_phase(game, start):
            if (tokens := tuple(after.tokens)) not in seen:
                seen.add(tokens)
                yield *moves, END


def claiming_turns(game: Propaganda, state: Position) -> Iterator[tuple[int, Actions]]:
    """A turn for each territory that can be claimed, and each set of pushes that allows it."""
    for pushes, start in after_pushes(game, state):
        eight = start.tokens_of(state.turn)[0]
        for land in (eight, *game.board.neighbours[eight]):  # no roll pays for two steps of the 8
            steps = (
                _gathering(game, start, land, set()) if state.claims[land] == UNCLAIMED else None
            )
            if steps is not None:
                yield land, (*pushes, *steps, END)


def _gathering(game: Propaganda, state: Position, land: int, seen: set[object]) -> Actions | None:
    """Steps that bring the mover's tokens to `land`, if any do."""
    away, own = game.board.distances_to[land], state.tokens_of(state.turn)
    least = sum(value * away[at] for value, at in zip(VALUES, own, strict=True))
    if least > state.budget or (key := (*state.tokens, state.budget)) in seen:
        return None
    if not least:
        return ()
    seen.add(key)

    def detour(step: MoveToken) -> int:
        return value_of(step.token) * (1 + away[step.land] - away[state.tokens[step.token]])

    steps = (move for move in game.moves(state) if isinstance(move, MoveToken))
    for step in sorted((s for s in steps if least + detour(s) <= state.budget), key=detour):
        game.apply(after := state.copy(), step)
        if (rest := _gathering(game, after, land, seen)) is not None:
            return step, *rest
    return None
