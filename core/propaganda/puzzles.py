"""Propaganda's puzzles. Each is one turn, whose dice are given."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import ClassVar, Self

from msgspec.structs import replace

from whomp.core.game import Action, Game
from whomp.core.goal import Actions, Goal, Verdict
from whomp.core.notation import SEAT_NAMES
from whomp.core.propaganda.actions import MoveToken, Roll
from whomp.core.propaganda.enumeration import claiming_turns, whole_turns
from whomp.core.propaganda.options import FREE_CALL_ROUND, HIGHEST_PUSH_ROLL
from whomp.core.propaganda.rules import ROLLS, Propaganda
from whomp.core.propaganda.state import NO_CALL, UNCLAIMED, VALUES, Position, owner_of
from whomp.core.text import counted

_ONE_ROLL_A_TOTAL = list({roll.first + roll.second: roll for roll in ROLLS}.values())[::-1]
_LEAST_THREAT = 15  # of the 36 rolls
_MOST_TURNS = 1000  # a position with this many ways to play the turn is no puzzle
_MOST_ANSWERS = 0.1  # the largest share of those ways that may solve it


class _TurnGoal(Goal[Position]):
    game: Propaganda

    @classmethod
    def found_in(cls, game: Game[Position], state: Position) -> Self | None:
        rolled_no_push = state.phase == "move" and state.budget > HIGHEST_PUSH_ROLL
        has_just_rolled = state.phase == "push" or rolled_no_push
        if not has_just_rolled or state.budget != sum(state.dice) or state.round >= FREE_CALL_ROUND:
            return None
        goal = cls(game, state.copy())
        return goal if goal._applies() and goal.game.claimable(state) is None else None

    def _applies(self) -> bool:
        """Whether nobody is near the end of the game, so that only the goal matters."""
        start, most = self.start, max(self.game.board.points)
        return start.declarer == NO_CALL and max(start.scores) + most < self.game.options.target

    def judge(
        self, moves: Sequence[Action], state: Position, best: Sequence[Action]
    ) -> Verdict | None:
        return None if state.phase in ("push", "move") else self._judge_turn(state)

    def _judge_turn(self, end: Position) -> Verdict:
        raise NotImplementedError

    def is_obscure(self, best: Sequence[Action]) -> bool:
        """Whether the answer's first push whomps a token."""
        for count, move in enumerate(best):
            if isinstance(move, MoveToken) and owner_of(move.token) != self.seat:
                return bool(self.game.resistance(self.after(best[:count]), move.token, move.land))
        return False


class Claim(_TurnGoal):
    kind = "claim"

    @property
    def sentence(self) -> str:
        return "Claim a territory in this turn."

    @property
    def _needed(self) -> int:
        return 1

    def best_answer(self) -> Actions:
        points = self.game.board.points
        claims = claiming_turns(self.game, self.start)
        return min(
            (moves for land, moves in claims if points[land] >= self._needed), key=len, default=()
        )

    def _judge_turn(self, end: Position) -> Verdict:
        names, (home, *others) = self.game.board.names, end.tokens_of(self.seat)
        gain = end.scores[self.seat] - self.start.scores[self.seat]
        if gain >= self._needed:
            return Verdict(True, f"You claim {names[home]}, for {gain}.")
        if gain:
            return Verdict(False, f"{names[home]} brings {gain}, and you need {self._needed}.")
        for value, land in zip(VALUES[1:], others, strict=True):
            if land != home:
                apart = f"Your 8 is in {names[home]}, but your {value} is in {names[land]}"
                return Verdict(False, f"{apart}: you claim nothing.")
        assert end.claims[home] != UNCLAIMED
        return Verdict(False, f"{names[home]} has been claimed already.")


class StopTheCall(Claim):
    kind = "call"
    found_under: ClassVar = {"target": "99"}  # nobody declares, so many turns can be puzzles

    @classmethod
    def found_in(cls, game: Game[Position], state: Position) -> Self | None:
        """Return the goal as if the previous player had declared, or None if it does not apply."""
        last = state.order[state.order.index(state.turn) - 1]
        return super().found_in(game, replace(state, declarer=last))

    def _applies(self) -> bool:
        scores, declarer = self.start.scores, self.start.declarer
        return scores[declarer] == max(scores) >= self.game.options.target

    @property
    def sentence(self) -> str:
        declarer, needed = SEAT_NAMES[self.start.declarer], counted(self._needed, "point")
        return f"{declarer} has declared, and wins unless you claim at least {needed} in this turn."

    @property
    def _needed(self) -> int:
        return self.game.points_to_declare(self.start) - self.start.scores[self.seat]


class BreakTheClaim(_TurnGoal):
    kind = "break"

    def _applies(self) -> bool:
        """Also require two players: with more tokens to push, the proof would be too slow."""
        return self.game.players == 2 and super()._applies()

    @property
    def _rival(self) -> str:
        return SEAT_NAMES[self.next_seat]

    @property
    def sentence(self) -> str:
        return f"{self._rival} is about to claim. Leave {self._rival} no roll that does it."

    def _claims(self, end: Position) -> Iterator[tuple[Roll, int, Actions]]:
        """Yield (roll, territory, moves) for each dice total that lets the next player claim.

        The highest total comes first.
        """
        for roll in _ONE_ROLL_A_TOTAL:
            self.game.apply(rolled := end.copy(), roll)
            for land, moves in islice(claiming_turns(self.game, rolled), 1):
                yield roll, land, moves

    def _claiming_rolls(self, end: Position) -> int:
        totals = {roll.first + roll.second for roll, _, _ in self._claims(end)}
        return sum(roll.first + roll.second in totals for roll in ROLLS)

    def best_answer(self) -> Actions:
        idle = self.after(next(whole_turns(self.game, self.start)))
        if self._claiming_rolls(idle) < _LEAST_THREAT:
            return ()
        turns = list(islice(whole_turns(self.game, self.start), _MOST_TURNS))
        answers = []
        for turn in turns if len(turns) < _MOST_TURNS else ():
            if next(self._claims(self.after(turn)), None) is None:
                answers.append(turn)
            if len(answers) > _MOST_ANSWERS * len(turns):
                return ()
        return min(answers, key=len, default=())

    def _judge_turn(self, end: Position) -> Verdict:
        if not (claims := list(self._claims(end))):
            return Verdict(True, f"Whatever {self._rival} rolls, there is no claim.")
        (roll, land, moves), rolls = claims[-1], self._claiming_rolls(end)
        text = (
            f"{self._rival} rolls {roll.first + roll.second} and claims "
            f"{self.game.board.names[land]}. {rolls} of the 36 rolls would claim."
        )
        return Verdict(False, text, reply=tuple(map(self.game.format, (roll, *moves))))


GOALS = Claim, StopTheCall, BreakTheClaim
