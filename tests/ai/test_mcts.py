"""The search, on tiny games whose best move is known."""

from random import Random

import pytest
from msgspec.structs import replace

from whomp.ai.mcts import Domain, Search
from whomp.core import CHANCE, NOBODY
from whomp.core.game import State
from whomp.core.practice.review import shares


class Spot(State):
    node: object = None
    secret: int = 0

    def copy(self):
        return replace(self)


class Tree(Domain):
    """A node is a winner's seat, (seat, {move: node}), (CHANCE, [node, ...]) or secret -> node."""

    def __init__(self, root, players):
        self.root, self.players = root, players

    def deal(self, rng):
        state = Spot(order=tuple(range(self.players)), secret=rng.randrange(4))
        self._enter(state, self.root)
        return state

    def _enter(self, state, node):
        node = node(state.secret) if callable(node) else node
        if isinstance(node, int):
            state.actor, state.winners = NOBODY, (node,)
        else:
            state.actor, state.node = node

    def actor(self, state):
        return state.actor

    def plans(self, state, root):
        return [(move, 1 / len(state.node)) for move in state.node]

    def follow(self, state, plan, rng):
        self._enter(state, state.node[plan])

    def resolve_chance(self, state, quantile):
        face = int(quantile * len(state.node))
        self._enter(state, state.node[face])
        return face

    def evaluate(self, state, rng):
        return shares(state, self.players) if state.over else [1 / self.players] * self.players


def search(root, players=2, seed=0, simulations=1500):
    tree = Tree(root, players)
    return Search(tree, tree.deal, Random(seed)).run(0, simulations)


def nim(stones, seat=0):
    return (
        seat,
        {n: seat if n == stones else nim(stones - n, 1 - seat) for n in (1, 2) if n <= stones},
    )


@pytest.mark.parametrize(("stones", "take"), [(4, 1), (5, 2), (7, 1), (8, 2)])
def test_nim(stones, take):
    assert search(nim(stones)).plan == take


@pytest.mark.parametrize("seed", range(3))
def test_each_of_three_players_plays_for_itself(seed):
    # Seat 1 could hand seat 2 a sure win, but prefers its own coin toss against seat 0.
    trust = (1, {"spite": 2, "toss": (CHANCE, [0, 1])})
    lottery = (CHANCE, [0, 1, 2, 2, 2])
    trap = (2, {"blunder": 0, "also a blunder": 0, "win": 2})
    assert search((0, {"lottery": lottery, "trap": trap, "trust": trust}), 3, seed).plan == "trust"


@pytest.mark.parametrize("seed", range(3))
def test_chance_is_averaged_not_maximised(seed):
    second_try = (0, {"give up": 1, "roll again": (CHANCE, [0, 1, 1])})
    root = (
        0,
        {
            "even": (CHANCE, [0, 1]),
            "two tries": (CHANCE, [0, 0, *[second_try] * 3]),
            "long": (CHANCE, [0, 1, 1]),
        },
    )
    assert search(root, seed=seed, simulations=3000).plan == "two tries"


def test_hidden_cards_are_dealt_afresh_and_never_seen():
    guess = (0, {n: (lambda secret, n=n: int(secret != n)) for n in range(4)})
    root = (0, {"guess the card": guess, "toss": (CHANCE, [0, 1])})
    assert {search(root, seed=seed).plan for seed in range(4)} == {"toss"}


def test_a_forced_move_takes_no_simulation_and_a_budget_is_kept():
    assert search((0, {"only": 1})).simulations == 0
    assert search(nim(12), simulations=10) == search(nim(12), simulations=10)
    assert search(nim(12), simulations=10).simulations == 10
