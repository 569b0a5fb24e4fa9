"""Judging a played turn: how much came from the player's choices, and how much from the dice."""

from math import sqrt
from statistics import fmean, stdev
from typing import TYPE_CHECKING

from whomp.ai.bot import Notes
from whomp.core.errors import WhompError
from whomp.core.game import State
from whomp.core.practice.review import TurnReview, of_teams

if TYPE_CHECKING:
    from whomp.ai.planner import AnyPlanner


def review_turn(planner: "AnyPlanner", state: State, moves: list[str]) -> TurnReview:
    game, seat, turn = planner.game, state.turn, (state.round, state.turn)
    review = TurnReview(
        of_teams(game, planner.calibrated_chances(planner.model(state))), bool(moves)
    )

    def worth(position: State) -> list[float]:
        """The mover's chances, by sample, if the bot finished the turn from here."""
        ended = position.over or (position.round, position.turn) != turn
        return [
            of_teams(game, planner.calibrated_chances(end))[seat]
            for end in ([planner.model(position)] if ended else planner.turn_ends(position))
        ]

    if not moves:
        return review
    before, start, since, worst = worth(state), state.copy(), 0, 0.0
    for index, move in enumerate(moves):
        try:
            action = game.parse(move, state)
            game.check(state, action)
        except WhompError:
            break
        game.apply(state, action)
        chosen = start.actor == seat
        if index + 1 < len(moves) and (state.actor == seat) == chosen:
            continue  # a run of the mover's choices, or of dice and others' choices, counts as one
        after = worth(state)
        change = fmean(after) - fmean(before)
        if not chosen or _is_noise(before, after):
            review.dice += change
        else:
            review.choices += change
            if change < worst:
                worst, review.worst_at = change, since
                review.instead = tuple(_bot_moves(planner, start))
        before, start, since = after, state.copy(), index + 1
    return review


def _is_noise(before: list[float], after: list[float]) -> bool:
    """Whether a change is too small to tell from the luck of the sampled dice."""
    if len(before) == 1:
        return False
    gaps = [b - a for b, a in zip(before, after * (len(before) // len(after)), strict=True)]
    return 0 < abs(fmean(gaps)) < 2 * stdev(gaps) / sqrt(len(gaps))


def _bot_moves(planner: "AnyPlanner", state: State) -> list[str]:
    """What the bot does from `state`, up to the next roll or another's decision."""
    game, state, seat = planner.game, state.copy(), state.actor
    notes: Notes = {}
    moves: list[str] = []
    while state.actor == seat:
        while (action := planner.next_move(state, notes)) is None:
            notes["plan"] = planner.note(
                state, planner.best_plan(planner.model(state), planner.root_width)
            )
        moves.append(game.format(action))
        game.apply(state, action)
    return moves
