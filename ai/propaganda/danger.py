"""What each seat could do in its next turn, if the tokens stay where they are until then."""

from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

from whomp.ai.propaganda.gathering import ROLL_CHANCES
from whomp.core.propaganda.actions import MoveToken
from whomp.core.propaganda.options import HIGHEST_PUSH_ROLL
from whomp.core.propaganda.rules import Propaganda
from whomp.core.propaganda.state import UNCLAIMED, VALUES, Position, owner_of, token_of, value_of

_HIGHEST_ROLL = max(ROLL_CHANCES)


class Whomp(NamedTuple):
    chance: float
    token: int  # the one that would do it


def chance_of(rolls: Iterable[int]) -> float:
    return sum(ROLL_CHANCES.get(roll, 0.0) for roll in set(rolls))


def _with_budget(state: Position, seat: int, budget: int) -> Position:
    trial = state.copy()
    trial.turn, trial.phase, trial.budget, trial.pushed = seat, "move", budget, ()
    return trial


def gathering_costs(game: Propaganda, state: Position, seat: int, budget: int) -> dict[int, int]:
    """What it costs to bring all four tokens to each free territory, each by its own way."""
    trial, steps = _with_budget(state, seat, budget), []
    for slot, here in enumerate(state.tokens_of(seat)):
        ways = game.walks(trial, token_of(seat, slot))
        steps.append({here: 0} | {land: len(way) for land, way in ways.items()})
    return {
        land: sum(value * away[land] for value, away in zip(VALUES, steps, strict=True))
        for land in steps[0]
        if state.claims[land] == UNCLAIMED and all(land in away for away in steps)
    }


def _helpful_pushes(game: Propaganda, state: Position, seat: int) -> Iterator[tuple[int, Position]]:
    """Yield (cost, position) for each push that whomps some of `seat`'s tokens to their 8."""
    trial, own = _with_budget(state, seat, HIGHEST_PUSH_ROLL), set(state.tokens_of(seat))
    for token in range(len(state.tokens)):
        for land, way in game.walks(trial, token).items() if owner_of(token) != seat else ():
            if land in own:
                after = trial.copy()
                for stop in way:
                    game.apply(after, MoveToken(token, stop))
                yield len(way) * value_of(token), after


def claiming_rolls(game: Propaganda, state: Position, seat: int) -> dict[int, set[int]]:
    """The rolls with which `seat` can claim each territory: by walking, or after one push."""
    rolls: dict[int, set[int]] = {}
    starts = [(0, state, _HIGHEST_ROLL)]
    starts += [
        (cost, after, HIGHEST_PUSH_ROLL) for cost, after in _helpful_pushes(game, state, seat)
    ]
    for least, start, most in starts:
        for land, cost in gathering_costs(game, start, seat, most).items():
            if cost <= most:
                rolls.setdefault(land, set()).update(range(max(least, cost), most + 1))
    return rolls


def whomps(game: Propaganda, state: Position, land: int) -> list[Whomp]:
    """For each rival of the tokens on `land`, its best chance to walk in; the likeliest first."""
    owner, best = owner_of(state.tokens.index(land)), dict[int, Whomp]()
    trial = _with_budget(state, owner, _HIGHEST_ROLL)
    for token in range(len(state.tokens)):
        rival = owner_of(token)
        if game.are_hostile(owner, rival) and (way := game.walks(trial, token).get(land)):
            whomp = Whomp(chance_of(range(len(way) * value_of(token), _HIGHEST_ROLL + 1)), token)
            best[rival] = max(whomp, best.get(rival, whomp))
    return sorted(best.values(), reverse=True)


def chance_of_any(chances: Iterable[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)


def push_chance(game: Propaganda, state: Position, token: int) -> float:
    """The chance that some rival rolls what it takes to push `token` a step."""
    value = value_of(token)
    if not game.walks(_with_budget(state, owner_of(token), value), token):
        return 0.0
    rivals = len(game.rivals_of(owner_of(token)))
    return chance_of_any([chance_of(range(value, HIGHEST_PUSH_ROLL + 1))] * rivals)
