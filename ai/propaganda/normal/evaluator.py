"""The hand-set evaluation of Propaganda, in points."""

from whomp.ai.propaganda.gathering import chance_of_rolling
from whomp.ai.propaganda.normal.outlook import Outlook, Prospect, Stacks
from whomp.core.propaganda.rules import Propaganda
from whomp.core.propaganda.state import NO_CALL, Position, owner_of, value_of

_WON = 1000.0
_NEAR = 2  # steps from the 8 within which a rival's token may be in the way
_SAFE_CALL = 0.6  # declare with at least this chance that nobody gets ahead


class Evaluator:
    def __init__(self, game: Propaganda, spite: float = 0.0) -> None:
        """`spite` is how much a rival's prospects count, beside one's own."""
        self.game, self.spite = game, spite
        self._outlooks: dict[tuple[int, ...], Outlook] = {}

    def outlook(self, state: Position) -> Outlook:
        outlook = self._outlooks.get(state.claims)
        if outlook is None:
            if len(self._outlooks) > 20:
                self._outlooks.clear()
            outlook = self._outlooks[state.claims] = Outlook(self.game.board, state.claims)
        return outlook

    def in_the_way(self, state: Position, seat: int) -> Stacks:
        """The rivals' stacks near the seat's 8, or next to another of its tokens."""
        eight, four, three, two = map(self.game.board.distances.__getitem__, state.tokens_of(seat))
        stacks, team = dict[int, int](), self.game.team_of[seat]
        for token, land in enumerate(state.tokens):
            is_near = eight[land] <= _NEAR or 1 in (four[land], three[land], two[land])
            if is_near and owner_of(token) not in team:
                stacks[land] = stacks.get(land, 0) + value_of(token)
        return tuple(stacks.items())

    def prospects(self, state: Position, seat: int) -> list[Prospect]:
        """Return where `seat` could gather its tokens, the best first.

        A partner's best is left to them, if they would be there sooner.
        """
        found = self._prospects_alone(state, seat)
        for partner in self.game.partners_of(seat) if self.game.has_teams else ():
            best = self._prospects_alone(state, partner)[0]
            sooner = best.turns, partner
            found = [p for p in found if p.land != best.land or (p.turns, seat) < sooner] or found
        return found

    def _prospects_alone(self, state: Position, seat: int) -> list[Prospect]:
        tokens = tuple(state.tokens_of(seat))
        return self.outlook(state).prospects(tokens, self.in_the_way(state, seat))

    def _total(self, state: Position, team: tuple[int, ...], weight: float) -> float:
        total = 0.0
        for seat in team:
            total += state.scores[seat] + weight * self.prospects(state, seat)[0].worth
        return total

    def rivals_total(self, state: Position, seat: int) -> float:
        """Return other teams' points and prospects, halfway between their best and their mean."""
        own = self.game.team_of[seat]
        totals = [
            self._total(state, team, self.spite) * (len(own) / len(team))
            for team in self.game.teams
            if team != own
        ]
        return (max(totals) + sum(totals) / len(totals)) / 2

    def value(self, state: Position, seat: int) -> float:
        """How far `seat` is ahead of its rivals, counting what each is about to gain."""
        if state.over:
            return _WON / len(state.winners) if seat in state.winners else -_WON
        lead = self._total(state, self.game.team_of[seat], 1.0) - self.rivals_total(state, seat)
        if state.phase != "declare":
            return lead
        if state.declarer != NO_CALL:  # only getting ahead keeps the game going
            lead += _WON / 10
        holds = self.call_holds(state, seat)
        return lead + 20 * holds if holds >= _SAFE_CALL else lead

    def chance_to_reach(self, state: Position, seat: int, score: int) -> float:
        """The chance that the team of `seat` has `score` or more after the seat's next turn."""
        needed = score - self.game.pooled(state.scores, seat)
        if needed <= 0:
            return 1.0
        points = self.game.board.points
        costs = [cost for _, land, _, cost in self.prospects(state, seat) if points[land] >= needed]
        return chance_of_rolling(min(costs, default=99))

    def call_holds(self, state: Position, seat: int) -> float:
        holds = 1.0
        for rival in self.game.rivals_of(seat):
            needed = self.game.points_to_pass(state, rival, seat)
            holds *= 1 - self.chance_to_reach(state, rival, needed)
        return holds

    def declares(self, state: Position) -> bool:
        return self.call_holds(state, state.turn) >= _SAFE_CALL
