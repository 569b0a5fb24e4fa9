"""The hand-set evaluation of Propaganda, in points."""

from whomp.ai.propaganda.gathering import Outlook, Prospect, chance_of_rolling
from whomp.core.propaganda.rules import Propaganda
from whomp.core.propaganda.state import NO_CALL, Position

_WON = 1000.0
_SQUATTED = 5.0  # a rival's 8 stands on the territory, and will probably claim it
_SAFE_CALL = 0.6  # declare with at least this chance that nobody gets ahead


class Judge:
    def __init__(self, game: Propaganda) -> None:
        self.game = game
        self._outlooks: dict[tuple[int, ...], Outlook] = {}

    def outlook(self, state: Position) -> Outlook:
        outlook = self._outlooks.get(state.claims)
        if outlook is None:
            if len(self._outlooks) > 200:
                self._outlooks.clear()
            outlook = self._outlooks[state.claims] = Outlook(self.game.board, state.claims)
        return outlook

    def prospects(self, state: Position, seat: int) -> list[Prospect]:
        """A seat's prospects, best first, with those under a rival's 8 marked down."""
        prospects = self.outlook(state).prospects(tuple(state.tokens_of(seat)))
        rivals = state.eights()
        del rivals[seat]
        if prospects[0][1] not in rivals:
            return prospects
        marked = [(w - _SQUATTED if at in rivals else w, at, t, c) for w, at, t, c in prospects]
        return sorted(marked, reverse=True)

    def value(self, state: Position, seat: int) -> float:
        """How far `seat` is ahead of its rivals, counting what each is about to gain."""
        if state.over:
            return _WON / len(state.winners) if seat in state.winners else -_WON
        totals = [
            score + self.prospects(state, player)[0][0] for player, score in enumerate(state.scores)
        ]
        own = totals.pop(seat)
        lead = own - (max(totals) + sum(totals) / len(totals)) / 2
        if state.phase != "declare":
            return lead
        if state.declarer != NO_CALL:  # only getting ahead keeps the game going
            lead += _WON / 10
        holds = self.call_holds(state, seat)
        return lead + 20 * holds if holds >= _SAFE_CALL else lead

    def chance_to_reach(self, state: Position, seat: int, score: int) -> float:
        """The chance that `seat` has `score` or more after its next turn."""
        needed = score - state.scores[seat]
        if needed <= 0:
            return 1.0
        points = self.game.board.points
        costs = [cost for _, land, _, cost in self.prospects(state, seat) if points[land] >= needed]
        return chance_of_rolling(min(costs, default=99))

    def call_holds(self, state: Position, seat: int) -> float:
        holds = 1.0
        for rival in range(self.game.players):
            if rival != seat:
                holds *= 1 - self.chance_to_reach(state, rival, state.scores[seat] + 1)
        return holds

    def declares(self, state: Position) -> bool:
        return self.call_holds(state, state.turn) >= _SAFE_CALL
