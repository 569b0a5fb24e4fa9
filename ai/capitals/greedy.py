"""The Easy bot. It is the yardstick for the others, so it is never tuned."""

from whomp.ai.bot import Budget
from whomp.core.board.model import Board
from whomp.core.capitals import actions as act
from whomp.core.capitals.choices import attack_targets
from whomp.core.capitals.force import cost
from whomp.core.capitals.state import Position
from whomp.core.game import Action, View

_SUPERIORITY = 1.5


class GreedyBot:
    """Buys infantry at a front, attacks while 1.5 times as strong, and moves up the rest."""

    def choose(self, view: View[Position], budget: Budget) -> Action:
        state, board, moves = view.state, view.game.board, view.moves()
        if battle := state.battle:
            stronger = cost(battle.attackers) >= _SUPERIORITY * cost(state.garrison(battle.target))
            retreats = [move for move in moves if isinstance(move, act.Retreat)]
            return retreats[0] if retreats and not stronger else moves[0]
        trades = [move for move in moves if isinstance(move, act.Trade)]
        if trades:
            return trades[0]
        budget.rng.shuffle(moves)
        if state.phase == "attack":
            attacks = [
                move
                for move in moves
                if isinstance(move, act.Attack)
                and cost(move.force) >= _SUPERIORITY * cost(state.units[move.target])
            ]
            return max(attacks, key=lambda attack: attack.target in state.capitals, default=act.END)
        depth = _depths(state, board)
        if state.phase == "move":
            marches = [m for m in moves if isinstance(m, act.Move)]
            forward = [m for m in marches if depth[m.target] < depth[m.origin]]
            return min(forward, key=lambda move: depth[move.target], default=act.END)
        if state.phase == "buy":
            buys = [move for move in moves if isinstance(move, act.Buy) and move.force[0]]
            return min(buys, key=lambda buy: depth[buy.land], default=act.END)
        sites = [move for move in moves if isinstance(move, act.Place | act.Found)]
        return min(sites, key=lambda move: depth[move.land])


def _depths(state: Position, board: Board) -> dict[int, int]:
    """How many steps each own territory lies behind a front."""
    depth = {land: 0 for land in state.lands_of(state.turn) if attack_targets(state, board, land)}
    queue = list(depth)
    for land in queue:
        for behind in board.entrances[land]:
            if behind not in depth and state.owners[behind] == state.turn:
                depth[behind] = depth[land] + 1
                queue.append(behind)
    return depth
