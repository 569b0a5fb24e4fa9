"""Monte Carlo tree search for any number of seats, with chance and hidden cards.

It knows no game. A `Domain` proposes a few plans for each decision, plays them out and values
positions. Below the root, plans are picked by PUCT under progressive widening. At the root, the
surviving plans all meet the same deals and dice, and the weaker half is dropped as time passes.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from math import ceil, log, log2, sqrt
from random import Random
from time import perf_counter
from typing import Generic, TypeVar

from whomp.core.game import CHANCE, NOBODY

S = TypeVar("S")
P = TypeVar("P")

_GOLDEN_FRACTION = 0.6180339887498949
_ROUNDS_BEFORE_DROPPING = 12
_SHARE_BEFORE_DROPPING = 0.3  # of the budget: until then the replies below are still being found
_CLEARLY_WORSE = 3.0  # standard errors


class Domain(ABC, Generic[S, P]):
    """What the search needs to know of a game."""

    exploration = 1.0
    widening = 0.5  # a node with n visits may try 1 + widening * sqrt(n) plans
    prior_weight = 0.0  # at the root, a plan's total reward gains this times its log prior

    @abstractmethod
    def actor(self, state: S) -> int:
        """The deciding seat, `CHANCE` or `NOBODY`."""

    @abstractmethod
    def plans(self, state: S, root: bool) -> Sequence[tuple[P, float]]:
        """The deciding seat's plans with their priors, the likeliest first.

        They are reused in later deals, so they must be playable whatever is hidden.
        """

    @abstractmethod
    def follow(self, state: S, plan: P, rng: Random) -> Hashable:
        """Play `plan` on `state`, and return what tells its visible outcomes apart."""

    def resolve_chance(self, state: S, quantile: float) -> Hashable:
        """If `actor` is ever `CHANCE`: play the outcome at `quantile` of its odds, and name it."""
        raise NotImplementedError

    @abstractmethod
    def evaluate(self, state: S, rng: Random) -> Sequence[float]:
        """Each seat's chance of winning, or its share of the win. May play on in `state`."""


@dataclass(frozen=True)
class SearchResult(Generic[P]):
    plan: P
    simulations: int


class _Node(Generic[P]):
    __slots__ = ("children", "counts", "offset", "plans", "rewards", "visits")

    def __init__(self) -> None:
        self.visits = 0
        self.offset = 0.0
        self.plans: Sequence[tuple[P, float]] = ()
        self.counts: list[int] = []
        self.rewards: list[float] = []  # for the seat that decides here
        self.children: dict[Hashable, _Node[P]] = {}


class Search(Generic[S, P]):
    """The search for one decision. `deal` makes a full position from what the seat knows."""

    def __init__(self, domain: Domain[S, P], deal: Callable[[Random], S], rng: Random) -> None:
        self._domain = domain
        self._deal = deal
        self._rng = rng
        self._root = _Node[P]()

    def run(self, seconds: float, simulations: int | None = None) -> SearchResult[P]:
        """Search for `seconds` or, if given, for a repeatable number of `simulations`."""
        started = perf_counter()
        state = self._deal(self._rng)
        seat, plans = self._domain.actor(state), self._domain.plans(state, root=True)
        self._expand(self._root, plans)
        results: list[list[float]] = [[] for _ in plans]
        alive = list(range(len(plans)))
        halvings = ceil(log2(len(plans)))
        done, slowest = 0, 0.0

        def progress() -> float:
            if simulations is not None:
                return done / simulations if simulations else 1.0
            return (perf_counter() - started + slowest) / seconds if seconds > 0 else 1.0

        def merit(choice: int) -> float:
            return sum(results[choice]) + self._domain.prior_weight * log(plans[choice][1] + 1e-30)

        while len(alive) > 1:
            seed, rewards = self._rng.getrandbits(64), []
            for choice in alive:
                if progress() >= 1:  # a part round would compare plans on different dice
                    return SearchResult(plans[alive[0]][0], done)
                before = perf_counter()
                rewards.append(self._simulate(choice, Random(seed))[seat])
                slowest = max(slowest * 0.9, perf_counter() - before)
                done += 1
            for choice, reward in zip(alive, rewards, strict=True):
                results[choice].append(reward)
            alive.sort(key=merit, reverse=True)
            width = max(2, ceil(len(plans) / 2 ** int(min(progress(), 1) * halvings)))
            best, *rest = alive[:width]
            if progress() > _SHARE_BEFORE_DROPPING:
                rest = [c for c in rest if not _clearly_worse(results[c], results[best])]
            alive = [best, *rest]
        return SearchResult(plans[alive[0]][0], done)

    def _simulate(self, choice: int, rng: Random) -> Sequence[float]:
        domain, node, state = self._domain, self._root, self._deal(rng)
        path: list[tuple[_Node[P], int, int]] = []
        while (actor := domain.actor(state)) != NOBODY:
            node.visits += 1
            if actor == CHANCE:
                # Evenly spread quantiles cover the dice sooner than independent rolls would.
                draw = rng.random()
                node.offset = draw if node.visits == 1 else (node.offset + _GOLDEN_FRACTION) % 1
                node = node.children.setdefault(domain.resolve_chance(state, node.offset), _Node())
                continue
            if not node.plans:
                self._expand(node, domain.plans(state, root=False))
            if node is not self._root:
                choice = self._select(node)
            path.append((node, choice, actor))
            outcome = choice, domain.follow(state, node.plans[choice][0], rng)
            if outcome not in node.children:
                node.children[outcome] = _Node()
                break
            node = node.children[outcome]
        rewards = domain.evaluate(state, rng)
        for node, choice, seat in path:
            node.counts[choice] += 1
            node.rewards[choice] += rewards[seat]
        return rewards

    @staticmethod
    def _expand(node: _Node[P], plans: Sequence[tuple[P, float]]) -> None:
        node.plans, node.counts, node.rewards = plans, [0] * len(plans), [0.0] * len(plans)

    def _select(self, node: _Node[P]) -> int:
        root_of_visits = sqrt(node.visits)
        width = min(len(node.plans), 1 + int(self._domain.widening * root_of_visits))
        if not node.counts[width - 1]:
            return node.counts.index(0)
        pull = self._domain.exploration * root_of_visits
        return max(
            range(width),
            key=lambda plan: (
                node.rewards[plan] / node.counts[plan]
                + pull * node.plans[plan][1] / (1 + node.counts[plan])
            ),
        )


def _clearly_worse(rewards: list[float], best: list[float]) -> bool:
    rounds = len(rewards)
    if rounds < _ROUNDS_BEFORE_DROPPING:
        return False
    gaps = [better - worse for better, worse in zip(best, rewards, strict=True)]
    mean = sum(gaps) / rounds
    variance = sum((gap - mean) ** 2 for gap in gaps) / (rounds - 1)
    return mean > _CLEARLY_WORSE * sqrt(variance / rounds)
