"""A planner's seeded practice games, as the network's inputs and what it should say."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random

import numpy as np

from whomp.ai.compiling import Records
from whomp.ai.planner import AnyPlanner, Model, SearchBot
from whomp.ai.roster import GAME_BOTS
from whomp.ai.training.examples import Example, examples_of, judge_turn
from whomp.ai.training.gradients import Batch
from whomp.ai.training.league import play_until
from whomp.ai.training.racers import racers_share, some_racer
from whomp.ai.training.tables import FROM_THE_LEAGUE, some_game
from whomp.ai.weights import Weights
from whomp.core.game import CHANCE, NOBODY, Game, State

ROUND_CAP = 50
_LEAGUE_ROUNDS = 1, 1, 1, 2, 3, 5  # self-play takes over in one of these rounds
_EXPLORING = 0.12  # share of the turns in which another plan than the best may be taken
_EXPLORING_IN_SET_UP = 0.4
_LAMBDA = 0.75  # of `examples_of`: the rest is the next turns' chances, which have less noise
_LAMBDA_AMONG_RACERS = 0.85  # higher, so that a result reaches back to the set-up

_planners: dict[Game[State], AnyPlanner] = {}


def planner_with(weights: Weights, game: Game[State]) -> AnyPlanner:
    if game not in _planners:
        _planners[game] = GAME_BOTS[game.name].planner()(game, weights)
    _planners[game].use(weights)
    return _planners[game]


def self_play(
    name: str, weights: Weights, seeds: Iterable[int], meets_racers: bool = False
) -> list[Batch]:
    """Play a game for each seed, and return the examples in a batch for each size of table."""
    examples: dict[int, list[Example]] = defaultdict(list)
    for seed in seeds:
        rng = Random(seed)
        game = some_game(name, rng)
        planner = planner_with(weights, game)
        if meets_racers and rng.random() < racers_share(game.players):
            racer = some_racer(name, planner.input_names, weights.layers, rng)
            rows = _play_among_racers(planner, weights, racer, rng)
        else:
            rows = _play_itself(planner, rng)
        examples[game.players] += rows
    return [Batch(*map(np.array, zip(*rows, strict=True))) for rows in examples.values() if rows]


def _play_itself(planner: AnyPlanner, rng: Random) -> Iterator[Example]:
    model, turns = planner.model(_opening(planner, rng)), []
    while _goes_on(model):
        explores = rng.random() < (_EXPLORING if model[0].round_ else _EXPLORING_IN_SET_UP)
        turns.append(judge_turn(planner, model, explores))
        if explores:
            _explore(planner, model, rng)
        else:
            planner.play_turn(model, rng)
    return examples_of(turns, planner.chances(model), _LAMBDA)


def _play_among_racers(
    planner: AnyPlanner, learner: Weights, racer: Weights, rng: Random
) -> Iterator[Example]:
    """`learner` has one team. Normal sets the others up, since a racer does that badly."""
    game, own_seat = planner.game, rng.randrange(planner.game.players)
    bots = [GAME_BOTS[game.name].normal()] * game.players
    for seat in (own_team := game.team_of[own_seat]):
        bots[seat] = SearchBot(lambda _: planner)
    *set_up, state = play_until(game, bots, 1, rng, first_round=0)
    turns = [judge_turn(planner, planner.model(at)) for at in set_up if at.actor != CHANCE]
    model = planner.model(state)
    while _goes_on(model):
        turns.append(judge_turn(planner, model))
        planner.use(learner if model[0].turn in own_team else racer)
        planner.play_turn(model, rng)
        planner.use(learner)
    return examples_of(turns, planner.chances(model), _LAMBDA_AMONG_RACERS)


def _goes_on(model: Records[Model]) -> bool:
    return bool(model[0].actor != NOBODY and model[0].round_ <= ROUND_CAP)


def _opening(planner: AnyPlanner, rng: Random) -> State:
    game, league = planner.game, GAME_BOTS[planner.game.name].league
    if rng.random() < FROM_THE_LEAGUE[game.name]:
        entrants = [*(make() for make in league), SearchBot(lambda _: planner)]
        bots = rng.choices(entrants, k=game.players)
        return play_until(game, bots, rng.choice(_LEAGUE_ROUNDS), rng)[-1]
    state = game.start()
    game.apply(state, game.chance(state, rng))
    return state


def _explore(planner: AnyPlanner, model: Records[Model], rng: Random) -> None:
    position = model[0]
    turn = position.round_, position.turn
    while position.actor != NOBODY and (position.round_, position.turn) == turn:
        if position.actor == CHANCE:
            planner.resolve_chance(model, rng.random())
        else:
            plans = planner.ranked(model, rng.choice((1, planner.root_width)))
            planner.play(model, plans[int(len(plans) * rng.random() ** 1.5)], rng)
