"""A quick look at every choice of a turn, and a long one at a choice that is in doubt."""

from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from whomp.ai.coach.lines import Stretch, line_of, parted, played_out, stretches_of
from whomp.ai.coach.playouts import (
    ROUNDS_AFTER_SET_UP,
    Gap,
    Playout,
    consequence_of,
    gap_between,
    play_on,
)
from whomp.ai.roster import GAME_BOTS
from whomp.core.game import State
from whomp.core.practice.review import Fork, Moves, of_teams
from whomp.core.practice.turns import is_same_turn, positions_along

if TYPE_CHECKING:
    from whomp.ai.bot import Bot
    from whomp.ai.planner import AnyPlanner

LEAST_COST = 0.06  # of a mistake, in the chance of winning; and the least gain of a best turn
_LEAST_GAP = 0.015
_QUICK_SAMPLES = 16
_SIMULATIONS = 80
_BATCH, _LEAST_PLAYOUTS, _MOST_PLAYOUTS = 24, 72, 168
_SURE = 2.5  # standard errors
_MOST_OF_THE_LOSS = 0.75
_FIRST_FRESH_SEED = 1000  # so that no luck that picked a candidate also confirms it
_DICE_TRIED = 7


class Candidate(Struct, frozen=True):
    """A stretch of a turn that is worth a long look."""

    at: int  # how many of the turn's moves come before it
    gap: float  # what it seems to lose, or against `other` to gain
    other: Moves = ()  # the line to compare it with; none for the search's


class TurnSurvey(Struct, frozen=True):
    chance: float  # of the mover's team, as the turn began
    loss: float  # in all its choices
    worst: Candidate | None
    best: Candidate | None  # against the Easy bot


class Weighing(Struct, frozen=True):
    cost: float  # as far as the play-outs went
    fork: Fork | None = None  # if it is large and sure; its step counts from the turn's start


def _hard(planner: "AnyPlanner") -> "Bot":
    from whomp.ai.planner import SearchBot

    return SearchBot(lambda _: planner)


def chances_at(planner: "AnyPlanner", state: State) -> list[float]:
    return of_teams(planner.game, planner.calibrated_chances(planner.model(state)))


def _has_dice(planner: "AnyPlanner", start: State, line: Moves) -> bool:
    *_, end = positions_along(planner.game, start, line)
    return is_same_turn(end, start)


def _quick_look(planner: "AnyPlanner", start: State, line: Moves) -> list[Playout]:
    """Judge the turn's end by the network: on many dice, if any are still to come."""
    if not _has_dice(planner, start, line):
        return [play_on(planner, start, line, 0, rounds=0)] * _QUICK_SAMPLES
    return [play_on(planner, start, line, seed, rounds=0) for seed in range(_QUICK_SAMPLES)]


def _quick_gap(planner: "AnyPlanner", own: list[Playout], stretch: Stretch, other: Moves) -> Gap:
    if other == stretch.moves:
        return Gap(0.0, 0.0)
    own[:] = own or _quick_look(planner, stretch.start, stretch.moves)
    return gap_between(own, _quick_look(planner, stretch.start, other))


def survey(planner: "AnyPlanner", start: State, moves: Moves) -> TurnSurvey:
    game, easy = planner.game, GAME_BOTS[planner.game.name].greedy()
    loss, losses, gains = 0.0, list[Candidate](), list[Candidate]()
    for stretch in stretches_of(planner, start, moves):
        own: list[Playout] = []
        line = line_of(_hard(planner), game, stretch.start)
        gap = _quick_gap(planner, own, stretch, line)
        loss += max(0, gap.mean - gap.error)
        if gap.mean >= _LEAST_GAP:
            losses.append(Candidate(stretch.at, gap.mean))
        elif not start.round and line != stretch.moves:
            losses.append(Candidate(stretch.at, 0.0))  # only play-outs can judge a set-up well
        elif start.round:
            obvious = line_of(easy, game, stretch.start)
            gains.append(
                Candidate(stretch.at, -_quick_gap(planner, own, stretch, obvious).mean, obvious)
            )
    gains = [gain for gain in gains if gain.gap >= _LEAST_GAP and loss < LEAST_COST / 2]
    worst, best = (max(found, key=lambda c: c.gap, default=None) for found in (losses, gains))
    return TurnSurvey(chances_at(planner, start)[start.turn], loss, worst, best)


