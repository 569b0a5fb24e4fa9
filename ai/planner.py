"""What a game gives the Hard bot, and that bot."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from math import exp
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from whomp.ai.bot import Budget, Notes
from whomp.ai.compiling import Floats, Records
from whomp.ai.mcts import Domain, Search, SearchResult
from whomp.ai.network import SITES, Description, Network
from whomp.ai.weights import InputNames, Weights, sharpened, table_inputs
from whomp.core.game import CHANCE, NOBODY, Action, Game, S, State, View

_LEAST_SEARCH = 1e-4  # seconds for each territory; with less, a search's root would overrun


class Model(Protocol):
    """What every game's fast model of a position has."""

    actor: int
    turn: int
    round_: int
    chances: Floats


class Plan(Protocol):
    chances: Floats  # each seat's, as the network judges where the plan leads


class Workspace(Protocol):
    @property
    def network(self) -> Network: ...
    @property
    def seen(self) -> Description: ...
    @property
    def plans(self) -> Records[Any]: ...


class Judged(NamedTuple):
    """What the network was shown of a position, and the points that it forecast."""

    sites: NDArray[np.float16]  # [seat, site, input]
    seats: NDArray[np.float16]  # [seat, input]
    scores: Floats
    stakes: np.float32
    teams: Floats
    forecasts: Floats


M = TypeVar("M", bound=Model)
P = TypeVar("P", bound=Plan)


