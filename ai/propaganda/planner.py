"""Propaganda for the search: a plan is the rest of a turn, move by move."""

from bisect import bisect
from collections.abc import Hashable, Sequence
from itertools import accumulate
from math import exp
from pathlib import Path
from random import Random

from whomp.ai.planner import Features, Planner
from whomp.ai.propaganda.features import features
from whomp.ai.propaganda.gathering import ROLL_CHANCES, turns_table
from whomp.ai.propaganda.judge import Judge
from whomp.ai.propaganda.turns import Moves, best_lines, drop_delayed_claims, play_turn
from whomp.core.game import CHANCE, Action
from whomp.core.propaganda.actions import DECLARE, PASS, Roll
from whomp.core.propaganda.rules import ROLLS, Propaganda
from whomp.core.propaganda.state import UNPLACED, Position

_QUANTILES = list(accumulate(ROLL_CHANCES.values()))[:-1]
_TEMPERATURE = 0.02  # a gap in the chance of winning that makes a prior e times smaller
_ROOT_WIDTH, _ROOT_PLANS, _INNER_PLANS = 4, 6, 3


def _roll_of(total: int) -> Roll:
    return Roll(total // 2, total - total // 2)


class PropagandaPlanner(Planner[Position, Moves]):
    weights = Path(__file__).with_name("weights.json")
    exploration = 0.1
    widening = 0.4
    prior_weight = 4 * _TEMPERATURE  # the plain evaluation counts as four simulations

    def __init__(self, game: Propaganda) -> None:
        super().__init__(game)
        self._judge = Judge(game)

    def prepare(self, search: bool) -> None:
        super().prepare(search)
        turns_table()

    def heuristic(self, state: Position) -> Action:
        return best_lines(self._judge, state, 1)[0][1][0]

    def play_turn(self, state: Position, rng: Random, explore: bool = False) -> None:
        play_turn(self._judge, state, rng, explore)

    def plans(self, state: Position, root: bool) -> Sequence[tuple[Moves, float]]:
        lines = best_lines(self._judge, state, _ROOT_WIDTH if root else 1)
        if state.phase == "place":
            values = [value / 100 for value, _, _ in lines]
        else:
            lines = drop_delayed_claims(self._judge, state, lines)
            lines = lines if root else lines[:5]
            values = [chances[state.actor] for chances in self._judged([ln[2] for ln in lines])]
        ranked = sorted(zip(values, range(0, -len(lines), -1), strict=True), reverse=True)
        ranked = ranked[: _ROOT_PLANS if root else _INNER_PLANS]
        odds = [exp((value - ranked[0][0]) / _TEMPERATURE) for value, _ in ranked]
        return [(lines[-i][1], o / sum(odds)) for (_, i), o in zip(ranked, odds, strict=True)]

    def _judged(self, states: list[Position]) -> list[Sequence[float]]:
        plain = [self.features(state) for state in states if state.phase == "roll"]
        batch = iter(self.network.many(plain) if plain else ())
        return [
            next(batch) if state.phase == "roll" else self._chances_after_call(state)
            for state in states
        ]

    def _chances_after_call(self, state: Position) -> Sequence[float]:
        """The chances once a pending call is answered as the network likes best."""
        if state.phase != "declare":
            return self.chances(state)
        answered = [state.copy(), state.copy()]
        self.game.apply(answered[0], DECLARE)
        self.game.apply(answered[1], PASS)
        return max(self._judged(answered), key=lambda chances: chances[state.actor])

    def follow(self, state: Position, plan: Moves, rng: Random) -> Hashable:
        for move in plan:
            self.game.apply(state, move)
        return None

    def resolve_chance(self, state: Position, quantile: float) -> Hashable:
        total = 2 + bisect(_QUANTILES, quantile)
        self.game.apply(state, _roll_of(total))
        return total

    def evaluate(self, state: Position, rng: Random) -> Sequence[float]:
        while state.phase == "place":
            self.play_turn(state, rng)
        return self._chances_after_call(state)

    def turn_ends(self, state: Position) -> list[Position]:
        def end_of(roll: Roll | None) -> Position:
            end = state.copy()
            self.follow(end, (roll,) if roll else (), Random())
            while end.actor >= 0:
                self.follow(end, self.plans(end, root=False)[0][0], Random())
            return end

        if state.actor != CHANCE:
            return [end_of(None)]
        ends = {total: end_of(_roll_of(total)) for total in ROLL_CHANCES}
        return [ends[roll.first + roll.second] for roll in ROLLS]

    def moment(self, state: Position) -> tuple[str, float] | None:
        if state.phase == "place":
            in_hand = state.tokens_of(state.turn).count(UNPLACED)
            return f"place {in_hand}", 0.9 / in_hand
        if state.phase == "declare":
            return "declare", 0.8
        may_declare = state.scores[state.turn] + max(self.game.board.points)
        return "turn", 0.7 if may_declare >= self._judge.game.points_to_declare(state) else 0.92

    def note(self, plan: Moves) -> object:
        return [self.game.format(move) for move in plan]

    def next_move(self, state: Position, note: object) -> tuple[Action, object]:
        if not (isinstance(note, list) and note):
            return self.heuristic(state), None
        return self.game.parse(note[0], state), note[1:]

    def features(self, state: Position) -> Features:
        return features(self._judge, state)
