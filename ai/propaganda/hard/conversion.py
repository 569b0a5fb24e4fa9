"""From Propaganda in `core` to its fast model, and from a plan back to moves."""

import numpy as np

from whomp.ai.compiling import Records
from whomp.ai.graph import fill_graph
from whomp.ai.propaganda.gathering import chance_of_rolling, turns_table
from whomp.ai.propaganda.hard.model import (
    CALLING,
    MOVING,
    PLACING,
    PUSHING,
    ROLLING,
    Model,
    Setting,
)
from whomp.ai.propaganda.hard.plans import Plan
from whomp.ai.sides import fill_sides
from whomp.core.game import Action
from whomp.core.practice.review import shares
from whomp.core.propaganda.actions import DECLARE, END, PASS, MoveToken, Place
from whomp.core.propaganda.rules import Propaganda
from whomp.core.propaganda.state import UNCLAIMED, UNPLACED, Position, token_of, value_of

_PHASES = {"place": PLACING, "push": PUSHING, "move": MOVING, "declare": CALLING}


def fill_setting(setting: Setting, game: Propaganda) -> None:
    board, options = game.board, game.options
    fill_graph(setting.graph, board)
    fill_sides(setting.teams, game)
    setting.players = game.players
    setting.targets[: game.players] = list(map(game.target_of, range(game.players)))
    setting.round_limit, setting.push_any = options.round_limit, options.push_any
    setting.twos_dealt, setting.bounty = options.twos_dealt, options.bounty
    setting.points[: board.size] = board.points
    setting.richest[: board.size] = np.argsort(-np.array(board.points), kind="stable")
    setting.turns_to_gather.flat[:] = turns_table()
    setting.chance_of_rolling[:] = list(map(chance_of_rolling, range(14)))


def model_of(game: Propaganda, state: Position, setting: Setting) -> Records[Model]:
    models, players = Model.new(), len(state.scores)
    model, claimed = models[0], np.array(state.claims) != UNCLAIMED
    model.actor, model.turn, model.round_ = state.actor, state.turn, state.round
    model.phase, model.declarer = _PHASES.get(state.phase, ROLLING), state.declarer
    model.roll, model.budget, model.first = sum(state.dice), state.budget, state.order[0]
    model.next_seat[list(state.order)] = [*state.order[1:], state.order[0]]
    model.scores[:players], model.chances[:players] = game.scores(state), shares(state, players)
    model.tokens[: 4 * players] = state.tokens
    model.stacks[: 4 * players] = [
        0 if land == UNPLACED else sum(map(value_of, state.tokens_on(land)))
        for land in state.tokens
    ]
    model.pushed[list(state.pushed)] = True
    model.claimed[: len(claimed)], model.unclaimed = claimed, int(np.sum(~claimed))
    model.claims_key = int(setting.graph.keys[: len(claimed)] @ claimed)
    return models


def moves_of(game: Propaganda, state: Position, plan: Plan) -> list[Action]:
    """Return `plan` as moves, up to the end of the turn. Declaring is a separate decision."""
    seat, planned = state.turn, plan.moves
    if state.phase == "place":
        return [Place(int(planned.goals[0]))]
    if state.phase == "declare":
        return [DECLARE if plan.after.declarer == seat else PASS]
    state, moves = state.copy(), list[Action]()

    def make(move: Action) -> None:
        moves.append(move)
        game.apply(state, move)

    def walk(token: int, land: int) -> None:
        for step in game.walks(state, token).get(land, ()):
            make(MoveToken(token, step))

    for index in range(planned.pushes):
        walk(int(planned.pushed[index]), int(planned.pushed_to[index]))
    if state.phase == "push":
        make(END)
    for slot, land in enumerate(planned.goals.tolist()):
        walk(token_of(seat, slot), land)
    return [*moves, END]
