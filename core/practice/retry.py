"""A table at which one turn of a finished game is played again."""

from whomp.core.errors import IllegalAction
from whomp.core.game import CHANCE, Action, Orders, State
from whomp.core.table import Table


class RetryTable(Table[State]):
    """A table that replays one turn, with the same opening dice, and stops when the turn ends."""

    def __init__(self, original: Table[State], step: int) -> None:
        self.step, self.start = original.position(step)
        self.first_try = [each.move for each in original.history.rest_of_turn(self.step)]
        game, state, self._opening = original.game, self.start.copy(), list[str]()
        while state.actor == CHANCE and len(self._opening) < len(self.first_try):
            self._opening.append(move := self.first_try[len(self._opening)])
            game.apply(state, game.parse(move, state))
        super().__init__(game, position=state)

    @property
    def goes_on(self) -> bool:
        now, start = self.state, self.start
        return not now.over and (now.round, now.turn) == (start.round, start.turn)

    @property
    def second_try(self) -> list[str]:
        return [*self._opening, *(step.move for step in self.history.steps)]

    def play(self, seat: int, *moves: Action | str) -> None:
        if not self.goes_on:
            raise IllegalAction("the turn is over")
        super().play(seat, *moves)

    def play_automatic(self, orders: Orders) -> bool:
        return self.goes_on and super().play_automatic(orders)
