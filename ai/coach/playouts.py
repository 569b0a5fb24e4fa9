"""Playing on from a line, with the same cards and dice for each line that is compared."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import TYPE_CHECKING, NamedTuple

from whomp.core.game import NOBODY, State, View
from whomp.core.practice.review import Consequence, Moves, Sequel, of_teams

if TYPE_CHECKING:
    from whomp.ai.planner import AnyPlanner

ROUNDS_AFTER_SET_UP = 3  # how far a placing is followed
_TELLING_GAP = 0.15  # between two lines, in how often something follows
# How much each matters to the player, and whether for good or ill.
_WEIGHTS: dict[Sequel, float] = {
    "win": 2, "defeat": -2, "prize": 1, "rival's prize": -1, "lost army": -1, "next prize": 0.8,
}  # fmt: skip


class Fact(NamedTuple):
    sequel: Sequel
    side: int | None = None
    land: int | None = None


class Playout(NamedTuple):
    chance: float  # of the mover's team, where it stops
    facts: frozenset[Fact]  # up to the end of the mover's next turn
    gauges: dict[str, float]  # then


class Gap(NamedTuple):
    mean: float
    error: float  # the standard one


def gap_between(lower: Sequence[Playout], higher: Sequence[Playout]) -> Gap:
    gaps = [b.chance - a.chance for a, b in zip(lower, higher, strict=True)]
    return Gap(fmean(gaps), stdev(gaps) / sqrt(len(gaps)))


def play_on(planner: "AnyPlanner", start: State, line: Moves, seed: int, rounds: int) -> Playout:
    """Play `line`, the rest of its turn, and `rounds` more, guessing what its player cannot see."""
    game, seat = planner.game, start.turn
    state = View(game, start, seat).deal(Random(seed))
    prizes, facts, gauges = planner.prizes(planner.model(state)), set[Fact](), None
    for move in line:
        game.apply(state, game.parse(move, state))
    model = planner.model_once_settled(state, Random(f"{seed} battle"))
    position, order = model[0], start.order.index

    def is_within(rounds: int) -> bool:
        now = position.round_, order(position.turn)
        last = (start.round + rounds, order(seat)) if start.round else (rounds, game.players)
        return bool(position.actor != NOBODY and now <= last)

    mover, round_, told = seat, start.round, 1 if start.round else rounds
    if (position.round_, position.turn) == (round_, mover) and position.actor != NOBODY:
        planner.play_turn(model, Random(f"{seed} rest"))
    army = planner.main_army(model, seat) if rounds and start.round else None
    while rounds:
        if gauges is None:
            if army is not None and planner.has_lost(model, seat, army):
                facts.add(Fact("lost army", mover, army))
                army = None
            before, prizes = prizes, planner.prizes(model)
            for land in (land for land in prizes if prizes[land] != before.get(land)):
                facts |= _facts_of_prize(planner, start, mover, round_, land)
            if not is_within(told):
                facts |= _facts_of_result(planner, seat, position.chances.tolist(), position.actor)
                gauges = planner.gauges(model, seat)
        if not is_within(rounds):
            break
        mover, round_ = int(position.turn), int(position.round_)
        planner.play_turn(model, Random(f"{seed} {round_} {mover}"))
    chance = of_teams(game, planner.calibrated_chances(model))[seat]
    return Playout(chance, frozenset(facts), gauges or {})


def _facts_of_prize(
    planner: "AnyPlanner", start: State, mover: int, round_: int, land: int
) -> set[Fact]:
    game = planner.game
    is_rivals = game.are_hostile(start.turn, mover)
    # So long after a set-up, only the loss of what it was to guard can be put down to it.
    if not start.round and not (is_rivals and game.holder(start, land) == start.turn):
        return set()
    if is_rivals:
        return {Fact("rival's prize", mover, land)}
    at_once = (
        {Fact("prize", mover, land)} if (round_, mover) == (start.round, start.turn) else set()
    )
    return {Fact("next prize", mover, land), *at_once}


def _facts_of_result(
    planner: "AnyPlanner", seat: int, shares: Sequence[float], actor: int
) -> set[Fact]:
    if actor != NOBODY:
        return set()
    winner = max(range(planner.game.players), key=shares.__getitem__)
    return {Fact("win", seat) if shares[seat] else Fact("defeat", winner)}


def consequence_of(
    planner: "AnyPlanner", played: Sequence[Playout], other: Sequence[Playout], army: int | None
) -> Consequence:
    """Find what best shows why the better of two lines is the better.

    `army` is where the player's main army really stood as their turn ended.
    """
    sign = 1 if gap_between(played, other).mean > 0 else -1
    own, theirs = _frequencies(played), _frequencies(other)

    def gain(fact: Fact) -> float:
        return sign * _WEIGHTS[fact.sequel] * (theirs[fact] - own[fact])

    # One prize in place of another is no gain, so the prizes of a kind are first summed.
    facts = sorted({*own, *theirs}, key=str)
    kinds = {
        kind: [f for f in facts if f.sequel == kind and f.side is not None] for kind in _WEIGHTS
    }
    # After the dice the bot plays the turn on, and may gather an army that the player never had.
    if sum(own[f] for f in kinds["lost army"] if f.land == army) < own[Fact("lost army")] / 2:
        del kinds["lost army"]
    sequel = max(kinds, key=lambda kind: sum(map(gain, kinds[kind])))
    if (total := sum(map(gain, kinds[sequel]))) >= _TELLING_GAP:
        named, any_ = max(kinds[sequel], key=gain), Fact(sequel)
        fact = named if gain(named) >= 0.7 * min(total, gain(any_)) else any_
        if gain(fact) >= _TELLING_GAP:
            return Consequence(sequel, own[fact], theirs[fact], fact.side, fact.land)
    means = {
        name: [fmean(each.gauges[name] for each in line) for line in (played, other)]
        for name in planner.gauge_units
    }
    name = max(means, key=lambda n: sign * (means[n][1] - means[n][0]) / planner.gauge_units[n])
    return Consequence("gauge", means[name][0], means[name][1], gauge=name)


def _frequencies(playouts: Sequence[Playout]) -> dict[Fact, float]:
    """How often each fact came true, and how often any of each sequel did."""
    found = defaultdict[Fact, float](float)
    for each in playouts:
        for fact in {*each.facts, *(Fact(fact.sequel) for fact in each.facts)}:
            found[fact] += 1 / len(playouts)
    return found