class Planner(Domain[Records[M], P], Generic[S, M, P]):
    """A game's fast model, its plans and its network."""

    weights_file: ClassVar[Path]
    input_names: ClassVar[InputNames]
    temperature: ClassVar[float]  # a gap in the chance of winning that makes a prior e times less
    root_width: ClassVar[int]
    # By gauge, a change that is worth about as much as the others'; less than 0 if more is worse.
    gauge_units: ClassVar[Mapping[str, float]]
    is_campaign: bool  # whether it has the house rule that marks that mode

    def __init__(
        self,
        game: Game[S],
        space: Records[Any],
        rank_plans: Callable[[Records[Any], Records[M], int], int],
        weights: Weights | None,
    ) -> None:
        self.game, self._space, self._rank_plans = game, space, rank_plans
        work: Workspace = space[0]
        self._network, self._seen, self._plans = work.network, work.seen, np.asarray(work.plans)
        self._plan_chances = self._plans["chances"]
        seen, players = work.seen, game.players
        self._teams = np.array([team[0] for team in game.team_of[:players]], np.float32)
        self._members = np.array([len(team) for team in game.team_of[:players]], np.float32)
        self._seat_inputs = np.asarray(seen.seats)["values"][:players]
        self._site_inputs = np.asarray(seen.sites)["values"][: players * SITES]
        self.use(weights or Weights.read(self.weights_file, self.input_names))

    def use(self, weights: Weights) -> None:
        self._sharpness = weights.sharpness
        weights.layers.copy_to(self._network)

    def warm_up(self) -> None:
        """Load the machine code now, or the first time make it, so that no turn pays for it."""
        state, rng = self.game.start(), Random(0)
        self.game.apply(state, self.game.chance(state, rng))
        model = self.model(state)
        while not model[0].round_:
            self.play_turn(model, rng, width=1)
        self.play_turn(model, rng)

    @abstractmethod
    def model(self, state: S) -> Records[M]:
        """The fast model of a position that hides nothing."""

    @abstractmethod
    def time_share(self, state: S) -> float:
        """How much of the turn's remaining time a search from here deserves."""

    @abstractmethod
    def note(self, state: S, plan: P) -> object:
        """Return `plan` as plain data for `notes["plan"]`. A list must be of moves in notation."""

    @abstractmethod
    def next_move(self, state: S, notes: Notes) -> Action | None:
        """Take the next action off `notes["plan"]` and return it; None if a new plan is needed."""

    @abstractmethod
    def prizes(self, model: Records[M]) -> dict[int, int]:
        """The territories that win the game, each with a number that changes when it is taken."""

    @abstractmethod
    def gauges(self, model: Records[M], seat: int) -> dict[str, float]:
        """How the seat's team stands between turns, by each measure of `gauge_units`."""

    def main_army(self, model: Records[M], seat: int) -> int | None:
        """Where much of the seat's strength stands, if it can be destroyed there."""
        return None

    def has_lost(self, model: Records[M], seat: int, land: int) -> bool:
        """Whether the territory of a `main_army` is no longer the seat's."""
        return False

    def model_once_settled(self, state: S, rng: Random) -> Records[M]:
        """Play on in `state` whatever the fast model cannot begin in, and return its model."""
        return self.model(state)

    def move_by_rule(self, state: S) -> Action | None:
        """Return a move if the network cannot tell plans apart here, so a search would wander."""
        return None

    def play(self, model: Records[M], plan: P, rng: Random) -> None:
        """As `follow`, but with all the luck of a real game."""
        self.follow(model, plan, rng)

    def dealer(self, view: View[S]) -> Callable[[Random], Records[M]]:
        """Return a function that models the position, guessing what is hidden at each call."""
        return lambda rng: self.model(view.deal(rng))

    def search(self, view: View[S], seconds: float, budget: Budget) -> SearchResult[P]:
        deal = self.dealer(view)
        if budget.simulations is None and seconds < _LEAST_SEARCH * self.game.board.size:
            return SearchResult(self.best_plan(deal(budget.rng)), 0)
        return Search(self, deal, budget.rng).run(seconds, budget.simulations)

    def actor(self, model: Records[M]) -> int:
        return int(model[0].actor)

    def best_plan(self, model: Records[M], width: int = 1) -> P:
        """Return the best plan, which the next call overwrites. A greater `width` tries more."""
        self._rank_plans(self._space, model, width)
        plan: P = self._plans[0]
        return plan

    def ranked(self, model: Records[M], width: int) -> list[P]:
        """The deciding seat's best plans, in order."""
        count = self._rank_plans(self._space, model, width)
        return list(self._plans[:count].copy())

    def plans(self, model: Records[M], root: bool) -> Sequence[tuple[P, float]]:
        return self.with_priors(model, self.root_width if root else 1, self.temperature)

    def with_priors(
        self, model: Records[M], width: int, temperature: float
    ) -> list[tuple[P, float]]:
        count, seat = self._rank_plans(self._space, model, width), self.actor(model)
        chances, members = self._plan_chances[:count, seat].tolist(), len(self.game.team_of[seat])
        odds = [exp((chance - chances[0]) * members / temperature) for chance in chances]
        plans, total = self._plans[:count].copy(), sum(odds)
        return [(plans[place], odd / total) for place, odd in enumerate(odds)]

    def play_turn(self, model: Records[M], rng: Random, width: int = 1) -> None:
        """Finish the turn by the best plans, with no search."""
        position = model[0]
        turn = position.round_, position.turn
        while (actor := position.actor) != NOBODY and (position.round_, position.turn) == turn:
            if actor == CHANCE:
                self.resolve_chance(model, rng.random())
            else:
                self.play(model, self.best_plan(model, width), rng)

    def chances(self, model: Records[M]) -> Floats:
        """Each seat's chance of winning, at the start of a turn or the end of the game."""
        self._rank_plans(self._space, model, 0)
        return model[0].chances[: self.game.players].copy()

    def calibrated_chances(self, model: Records[M]) -> list[float]:
        """As `chances`, but to be shown to people: the search needs only their order."""
        chances = self.chances(model)
        if model[0].actor != NOBODY:
            chances = sharpened(chances * self._members, self.last_table_inputs(), self._sharpness)
            chances /= self._members
            chances /= chances.sum()
        shown: list[float] = chances.tolist()
        return shown

    def last_table_inputs(self) -> Floats:
        return table_inputs(self._seat_inputs, self.is_campaign, self.game.has_teams)

    def last_judged(self) -> Judged:
        players, seen = self.game.players, self._seen
        return Judged(
            self._site_inputs.astype(np.float16).reshape(players, SITES, -1),
            self._seat_inputs.astype(np.float16),
            seen.scores[:players].copy(),
            np.float32(seen.stakes),
            self._teams,
            self._network.forecasts[:players].copy(),
        )


AnyPlanner = Planner[State, Model, Plan]


class PlannerKind(Protocol):
    """A game's subclass of `Planner`."""

    weights_file: Path
    input_names: InputNames

    def __call__(self, game: Game[State], weights: Weights | None = None) -> AnyPlanner: ...


class SearchBot:
    def __init__(self, planner_of: Callable[[Game[State]], AnyPlanner]) -> None:
        self._planner_of = planner_of

    def choose(self, view: View[State], budget: Budget) -> Action:
        planner, state = self._planner_of(view.game), view.state
        if (action := planner.move_by_rule(state)) is not None:
            budget.notes.pop("plan", None)
            return action
        while (action := planner.next_move(state, budget.notes)) is None:
            seconds = budget.seconds * planner.time_share(state)
            plan = self.search(planner, view, seconds, budget).plan
            budget.notes["plan"] = planner.note(state, plan)
        return action

    def search(
        self, planner: AnyPlanner, view: View[State], seconds: float, budget: Budget
    ) -> SearchResult[Plan]:
        return planner.search(view, seconds, budget)
