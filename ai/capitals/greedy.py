"""The Easy bot. It is the yardstick for the others, so it is never tuned."""

from typing import cast

from whomp.ai.bot import Budget
from whomp.ai.capitals.survey import blocks_partner
from whomp.core.capitals import actions as act
from whomp.core.capitals.choices import attack_targets
from whomp.core.capitals.force import cost
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position
from whomp.core.game import Action, View

_SUPERIORITY = 1.5


class GreedyBot:
    """Buys infantry at a front, attacks while 1.5 times as strong, and moves up the rest."""

    def choose(self, view: View[Position], budget: Budget) -> Action:
        state, game, moves = view.state, cast(Capitals, view.game), view.moves()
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
                and not blocks_partner(game, state, move.target)
            ]
            return max(attacks, key=lambda attack: attack.target in state.capitals, default=act.END)
        depth = _depths(game, state)
        if state.phase == "move":
            marches = [
                m for m in moves if isinstance(m, act.Move) and state.owners[m.target] == state.turn
            ]
            forward = [m for m in marches if depth[m.target] < depth[m.origin]]
            return min(forward, key=lambda move: depth[move.target], default=act.END)
        if state.phase == "buy":
            buys = [move for move in moves if isinstance(move, act.Buy) and move.force[0]]
            return min(buys, key=lambda buy: depth[buy.land], default=act.END)
        sites = [move for move in moves if isinstance(move, act.Place | act.Found)]
        return min(sites, key=lambda move: depth[move.land])


def _depths(game: Capitals, state: Position) -> dict[int, int]:
    """How many steps each of the team's territories lies behind a front."""
    board, team = game.board, game.team_of[state.turn]
    lands = (land for land, owner in enumerate(state.owners) if owner in team)
    depth = {land: 0 for land in lands if attack_targets(state, board, game.options, land)}
    queue = list(depth)
    for land in queue:
        for behind in board.entrances[land]:
            if behind not in depth and state.owners[behind] in team:
                depth[behind] = depth[land] + 1
                queue.append(behind)
    return depth
