"""Quick estimates for bots: strengths, odds and threats."""

from functools import lru_cache, partial
from math import inf, sqrt

from whomp.ai.capitals import strength as formulas
from whomp.core.board.model import Board
from whomp.core.capitals.choices import attack_targets
from whomp.core.capitals.force import DiceRule, Force, plus
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position

STEP_COST = 1.4  # a unit left behind, and the usual loss against a lone defender
FULL_INCOME_ROUND = 2  # the first that `stagger` leaves alone
_BIG_STACK = 6  # units
_LIKELY_SET = 8  # points, from a hand of four cards or more


class Strengths(dict[Force, float]):
    """The `strength` of each force, and the best to buy for it, worked out once."""

    def __init__(self, rule: DiceRule) -> None:
        self._rule = rule
        self.best_buy = lru_cache(maxsize=50_000)(partial(formulas.best_buy, rule))
        self.most_fire = partial(formulas.most_fire, rule)

    def __missing__(self, force: Force) -> float:
        self[force] = formulas.strength(self._rule, force)
        return self[force]

    def joined(self, force: Force, points: int) -> float:
        """The strength of `force` once `points` have been spent on it."""
        return self[plus(force, self.best_buy(force, points))]


@lru_cache(maxsize=2)
def strengths(rule: DiceRule) -> Strengths:
    return Strengths(rule)


def likely_trade(state: Position, seat: int) -> int:
    """The points that a hand will probably bring, going by its size alone."""
    return _LIKELY_SET if len(state.hands[seat]) > 3 else 0


def blocks_partner(game: Capitals, state: Position, target: int) -> bool:
    """Whether taking `target` would leave a partner's big stack with nothing to attack."""
    partners = game.partners_of(state.turn)
    return target not in state.capitals and any(
        state.owners[land] in partners
        and sum(state.units[land]) >= _BIG_STACK
        and attack_targets(state, game.board, game.options, land) == [target]
        for land in game.board.entrances[target]
    )


class Threats:
    """Roughly what the rivals of `side` could bring against each territory in their next turns."""

    def __init__(self, game: Capitals, state: Position, power: list[float], side: int) -> None:
        self._board, self._farthest = game.board, game.options.conquests or inf
        rivals = set(state.owners).intersection(game.rivals_of(side))
        joined = strengths(game.options.dice).joined
        stacks = {at: own for at, own in enumerate(power) if own > 3 and state.owners[at] in rivals}
        for seat in rivals:
            fresh = game.income(state, seat, FULL_INCOME_ROUND) + likely_trade(state, seat)
            for site in state.recruiting(seat):
                stacks[site] = joined(state.units[site], fresh)
        self._stacks = [(at, strength, state.owners[at]) for at, strength in stacks.items()]

    def to(self, land: int) -> tuple[float, int]:
        """Return the most strength that a rival could bring against `land`, and that rival."""
        worst, rival = 0.0, -1
        for origin, strength, seat in self._stacks:
            steps = self._board.distances[origin][land]
            arriving = strength - 1 - STEP_COST * (steps - 1)
            if arriving > worst and 0 < steps <= self._farthest:
                worst, rival = arriving, seat
        return worst, rival


def detour(board: Board, power: list[float], start: int, targets: list[int]) -> float:
    """Roughly the strength needed to take every one of `targets`, setting out from `start`."""
    rest, here = [land for land in targets if land != start], start
    walking, fighting = 0.0, 0.0
    while rest:
        away = board.distances[here]
        here = min(rest, key=away.__getitem__)
        rest.remove(here)
        walking += STEP_COST * away[here]
        fighting += power[here] ** 2
    return walking + sqrt(fighting)