def weigh(
    planner: "AnyPlanner", start: State, moves: Moves, candidate: Candidate, sign: int
) -> Weighing:
    """Settle by play-outs whether a stretch was much worse than another line, or for a `sign`
    of -1 much better.
    """
    game = planner.game
    positions = list(positions_along(game, start, moves))
    others = (n for n in range(candidate.at, len(moves)) if positions[n].actor != start.turn)
    stretch = Stretch(
        candidate.at, positions[candidate.at], moves[candidate.at : next(others, None)]
    )
    if not candidate.other:
        stretch = _narrowed(planner, stretch, candidate.gap)
    line = candidate.other or line_of(_hard(planner), game, stretch.start, _SIMULATIONS)
    if (lines := parted(game, stretch, line)) is None:
        return Weighing(0.0)
    stretch, line = lines
    played, other = list[Playout](), list[Playout]()
    for played, other in _playouts(planner, stretch, line):
        mean, error = gap_between(played, other)
        is_clear = len(played) >= _LEAST_PLAYOUTS and sign * mean - _SURE * error > LEAST_COST
        if is_clear or sign * mean + 2 * error < LEAST_COST:
            break
    mean, error = gap_between(played, other)
    if sign * mean < max(LEAST_COST, _SURE * error):
        return Weighing(mean)
    army = planner.main_army(planner.model(positions[-1]), start.turn)
    found = consequence_of(planner, played, other, army)
    has_dice = any(_has_dice(planner, stretch.start, each) for each in (stretch.moves, line))
    fork = Fork(
        stretch.at,
        start.round,
        start.turn,
        moves[stretch.at :],
        _with_middling_dice(planner, stretch.start, line),
        fmean(each.chance for each in played),
        fmean(each.chance for each in other),
        replace(found, is_certain=found.sequel == "prize" and not has_dice),
    )
    return Weighing(mean, fork)


def _narrowed(planner: "AnyPlanner", stretch: Stretch, gap: float) -> Stretch:
    """Start from the last phase in which most of the loss could still have been avoided."""
    game, own = planner.game, list[Playout]()
    positions = list(positions_along(game, stretch.start, stretch.moves))
    for at in reversed(range(1, len(stretch.moves))):
        if positions[at].phase != positions[at - 1].phase:
            rest = Stretch(stretch.at + at, positions[at], stretch.moves[at:])
            better = line_of(_hard(planner), game, rest.start)
            if _quick_gap(planner, own, rest, better).mean >= _MOST_OF_THE_LOSS * gap:
                return rest
    return stretch


def _playouts(
    planner: "AnyPlanner", stretch: Stretch, line: Moves
) -> Iterator[tuple[list[Playout], list[Playout]]]:
    """Yield ever more play-outs of the stretch and of the other `line`."""
    start, played, other = stretch.start, [], []
    rounds = (2 if planner.game.players <= 3 else 1) if start.round else ROUNDS_AFTER_SET_UP
    for seed in range(_FIRST_FRESH_SEED, _FIRST_FRESH_SEED + _MOST_PLAYOUTS):
        played.append(play_on(planner, start, stretch.moves, seed, rounds))
        other.append(play_on(planner, start, line, seed, rounds))
        if len(played) % _BATCH == 0:
            yield played, other


def _with_middling_dice(planner: "AnyPlanner", start: State, line: Moves) -> Moves:
    def chance(moves: Moves) -> float:
        *_, end = positions_along(planner.game, start, moves)
        return chances_at(planner, end)[start.turn]

    tries = (
        played_out(_hard(planner), planner.game, start, line, Random(n)) for n in range(_DICE_TRIED)
    )
    return sorted(tries, key=chance)[_DICE_TRIED // 2]
