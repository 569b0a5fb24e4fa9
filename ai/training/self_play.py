"""Seeded games of a planner against itself, as the network's inputs and what it should say."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from whomp.ai.compiling import Records
from whomp.ai.planner import AnyPlanner, Model, SearchBot
from whomp.ai.roster import GAME_BOTS
from whomp.ai.training.gradients import Batch
from whomp.ai.training.league import play_until
from whomp.ai.training.tables import some_game
from whomp.ai.weights import Weights
from whomp.core.game import CHANCE, NOBODY, Game, State

ROUND_CAP = 50
_FROM_THE_LEAGUE = 0.6  # share of the games
_LEAGUE_ROUNDS = 1, 1, 1, 2, 3, 5  # self-play takes over in one of these rounds
_EXPLORING = 0.12  # share of the turns in which another plan than the best may be taken
_EXPLORING_IN_SET_UP = 0.4
_DISCOUNT = 0.92  # on points that are a round further off
_IMPATIENCE = 0.002  # a turn takes this share off any lead, so that a leader makes haste
_LAMBDA = 0.75  # targets blend the result with the next positions' chances: less noise

Example = tuple[ArrayLike, ...]  # one row of a `Batch`
_planners: dict[Game[State], AnyPlanner] = {}


def planner_with(weights: Weights, game: Game[State]) -> AnyPlanner:
    if game not in _planners:
        _planners[game] = GAME_BOTS[game.name].planner()(game, weights)
    _planners[game].use(weights)
    return _planners[game]


def self_play(name: str, weights: Weights, seeds: Iterable[int]) -> list[Batch]:
    """Play a game for each seed, and return the examples in a batch for each size of table."""
    examples: dict[int, list[Example]] = defaultdict(list)
    for seed in seeds:
        rng = Random(seed)
        game = some_game(name, rng)
        planner = planner_with(weights, game)
        state = _opening(planner, rng)
        examples[game.players] += play_out(planner, planner.model(state), rng)
    return [Batch(*map(np.array, zip(*rows, strict=True))) for rows in examples.values() if rows]


def _opening(planner: AnyPlanner, rng: Random) -> State:
    game, league = planner.game, GAME_BOTS[planner.game.name].league
    if rng.random() < _FROM_THE_LEAGUE:
        entrants = [*(make() for make in league), SearchBot(lambda _: planner)]
        bots = rng.choices(entrants, k=game.players)
        return play_until(game, bots, rng.choice(_LEAGUE_ROUNDS), rng)[-1]
    state = game.start()
    game.apply(state, game.chance(state, rng))
    return state


def play_out(planner: AnyPlanner, model: Records[Model], rng: Random) -> Iterator[Example]:
    """Play the game out, and yield an example with TD(lambda) targets for each turn.

    A turn that explores is left out, since it says nothing of the position before it.
    """
    position, turns = model[0], []
    while position.actor != NOBODY and position.round_ <= ROUND_CAP:
        chances, judged = planner.chances(model), planner.last_judged()
        explores = rng.random() < (_EXPLORING if position.round_ else _EXPLORING_IN_SET_UP)
        discount = _DISCOUNT ** (1 / planner.game.players) if position.round_ else 1
        if explores:
            _explore(planner, model, rng)
        else:
            planner.play_turn(model, rng)
        turns.append((chances, judged, explores, discount))
    target, later = planner.chances(model), None
    for chances, judged, explores, discount in reversed(turns):
        if explores or later is None:
            to_come = judged.forecasts
        else:
            to_come = later - judged.scores - (1 - discount) * to_come
        if explores:
            target = chances
        else:
            alive = chances > 0
            target = target + _IMPATIENCE * (alive / alive.sum(dtype=np.float32) - target)
            yield judged.sites, judged.seats, judged.scores, judged.stakes, target, to_come
            target = _LAMBDA * target + (1 - _LAMBDA) * chances
            to_come = _LAMBDA * to_come + (1 - _LAMBDA) * judged.forecasts
        later = judged.scores + to_come


def _explore(planner: AnyPlanner, model: Records[Model], rng: Random) -> None:
    position = model[0]
    turn = position.round_, position.turn
    while position.actor != NOBODY and (position.round_, position.turn) == turn:
        if position.actor == CHANCE:
            planner.resolve_chance(model, rng.random())
        else:
            plans = planner.ranked(model, rng.choice((1, planner.root_width)))
            planner.play(model, plans[int(len(plans) * rng.random() ** 1.5)], rng)
