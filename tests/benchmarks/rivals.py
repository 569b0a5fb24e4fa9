"""An opponent for the arena: OpenSpiel's MCTSBot.

Run as a module, it compares simulations per second on the same positions.
"""

from random import Random
from time import perf_counter
from types import SimpleNamespace

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

from whomp.ai import Budget, make_bot
from whomp.ai.mcts import SearchResult
from whomp.ai.planner import SearchBot
from whomp.ai.propaganda.gathering import ROLL_CHANCES
from whomp.ai.roster import GAME_BOTS, compile_hard_bot, planner_of
from whomp.core import CHANCE, NOBODY, Table, new_game

_GAME = SimpleNamespace(
    get_type=lambda: SimpleNamespace(
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    ),
    max_utility=lambda: 1.0,
)
_TOTALS = list(enumerate(ROLL_CHANCES.values()))
_QUANTILES = np.cumsum(list(ROLL_CHANCES.values())) - 0.01
_SAMPLES = [(number, 1 / 32) for number in range(32)]
_ROUNDS_AHEAD = 100  # a rollout that runs this long is a draw


class PlanState:
    """Our fast model as OpenSpiel sees it. Its actions are the plans that our search chooses from.

    A Capitals plan meets dice and hidden cards, so a chance node after it picks one of 32 samples.
    """

    def __init__(self, planner, deal, plans):
        self.planner, self.deal, self.plans = planner, deal, plans
        self.model, self.pending, self.path = deal(Random(0)), None, 0
        self.last_round = self.model[0].round_ + _ROUNDS_AHEAD

    def clone(self):
        twin = PlanState.__new__(PlanState)
        vars(twin).update(vars(self), model=self.model.copy())
        return twin

    def is_terminal(self):
        return self.planner.actor(self.model) == NOBODY or self.model[0].round_ > self.last_round

    def is_chance_node(self):
        return self.pending is not None or self.planner.actor(self.model) == CHANCE

    def current_player(self):
        return pyspiel.PlayerId.CHANCE if self.is_chance_node() else self.planner.actor(self.model)

    def chance_outcomes(self):
        return _TOTALS if self.planner.game.name == "propaganda" else _SAMPLES

    def legal_actions(self, player=None):
        self.plans = self.plans or self.planner.plans(self.model, root=False)
        return list(range(len(self.plans)))

    def apply_action(self, action):
        planner, first = self.planner, not self.path
        self.path = hash((self.path, int(action), first))
        if self.pending is not None:
            rng, (plan, unseen), self.pending = Random(self.path), self.pending, None
            if unseen:
                self.model = self.deal(rng)
            planner.play(self.model, plan, rng)
        elif self.is_chance_node():
            planner.resolve_chance(self.model, _QUANTILES[action])
        else:
            self.legal_actions()
            plan, self.plans = self.plans[action][0], None
            if planner.game.name == "propaganda":
                planner.play(self.model, plan, None)
            else:
                self.pending = plan, first

    def returns(self):
        is_over = self.planner.actor(self.model) == NOBODY
        return 2 * self.model[0].chances[:2] - 1 if is_over else [0, 0]


class OurRollouts(mcts.RandomRolloutEvaluator):
    def evaluate(self, state):
        state, rng = state.clone(), Random(self._random_state.randint(2**31))
        if state.pending is not None:
            state.apply_action(rng.randrange(len(_SAMPLES)))
        if state.is_terminal():
            return state.returns()
        return [2 * chance - 1 for chance in state.planner.evaluate(state.model, rng)[:2]]


class _OutOfTime(Exception):
    pass


class _TimedSearch(mcts.MCTSBot):
    """Stops by the clock. It always finishes the simulation that it is in."""

    deadline = 0.0

    def _apply_tree_policy(self, root, state):
        self.root = root
        if perf_counter() > self.deadline and root.children:
            raise _OutOfTime
        return super()._apply_tree_policy(root, state)


class OpenSpiel(SearchBot):
    """As it ships: UCT with a constant of 2, one random rollout to the end, and its solver."""

    evaluator = mcts.RandomRolloutEvaluator

    def __init__(self):
        super().__init__(planner_of)
        for name in GAME_BOTS:
            compile_hard_bot(name)

    def search(self, planner, view, seconds, budget):
        deadline, rng = perf_counter() + seconds, np.random.RandomState(budget.rng.getrandbits(32))
        deal = planner.dealer(view)
        plans = planner.plans(deal(budget.rng), root=True)
        if len(plans) == 1:
            return SearchResult(plans[0][0], 0)
        search = _TimedSearch(_GAME, 2, 10**9, self.evaluator(1, rng), random_state=rng)
        search.deadline = deadline
        try:
            root = search.mcts_search(PlanState(planner, deal, plans))
        except _OutOfTime:
            root = search.root
        return SearchResult(plans[root.best_child().action][0], root.explore_count)


class OpenSpielWithOurRollouts(OpenSpiel):
    evaluator = OurRollouts


def simulations_per_second(name, preset):
    game, views = new_game(name, 2, preset=preset), []
    for seed in range(1, 21):
        table, normal = Table(game, seed), make_bot("heuristic", name)
        while not table.state.over and table.state.round < 2 + seed % 3:
            table.play(table.state.actor, normal.choose(table.view(table.state.actor), Budget()))
        views += [] if table.state.over else [table.view(table.state.actor)]
    bots = make_bot("mcts", name), OpenSpiel(), OpenSpielWithOurRollouts()
    totals = np.zeros((len(bots), 2))
    for view in views:
        for total, bot in zip(totals, bots, strict=True):
            planner = GAME_BOTS[name].planner()(game)  # nobody inherits warm caches
            started = perf_counter()
            done = bot.search(planner, view, 0.25, Budget(rng=Random(1))).simulations
            total += done, perf_counter() - started
    ours, shipped, lent = totals[:, 0] / totals[:, 1]
    print(
        f"{name}: ours {ours:.0f}/s; OpenSpiel as it ships {shipped:.0f}/s "
        f"(x{ours / shipped:.1f}), with our rollouts {lent:.0f}/s (x{ours / lent:.2f})"
    )


if __name__ == "__main__":
    simulations_per_second("propaganda", "written")
    simulations_per_second("capitals", "balanced")
