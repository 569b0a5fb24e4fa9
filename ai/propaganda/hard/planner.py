"""Propaganda for the search: a plan is the rest of a turn, and the dice are chance nodes."""

from bisect import bisect
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import ClassVar

from whomp.ai.bot import Budget, Notes
from whomp.ai.compiling import Records
from whomp.ai.mcts import SearchResult
from whomp.ai.planner import Planner
from whomp.ai.propaganda.gathering import ROLL_CHANCES
from whomp.ai.propaganda.hard.conversion import fill_setting, model_of, moves_of
from whomp.ai.propaganda.hard.features import GoalInputs, SeatInputs
from whomp.ai.propaganda.hard.model import PLACING, Model, place, roll
from whomp.ai.propaganda.hard.plans import Plan, Workspace, rank_plans
from whomp.ai.weights import InputNames, Weights
from whomp.core.game import NOBODY, Action, View
from whomp.core.propaganda.rules import Propaganda
from whomp.core.propaganda.state import UNPLACED, Position

_QUANTILES = list(accumulate(ROLL_CHANCES.values()))[:-1]
# By tokens in hand, the temperature of a random placing, so that games open differently.
_PLACING_TEMPERATURES = {4: 0.005, 3: 0.002}
_WIDTH_IN_SET_UP = 7


class PropagandaPlanner(Planner[Position, Model, Plan]):
    game: Propaganda
    weights_file = Path(__file__).with_name("weights.json")
    input_names = InputNames(GoalInputs.names, SeatInputs.names)
    temperature = 0.02
    root_width = 3
    exploration = 0.02
    widening = 0.15
    prior_weight = 4 * temperature  # the network's own verdict counts as four simulations
    gauge_units: ClassVar = {
        "points": 1,
        "rivals' points": -1.3,
        "turns to a call": -0.5,
        "rivals' turns to a call": 0.6,
    }

    def __init__(self, game: Propaganda, weights: Weights | None = None) -> None:
        space = Workspace.new()
        self._setting = space[0].setting
        fill_setting(self._setting, game)
        self.is_campaign = game.options.twos_dealt
        super().__init__(game, space, rank_plans, weights)

    def model(self, state: Position) -> Records[Model]:
        return model_of(self.game, state, self._setting)

    def dealer(self, view: View[Position]) -> Callable[[Random], Records[Model]]:
        model = self.model(view.state)
        return lambda _: model.copy()

    def search(self, view: View[Position], seconds: float, budget: Budget) -> SearchResult[Plan]:
        in_hand = view.state.tokens_of(view.state.turn).count(UNPLACED)
        if in_hand not in _PLACING_TEMPERATURES:
            return super().search(view, seconds, budget)
        choices = self.with_priors(
            self.model(view.state), _WIDTH_IN_SET_UP, _PLACING_TEMPERATURES[in_hand]
        )
        plans, odds = zip(*choices, strict=True)
        return SearchResult(budget.rng.choices(plans, odds)[0], 0)

    def follow(self, model: Records[Model], plan: Plan, rng: Random) -> Hashable:
        model[0] = plan.after
        return None

    def resolve_chance(self, model: Records[Model], quantile: float) -> Hashable:
        position = model[0]
        if position.phase == PLACING:
            taken = set(position.tokens[: 4 * self.game.players].tolist())
            free = [land for land in range(self.game.board.size) if land not in taken]
            place(self._setting, position, land := free[int(quantile * len(free))])
            return land
        roll(model, total := 2 + bisect(_QUANTILES, quantile))
        return total

    def evaluate(self, model: Records[Model], rng: Random) -> Sequence[float]:
        chances: list[float] = model[0].chances.tolist()  # a plan's end has been judged
        return chances

    def prizes(self, model: Records[Model]) -> dict[int, int]:
        return dict.fromkeys(model[0].claimed.nonzero()[0].tolist(), 1)

    def gauges(self, model: Records[Model], seat: int) -> dict[str, float]:
        self.chances(model)
        scores, rivals = model[0].scores, self.game.rivals_of(seat)
        races = self._space[0].seen.races * (model[0].actor != NOBODY)
        return {
            "points": float(scores[seat]),
            "rivals' points": float(scores[rivals].max()),
            "turns to a call": float(races[list(self.game.team_of[seat])].min()),
            "rivals' turns to a call": float(races[rivals].min()),
        }

    def time_share(self, state: Position) -> float:
        may_declare = self.game.scores(state)[state.turn] + max(self.game.board.points)
        return 0.7 if may_declare >= self.game.points_to_declare(state) else 0.92

    def note(self, state: Position, plan: Plan) -> object:
        return [self.game.format(move) for move in moves_of(self.game, state, plan)]

    def next_move(self, state: Position, notes: Notes) -> Action | None:
        if not (plan := notes.get("plan")):
            return None
        notes["plan"] = plan[1:]
        return self.game.parse(plan[0], state)
