"""Every shipped puzzle is proved again, and the provers are held to brute force and to dice."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from random import Random

import pytest

from tests.support.games import random_positions
from whomp.ai import mine
from whomp.ai.training.mining import bot_solves
from whomp.core import CHANCE, new_game
from whomp.core.capitals.actions import Attack
from whomp.core.capitals.choices import spare
from whomp.core.capitals.marches import March, surest_way
from whomp.core.practice.puzzle import PuzzleTable, puzzles_of
from whomp.core.propaganda.enumeration import claiming_turns, whole_turns
from whomp.core.registry import GAMES

KINDS = [
    *(("propaganda", kind) for kind in ("claim", "call", "break")),
    *(("capitals", kind) for kind in ("take", "save")),
]
UNASKED = {"defend": "all", "casualties": "cheapest", "roll": "end"}


def of_kind(game, kind):
    return [puzzle for puzzle in puzzles_of(game) if puzzle.kind == kind]


@pytest.mark.parametrize("game", GAMES)
def test_there_are_over_a_hundred_from_easy_to_hard(game):
    puzzles = puzzles_of(game)
    ratings = [puzzle.rating for puzzle in puzzles]
    assert len({p.id for p in puzzles}) == len({p.position for p in puzzles}) == len(puzzles) >= 100
    assert ratings == sorted(ratings) and ratings[-1] - ratings[0] > 1000


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_each_answer_is_best_and_the_easy_bot_misses_it(game, kind):
    """Propaganda's goals are met or not, so meeting one is proof. Capitals' are searched again."""
    assert len(of_kind(game, kind)) >= 40
    for puzzle in of_kind(game, kind):
        table = PuzzleTable(goal := puzzle.pose(), puzzle.solution)
        table.play(goal.seat, *puzzle.solution)
        assert table.verdict.solved and goal.sentence == puzzle.goal, puzzle.id
        assert game == "propaganda" or goal.best_answer() == tuple(table.best), puzzle.id
        assert all(bot_solves("greedy", goal, puzzle.solution, seed) is False for seed in (0, 1))


def test_the_quick_search_for_claims_finds_what_trying_every_turn_does():
    game, claims = new_game("propaganda", 2, board="narrows"), 0
    for state, _ in random_positions(game, 3, 900):
        if state.phase in ("push", "move") and state.budget == sum(state.dice) <= 9:
            by_force = set()
            for turn in whole_turns(game, state):
                end = state.copy()
                for move in turn[:-1]:
                    game.check(end, move)
                    game.apply(end, move)
                by_force.add(game.claimable(end))
            assert {land for land, _ in claiming_turns(game, state)} == by_force - {None}
            claims += len(by_force - {None})
    assert claims > 10


def every_march(game, state, march, target, steps):
    if march.way[-1] == target:
        yield march
    elif steps:
        for land in game.board.neighbours[march.way[-1]]:
            if land not in march.way and state.owners[land] != state.owners[march.way[0]]:
                onward = march.on_to(land, state.units[land])
                yield from every_march(game, state, onward, target, steps - 1)


def wins_with_real_dice(game, start, way, rng):
    state = start.copy()
    for origin, target in pairwise(way):
        if state.owners[origin] != start.turn or sum(state.units[origin]) < 2:
            return False
        game.apply(state, Attack(origin, target, spare(state, game.options, origin)))
        while state.battle:
            rolls = state.actor == CHANCE
            game.apply(state, game.chance(state, rng) if rolls else game.automatic(state, UNASKED))
    return state.winners == (start.turn,)


@pytest.mark.parametrize("number", [0, 25, 50])
def test_the_surest_way_beats_every_other_and_has_the_odds_that_real_dice_give(number):
    puzzle = of_kind("capitals", "take")[number]
    goal, rng = puzzle.pose(), Random(1)
    game, start, origin = goal.game, goal.start, goal.best_answer()[0].origin
    setting_out = March.starting(origin, start.units[origin])
    best = surest_way(game, start, setting_out, *goal.about)
    others = every_march(game, start, setting_out, *goal.about, len(best.way) + 1)
    assert max(march.chance for march in others) == pytest.approx(best.chance)
    wins = sum(wins_with_real_dice(game, start, best.way, rng) for _ in range(1500))
    assert wins / 1500 == pytest.approx(best.chance, abs=0.04)


def test_another_answer_that_is_as_good_counts():
    for puzzle in of_kind("propaganda", "claim"):
        goal = puzzle.pose()
        for _, turn in claiming_turns(goal.game, goal.start):
            table = PuzzleTable(goal, puzzle.solution)
            table.play(goal.seat, *turn)
            assert table.verdict.solved
            if list(turn) != table.best:
                return
    raise AssertionError("no puzzle has a second answer to try")


def test_mining_finds_each_kind(monkeypatch):
    monkeypatch.setattr(mine, "_GAMES_AT_A_TIME", 6)
    with ThreadPoolExecutor(1) as pool:
        puzzles = mine.mine("capitals", 2, pool)
    assert Counter(puzzle.kind for puzzle in puzzles) == {"take": 1, "save": 1}
