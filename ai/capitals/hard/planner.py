"""Capitals for the search: a plan is a purchase and a route, or the moves that end the turn."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from whomp.ai.bot import Notes
from whomp.ai.capitals.battles import battle_move
from whomp.ai.capitals.hard.conversion import fill_setting, model_of, moves_of
from whomp.ai.capitals.hard.inputs import SeatInputs, SiteInputs
from whomp.ai.capitals.hard.model import ATTACKING, Model, Units
from whomp.ai.capitals.hard.plans import follow, rank_plans
from whomp.ai.capitals.hard.playing import SURE, Plan
from whomp.ai.capitals.hard.trials import DOUBT, Workspace
from whomp.ai.capitals.hard.troops import clash
from whomp.ai.capitals.normal import bot as normal
from whomp.ai.capitals.normal.finishing import has_decisive_lead
from whomp.ai.capitals.survey import strengths
from whomp.ai.compiling import Records
from whomp.ai.planner import Planner
from whomp.ai.weights import InputNames, Weights
from whomp.core.capitals import actions as act
from whomp.core.capitals.choices import spare
from whomp.core.capitals.force import Force
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Battle, Position
from whomp.core.game import NOBODY, Action

# The weights of the network's verdicts after this turn and each of the next two.
_LOOKING_AHEAD = 0.2, 0.3, 0.5
_IN_DOUBT = 0.4  # below this chance, a battle goes on only if a new plan would start it
_LONG_GAME = 30  # rounds
_LEAST_ARMY = 5  # units that can leave their territory


class CapitalsPlanner(Planner[Position, Model, Plan]):
    game: Capitals
    weights_file = Path(__file__).with_name("weights.json")
    input_names = InputNames(SiteInputs.names, SeatInputs.names)
    temperature = 0.02
    root_width = 3
    prior_weight = temperature / 4
    gauge_units: ClassVar = {
        "capitals": 0.2,
        "territories": 1.5,
        "units": 3,
        "rivals' units": -5,
        "biggest army": 5,
    }

    def __init__(self, game: Capitals, weights: Weights | None = None) -> None:
        space = Workspace.new()
        fill_setting(space[0].setting, game)
        self._plan = Plan.new()
        self.is_campaign = bool(game.options.crowns)
        super().__init__(game, space, rank_plans, weights)

    def model(self, state: Position) -> Records[Model]:
        return model_of(state, self.game)

    def play(self, model: Records[Model], plan: Plan, rng: Random) -> None:
        self._plan[0] = plan
        follow(self._space, model, self._plan, rng.getrandbits(30), True)

    def follow(self, model: Records[Model], plan: Plan, rng: Random) -> Hashable:
        """Play `plan` on `model`, with each battle going as expected.

        With dice, a search has too few simulations to see past luck.
        """
        self._plan[0] = plan
        luck = 0 if plan.attacks else rng.getrandbits(30)  # so that all plans draw the same cards
        follow(self._space, model, self._plan, luck, False)
        return object()  # what can be done next depends on the deal

    def evaluate(self, model: Records[Model], rng: Random) -> Sequence[float]:
        position, players = model[0], self.game.players
        total, turn_is_over = np.zeros(players), position.phase < ATTACKING
        for weight in _LOOKING_AHEAD:
            turn = position.round_, position.turn
            while not turn_is_over and position.actor != NOBODY:
                self.follow(model, self.best_plan(model), rng)
                turn_is_over = (position.round_, position.turn) != turn
            chances, if_beaten = self.chances(model), position.if_beaten[:players]
            if position.actor != NOBODY:
                chances += DOUBT * (1 / (len(self.game.teams) * self._members) - chances)
            total += weight * (if_beaten + (1 - if_beaten.sum()) * chances)
            turn_is_over = False
        rewards: list[float] = total.tolist()
        return rewards

    def model_once_settled(self, state: Position, rng: Random) -> Records[Model]:
        while state.battle or state.phase == "draw":
            move = self.next_move(state, {}) if state.actor >= 0 else None
            self.game.apply(state, move or self.game.chance(state, rng))
        return self.model(state)

    def prizes(self, model: Records[Model]) -> dict[int, int]:
        capitals = np.asarray(model[0].sides)["capital"][: self.game.sides]
        owners = np.asarray(model[0].lands)["owner"][capitals]
        return dict(zip(capitals.tolist(), owners.tolist(), strict=True))

    def _lands_and_units(self, model: Records[Model]) -> tuple[NDArray[Any], NDArray[Any]]:
        lands = np.asarray(model[0].lands)[: self.game.board.size]
        return lands, np.sum([lands["units"][kind] for kind in Units.dtype.names or ()], axis=0)

    def main_army(self, model: Records[Model], seat: int) -> int | None:
        lands, units = self._lands_and_units(model)
        spare_units = (units - 1) * (lands["owner"] == seat)
        land = int(spare_units.argmax())
        is_main = spare_units[land] >= max(_LEAST_ARMY, spare_units.sum() / 3)
        return land if is_main and not lands["is_capital"][land] else None  # a capital is a prize

    def has_lost(self, model: Records[Model], seat: int, land: int) -> bool:
        return bool(np.asarray(model[0].lands)["owner"][land] != seat)

    def gauges(self, model: Records[Model], seat: int) -> dict[str, float]:
        lands, units = self._lands_and_units(model)
        is_own = np.isin(lands["owner"], self.game.team_of[seat])
        is_rivals = np.isin(lands["owner"], self.game.rivals_of(seat))
        return {
            "capitals": float(lands["is_capital"][is_own].sum()),
            "territories": float(is_own.sum()),
            "units": float(np.sum(units * is_own)),
            "rivals' units": float(np.sum(units * is_rivals)),
            "biggest army": float(np.max(units * (lands["owner"] == seat))),
        }

    def time_share(self, state: Position) -> float:
        return 0.9 if state.phase == "place" else 0.55

    def note(self, state: Position, plan: Plan) -> object:
        route = [[int(plan.origins[at]), int(plan.targets[at])] for at in range(1, plan.attacks)]
        return {**moves_of(self.game, state, plan), "route": route}

    def move_by_rule(self, state: Position) -> Action | None:
        needs_finishing = state.round >= _LONG_GAME or has_decisive_lead(self.game, state)
        return normal.choose(self.game, state) if needs_finishing else None

    def next_move(self, state: Position, notes: Notes) -> Action | None:
        if state.battle:
            return battle_move(state, state.battle, self._gives_up)
        plan = notes.get("plan", {})
        if plan.get(state.phase):
            return self.game.parse(plan[state.phase].pop(0), state)
        if plan.get("route"):
            origin, target = plan["route"].pop(0)
            attack = act.Attack(origin, target, spare(state, self.game.options, origin))
            is_legal = not self.game.objection(state, attack)
            if is_legal and self._odds(state, attack.force, target) >= SURE:
                return attack
        return None

    def _odds(self, state: Position, force: Force, target: int) -> float:
        rule = self.game.options.dice
        return clash(rule, force, strengths(rule)[state.garrison(target)])[0]

    def _gives_up(self, state: Position, battle: Battle) -> bool:
        if self._odds(state, battle.attackers, battle.target) >= _IN_DOUBT:
            return False
        plan = self.best_plan(self.model(self.game.deal(state, Random(0))))
        return not plan.attacks or int(plan.targets[0]) != battle.target
