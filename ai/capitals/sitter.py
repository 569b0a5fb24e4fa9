"""The cheapest way to win a race for crowns, which no rival and no daily deal may fall to."""

from whomp.ai.bot import Budget
from whomp.ai.capitals.battles import battle_move
from whomp.core.capitals.actions import Attack, Buy, Found, Move, Place
from whomp.core.capitals.state import Position
from whomp.core.game import Action, View


class GrabAndSit:
    """Masses beside the nearest capital and takes it, and then neither attacks nor buys."""

    def choose(self, view: View[Position], budget: Budget) -> Action:
        state, moves, steps = view.state, view.moves(), view.game.board.distances
        if state.battle:
            return battle_move(state, state.battle, lambda state, battle: False)
        goals = [land for land in state.capitals if state.owners[land] != state.turn]
        if state.capitals_held(state.turn) > 1 or not goals:
            return moves[-1]  # the end of the phase, unless cards must be traded

        def way(land: int) -> int:
            return min(steps[land][goal] for goal in goals)

        if sites := [move for move in moves if isinstance(move, Place | Buy | Found)]:
            return min(sites, key=lambda move: way(move.land))
        main = max(state.lands_of(state.turn), key=lambda land: sum(state.units[land]))
        advances = [
            move
            for move in moves
            if isinstance(move, Attack | Move)
            and move.origin == main
            and way(move.target) < way(main)
        ]
        return min(advances, key=lambda move: way(move.target), default=moves[-1])
