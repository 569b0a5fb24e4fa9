"""Finding puzzles in seeded games among the bots, and grading them."""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from math import log2
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from whomp.ai.bot import Budget, Notes
from whomp.ai.roster import GAME_BOTS, STAND_IN, make_bot
from whomp.core.errors import IllegalAction
from whomp.core.game import CHANCE, Game, State, View
from whomp.core.goal import Goal
from whomp.core.practice.puzzle import Puzzle, PuzzleTable
from whomp.core.registry import goals_of, new_game

EASY_TRIES = 20  # the Easy bot breaks ties by lot, and must miss every time
_ROUND_CAP, _OTHER_ROLLS = 30, 12
_EASIEST, _HARDEST = 900, 2100


class Find(NamedTuple):
    puzzle: Puzzle  # not yet rated
    hardness: float


def bot_solves(level: str, goal: Goal[State], solution: Sequence[str], seed: int) -> bool | None:
    """Return whether the bot solves the puzzle. A first move that is refused is a miss.

    Returns None if a later move is refused, which is no fair miss.
    """
    table, bot = PuzzleTable(goal, solution), make_bot(level, goal.game.name)
    budget = Budget(rng=Random(seed))
    while table.verdict is None:
        try:
            table.play(goal.seat, bot.choose(table.view(goal.seat), budget))
        except IllegalAction:
            return None if table.moves else False
    return table.verdict.solved


def _positions(game: Game[State], rng: Random) -> Iterator[State]:
    """Yield the positions of one game, and some that other dice at a turn's start would bring."""
    makers = rng.choices(GAME_BOTS[game.name].league, k=game.players)
    state, bots, notes = game.start(), [make() for make in makers], Notes()
    turn = None
    while not state.over and state.round <= _ROUND_CAP:
        if (seat := state.actor) == CHANCE:
            move, opens_turn = game.chance(state, rng), turn != (state.round, state.turn)
            for _ in range(_OTHER_ROLLS if opens_turn else 0):
                game.apply(instead := state.copy(), game.chance(state, rng))
                yield instead
        else:
            yield state
            chosen = bots[seat].choose(View(game, state, seat), Budget(rng=rng, notes=notes))
            move = game.as_action(chosen, state)
        turn = state.round, state.turn
        game.apply(state, move)


def mine_game(name: str, kinds: Collection[str], seed: int) -> list[Find]:
    """Return the puzzles found from `seed`: at most one of each kind, so that none are alike."""
    goals = (goals_of(name)[kind] for kind in kinds)
    by_rules = groupby(goals, key=lambda goal: goal.found_under)
    return [find for rules, alike in by_rules for find in _mine(name, rules, list(alike), seed)]


def _mine(
    name: str, rules: Mapping[str, str], wanted: list[type[Goal[State]]], seed: int
) -> Iterator[Find]:
    rng = Random(seed)
    game, first_round = new_game(name, rng.choice((2, 3, 4))), rng.randint(1, 6)
    for state in _positions(new_game(name, game.players, rules=rules), rng):
        for goal_type in list(wanted) if state.round >= first_round else ():
            goal = goal_type.found_in(game, state)
            if goal and (find := _as_puzzle(goal)):
                wanted.remove(goal_type)
                yield find
        if not wanted:
            return


def _as_puzzle(goal: Goal[State]) -> Find | None:
    game, best = goal.game, goal.best_answer()
    solution, position = tuple(map(game.format, best)), game.format_position(goal.start)
    tries = (bot_solves("greedy", goal, solution, seed) for seed in range(EASY_TRIES))
    if not best or any(solved is not False for solved in tries):
        return None
    hardness = len(best) + log2(len(game.moves(goal.start))) + 2 * goal.is_obscure(best)
    hardness += 0 if bot_solves(STAND_IN, goal, solution, 0) else 3
    puzzle_id = hashlib.sha256(f"{goal.kind} {position}".encode()).hexdigest()[:6]
    puzzle = Puzzle(puzzle_id, game.name, goal.kind, 0, goal.sentence, solution, position)
    return Find(puzzle, hardness)


def graded(finds: Sequence[Find]) -> list[Puzzle]:
    """Return the puzzles with ratings, which for each kind are spread evenly by hardness."""
    puzzles = []
    for kind in {find.puzzle.kind for find in finds}:
        alike = sorted((f for f in finds if f.puzzle.kind == kind), key=lambda find: find.hardness)
        for rank, find in enumerate(alike):
            rating = _EASIEST + (_HARDEST - _EASIEST) * (rank + 0.5) / len(alike)
            puzzles.append(replace(find.puzzle, rating=int(round(rating, -1))))
    return sorted(puzzles, key=lambda puzzle: (puzzle.rating, puzzle.id))
