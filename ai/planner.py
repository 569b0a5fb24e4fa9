"""What a game gives its bots, and the two bots that any game then has."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, ClassVar

from whomp.ai.bot import Budget
from whomp.ai.mcts import Domain, P, S, Search, Verdict, shares
from whomp.core.game import Action, Game, State, View

if TYPE_CHECKING:
    from whomp.ai.network import Network

Features = list[dict[str, float]]  # by seat; the weights rely on the order of the names


class Planner(Domain[S, P]):
    """A game's plans and evaluation."""

    weights: ClassVar[Path]

    def __init__(self, game: Game[S]) -> None:
        self.game = game

    @cached_property
    def network(self) -> "Network":
        from whomp.ai.network import load_network  # brings in numpy

        return load_network(self.weights)

    def prepare(self, search: bool) -> None:
        """Build tables and load weights now, so that no turn pays for it."""
        if search:
            _ = self.network

    @abstractmethod
    def heuristic(self, state: S) -> Action:
        """The Normal bot's move."""

    @abstractmethod
    def play_turn(self, state: S, rng: Random, explore: bool = False) -> None:
        """Finish the turn as the Normal bot would or, to `explore`, by some other plan."""

    @abstractmethod
    def moment(self, state: S) -> tuple[str, float] | None:
        """Names the point of the turn, with the share of the time left that it deserves.

        A plan is kept until the name changes. None if this decision needs no new search.
        """

    @abstractmethod
    def note(self, plan: P) -> object:
        """`plan` as plain data: a list of moves in notation, if it is one."""

    @abstractmethod
    def next_move(self, state: S, note: object) -> tuple[Action, object]:
        """The next action of a noted plan, or of none, and the note for what is left of it."""

    @abstractmethod
    def features(self, state: S) -> Features:
        """The network's inputs at the start of a turn. They must suit any map and house rules."""

    @abstractmethod
    def turn_ends(self, state: S) -> list[S]:
        """Equally likely ends of this turn as the bot would play it, always on the same dice."""

    def chances(self, state: S) -> Sequence[float]:
        """Each seat's chance of winning, at the start of a turn or the end of the game."""
        if state.over:
            return shares(state, self.game.players)
        return self.network.chances(self.features(state))

    def calibrated_chances(self, state: S) -> list[float]:
        """As `chances`, but to be shown to people: the search needs only their order."""
        return self.network.calibrated(self.chances(state))


@lru_cache(maxsize=16)
def planner_for(kind: type[Planner[State, object]], game: Game[State]) -> Planner[State, object]:
    """Planners keep caches, so there is one per game."""
    return kind(game)


class HeuristicBot:
    def __init__(self, kind: type[Planner[State, object]]) -> None:
        self._kind = kind

    def choose(self, view: View[State], budget: Budget) -> Action:
        return planner_for(self._kind, view.game).heuristic(view.state)


class SearchBot(HeuristicBot):
    def choose(self, view: View[State], budget: Budget) -> Action:
        planner, notes = planner_for(self._kind, view.game), budget.notes
        moment = planner.moment(view.state)
        if moment and moment[0] != notes.get("moment"):
            verdict = self.search(planner, view, budget.seconds * moment[1], budget)
            notes.update(moment=moment[0], plan=planner.note(verdict.plan))
        action, notes["plan"] = planner.next_move(view.state, notes.get("plan"))
        return action

    def search(
        self, planner: Planner[State, P], view: View[State], seconds: float, budget: Budget
    ) -> Verdict[P]:
        return Search(planner, view.deal, budget.rng).run(seconds, budget.simulations)
