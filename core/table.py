"""One game in progress: its position, dice, history and undo."""

import hashlib
import secrets
from collections.abc import Iterator, Sequence
from random import Random
from typing import Generic

from whomp.core.errors import IllegalAction, SetupError
from whomp.core.game import CHANCE, Action, EarlyEnding, Event, Game, Orders, S, View
from whomp.core.history import Checkpoint, History, Step


class Table(Generic[S]):
    """Plays checked moves and rolls the dice that follow them.

    Every roll comes from the private seed and the number of rolls before it, so the same moves
    always meet the same dice.
    """

    def __init__(
        self,
        game: Game[S],
        seed: int | None = None,
        position: S | None = None,
        deal_number: int | None = None,
    ) -> None:
        """A new game, or one from `position`, whose hidden cards are dealt. Raises `SetupError`.

        If the game has a book, `deal_number` or else the seed says which of its deals this is.
        """
        if not isinstance(game, Game):
            raise SetupError("a table needs a game: make one with new_game(name, players)")
        self.game = game
        self.seed = fresh_seed() if seed is None else _digest(f"seed {seed}".encode())
        self.rolls = 0
        if position is None:
            self.state = game.start()
        else:
            self.state = game.complete(position, Random(_digest(self.seed + b"deal")))
        self.history = History(game, [], [Checkpoint(0, self.state.copy())])
        if position is None and game.deals_fairly:
            number = seed if deal_number is None and isinstance(seed, int) else deal_number
            self._record(game.fair_deal(self._next_dice(), number), follows=True)
        self._roll()

    @classmethod
    def restore(cls, state: S, history: History[S], seed: bytes, rolls: int) -> "Table[S]":
        """A table at `state`, which need not follow from `history` under today's rules."""
        table = cls.__new__(cls)
        table.game, table.state, table.history = history.game, state, history
        table.seed, table.rolls = seed, rolls
        table._roll()
        return table

    @property
    def goes_on(self) -> bool:
        """Whether play goes on: until the game is over, though a practice table may stop sooner."""
        return not self.state.over

    def view(self, seat: int | None) -> View[S]:
        """What `seat` may see; None is a spectator."""
        return View(self.game, self.state, seat)

    def play(self, seat: int, *moves: Action | str) -> None:
        """Make all the moves, as one for undo, or raise `WhompError` and change nothing."""
        trial = self.state.copy()
        actions = []
        for move in moves:
            if not trial.over and trial.actor != seat:
                raise IllegalAction("it is not your decision")
            actions.append(self.game.as_action(move, trial))
            self.game.check(trial, actions[-1])
            self.game.apply(trial, actions[-1])
        for index, action in enumerate(actions):
            self._record(action, follows=index > 0)
        self._roll()

    def play_automatic(self, orders: Orders) -> bool:
        """Make the deciding seat's move if it has no choice, or a standing order for it."""
        action = None if self.state.over else self.game.automatic(self.state, orders)
        if action is not None:
            self._record(action, follows=True)
            self._roll()
        return action is not None

    def end_early(self, contenders: Sequence[int], how: EarlyEnding = "resignation") -> None:
        """End the game, with the leader among the `contenders`, if any, as its winner.

        An unfinished set-up is first completed at random.
        """
        while not self.state.round:
            self.play(self.state.actor, self.game.random_move(self.state, Random(self.bot_seed())))
        if not self.state.over:
            state, events = self.state.copy(), list[Event]()
            self.game.end_early(state, contenders, how, events)
            self.history.add(Step(CHANCE, how, tuple(events), True), state)
            self.state = state

    def undo(self, seat: int) -> None:
        """Take back `seat`'s last `play`, while the decision is still its own.

        Raises `IllegalAction` once dice were rolled, a card was shown, or play has passed on.
        """
        index, self.state = self._undo_point(seat)
        del self.history.steps[index:]

    def can_undo(self, seat: int) -> bool:
        if not self.history.steps or self.history.steps[-1].actor != seat:
            return False  # the usual case, told without replaying the turn
        try:
            self._undo_point(seat)
        except IllegalAction:
            return False
        return True

    def _undo_point(self, seat: int) -> tuple[int, S]:
        """The step that `undo` goes back to, and the position before it."""
        history, steps = self.history, self.history.steps
        positions = {at: state.copy() for at, state in history.walk(-1, len(steps))}
        for index in range(len(steps) - 1, history.checkpoints[-1].step - 1, -1):
            step = steps[index]
            if step.actor == CHANCE:
                raise IllegalAction("nothing to undo since the last roll")
            if step.actor != seat or self.state.actor != seat:
                break
            before = positions.get(index)
            if before is None or index + 1 not in positions:
                break
            if reason := self.game.irreversible(before, self.game.parse(step.move, before)):
                raise IllegalAction(reason)
            if not step.follows:
                return index, before
        raise IllegalAction("nothing to undo")

    def branch(self, step: int) -> "Table[S]":
        """A new table from the position after `step` steps, with fresh dice.

        Cards that were hidden are dealt again unless this game is over.
        """
        reached, state = self.position(step)
        steps = self.history.steps[:reached]
        marks = [mark for mark in self.history.checkpoints if mark.step <= reached]
        if not self.state.over:
            state = View(self.game, state, None).deal(Random())
            # The old draws would tell what the hands of the original game still hold.
            steps = [self._public(step) for step in steps]
            marks = [
                Checkpoint(m.step, View(self.game, m.state, None).deal(Random())) for m in marks
            ]
            marks = [*(mark for mark in marks if mark.step < reached), Checkpoint(reached, state)]
        return Table.restore(state.copy(), History(self.game, steps, marks), fresh_seed(), 0)

    def position(self, step: int) -> tuple[int, S]:
        """As `History.position`, but the last position is always the table's own."""
        if step >= len(self.history.steps):
            return len(self.history.steps), self.state.copy()
        return self.history.position(max(step, 0))

    def events(self, seat: int | None, start: int = 0) -> Iterator[Sequence[Event]]:
        """For each step from `start`, its events as `seat` may know them."""
        redact = self.game.redact_event
        for step in self.history.steps[start:]:
            yield tuple(redact(event, seat) for event in step.events)

    def bot_seed(self) -> int:
        """A seed for the deciding bot, from which the table's own cannot be worked out."""
        return int.from_bytes(_digest(self.seed + f"bot {len(self.history.steps)}".encode())[:7])

    def _public(self, step: Step[Event]) -> Step[Event]:
        events = tuple(self.game.redact_event(event, None) for event in step.events)
        return step if events == step.events else Step(step.actor, "?", events, step.follows)

    def _roll(self) -> None:
        while self.state.actor == CHANCE and self.goes_on:
            self._record(self.game.chance(self.state, self._next_dice()), follows=True)

    def _next_dice(self) -> Random:
        rng = Random(_digest(self.seed + f"roll {self.rolls}".encode()))
        self.rolls += 1
        return rng

    def _record(self, action: Action, follows: bool) -> None:
        # On a copy, so that an interruption leaves a whole position to save.
        state = self.state.copy()
        events: list[Event] = []
        self.game.apply(state, action, events)
        step = Step(self.state.actor, self.game.format(action), tuple(events), follows)
        self.history.add(step, state)
        self.state = state


def fresh_seed() -> bytes:
    return secrets.token_bytes(16)


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]
