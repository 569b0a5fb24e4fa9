"""From Capitals in `core` to its fast model, and from a plan back to moves."""

from itertools import accumulate, chain, product

import numpy as np

from whomp.ai.capitals.hard.cards import IN_DECK, TRADED
from whomp.ai.capitals.hard.model import (
    ATTACKING,
    BUYING,
    FOUNDING,
    MOVING,
    NOWHERE,
    PLACING,
    Model,
    Setting,
    Units,
)
from whomp.ai.capitals.hard.playing import Plan
from whomp.ai.capitals.survey import strengths
from whomp.ai.compiling import Records
from whomp.ai.graph import fill_graph
from whomp.ai.sides import fill_sides
from whomp.core.capitals import actions as act
from whomp.core.capitals.cards import KINDS, WILD, WILD_CARDS, sets_in, value_of_kinds
from whomp.core.capitals.choices import depot_sites
from whomp.core.capitals.force import NONE, Force
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position
from whomp.core.game import Action
from whomp.core.practice.review import shares

_PHASES = {"place": PLACING, "depot": FOUNDING, "buy": BUYING, "move": MOVING, "draw": MOVING}
_AS_IN_OPTIONS = (
    "capitals_win", "crowns", "truce", "handicap", "hold", "stagger", "must_stay", "round_limit",
)  # fmt: skip


def fill_setting(setting: Setting, game: Capitals) -> None:
    board, options = game.board, game.options
    fill_graph(setting.graph, board)
    setting.players, setting.sides = game.players, game.sides
    fill_sides(setting.teams, game)
    for seat in range(game.players):
        setting.crowns_to_win[seat] = game.share_of_target(options.crowns, seat)
    setting.dice.heavy, setting.dice.front = options.dice
    for name in _AS_IN_OPTIONS:
        setattr(setting, name, getattr(options, name))
    setting.conquests = options.conquests or board.size
    if options.continents:
        setting.continents = count = len(board.continents)
        setting.bonuses[:count] = [board.data.continents[name] for name in board.continents]
        setting.first_member[1 : count + 1] = list(accumulate(map(len, board.continents.values())))
        setting.members[: board.size] = list(chain(*board.continents.values()))
    setting.card_kinds[: board.size + WILD_CARDS] = [*board.cards, *[WILD] * WILD_CARDS]
    setting.set_values.flat[:] = list(map(value_of_kinds, product(range(len(KINDS)), repeat=3)))


def model_of(state: Position, game: Capitals) -> Records[Model]:
    """Return the fast model of `state`. A battle under way is called off, with no loss."""
    models, players, size = Model.new(), game.players, game.board.size
    model, strength = models[0], strengths(game.options.dice)
    model.actor = state.actor if state.over else state.turn
    model.turn, model.round_ = state.turn, state.round
    model.phase, model.points = _PHASES.get(state.phase, ATTACKING), state.points
    model.taken, model.newest_card = max(state.taken, state.conquered), NOWHERE
    model.order[:players], model.chances[:players] = state.order, shares(state, players)
    living = [seat for seat in state.order if seat in state.owners or seat == state.turn]
    model.viewer = living[living.index(state.turn) - 1]
    for side in range(game.sides):
        is_seat = side < players
        np.asarray(model.sides)[side] = (
            state.capitals[side],
            state.order.index(side) if is_seat else side,
            state.owners.count(side),
            state.capitals_held(side),
            sum(map(state.owners.count, game.team_of[side])),
            game.capitals_held(state, side),
            game.pooled(state.crowns, side) if is_seat and state.crowns else 0,
            len(state.hands[side]) if is_seat else 0,
            state.unplaced[side] if is_seat and state.unplaced else NONE,
        )
    lands = np.asarray(model.lands)
    units = list(map(state.garrison, range(size)))
    lands["owner"][:size], lands["units"][:size] = state.owners, units
    lands["power"][:size] = [strength[force] for force in units]
    lands["is_capital"][list(state.capitals)] = lands["is_depot"][list(state.depots)] = True
    lands["has_arrivals"][[land for land, _ in state.arrived]] = True
    lands["card_holder"] = IN_DECK
    for holder, cards in (*enumerate(state.hands), (TRADED, state.traded)):
        lands["card_holder"][list(cards)] = holder
    return models


def _force(units: Units) -> Force:
    return round(units.infantry), round(units.cavalry), round(units.cannon)


def moves_of(game: Capitals, state: Position, plan: Plan) -> dict[str, list[str]]:
    """Return `plan` in notation, up to its first attack or else to the end of the turn.

    The moves are keyed by phase, since a phase may end without the bot being asked.
    """
    state, seat, site = state.copy(), state.turn, int(plan.site)
    moves: dict[str, list[str]] = {}

    def make(move: Action) -> None:
        moves.setdefault(state.phase, []).append(game.format(move))
        game.apply(state, move)

    if state.phase == "place":
        make(act.Place(site, state.unplaced[seat]))
        return moves
    if state.phase == "depot":
        make(act.Found(site))
    if state.phase == "buy":
        while sets := sets_in(state.hands[seat], game.board):
            for land in sorted({*sets[0]} & {*depot_sites(state, seat)}):
                make(act.Found(land))
            make(act.Trade(sets[0]))
        if state.points:
            if site not in state.recruiting(seat):
                make(act.Found(site))
            make(
                act.Buy(
                    site, strengths(game.options.dice).best_buy(state.units[site], state.points)
                )
            )
        make(act.END)
    if plan.attacks:
        make(act.Attack(int(plan.origins[0]), int(plan.targets[0]), _force(plan.force)))
        return moves
    if state.phase == "attack":
        make(act.END)
    for index in range(plan.move_count):
        move = plan.moves[index]
        make(act.Move(int(move.origin), int(move.target), _force(move.force)))
    make(act.END)
    return moves
