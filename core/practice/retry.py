"""A table at which the rest of one turn is played again."""

from whomp.core.errors import IllegalAction
from whomp.core.game import Action, Game, Orders, State
from whomp.core.practice.review import Moves
from whomp.core.practice.turns import PlayedTurn, is_same_turn
from whomp.core.table import Table


class RetryTable(Table[State]):
    """A table that stops when the turn ends."""

    def __init__(self, game: Game[State], start: State, better: Moves) -> None:
        """`better` is the best that is known from `start`, up to the first dice."""
        self.start, self.better = start, better
        super().__init__(game, position=start)

    @property
    def goes_on(self) -> bool:
        return is_same_turn(self.state, self.start)

    @property
    def turn(self) -> PlayedTurn:
        first = self.history.checkpoints[0].state
        return PlayedTurn(0, first, tuple(step.move for step in self.history.steps))

    def play(self, seat: int, *moves: Action | str) -> None:
        if not self.goes_on:
            raise IllegalAction("the turn is over")
        super().play(seat, *moves)

    def play_automatic(self, orders: Orders) -> bool:
        return self.goes_on and super().play_automatic(orders)
