"""A scenario's goal: when it is met or missed, and for how many stars."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from whomp.core.game import MAX_PLAYERS, Amount, Game, State
from whomp.core.table import Table
from whomp.core.text import counted, joined_by_and

GoalKind = Literal["win", "survive", "score", "take", "hold"]
Measure = Literal["rounds", "score", "lead", "territories"]
MOST_STARS = 3
MAX_TITLE, MAX_TEXT = 30, 300


class Scenario(Struct, frozen=True):
    """What a scenario adds to a game. Saves embed it."""

    id: str  # empty unless it ships with Whomp
    title: str
    setting: str
    idea: str
    seat: Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]  # the player's
    kind: GoalKind
    count: Amount  # to score, or of the `lands` to take
    lands: tuple[Amount, ...]  # with none, any will do
    first_round: Amount
    last_round: Amount
    measure: Measure
    marks: tuple[int, int]  # for the second star, and the third

    @property
    def rounds(self) -> int:
        return self.last_round - self.first_round + 1


def progress(scenario: Scenario, game: Game[State], state: State) -> int:
    """Return how much of its `count` the player's team has."""
    if scenario.kind == "score":
        return game.scores(state)[scenario.seat]
    return _held(scenario, game, state, scenario.lands)


def _held(scenario: Scenario, game: Game[State], state: State, lands: tuple[int, ...] = ()) -> int:
    team = game.team_of[scenario.seat]
    return sum(game.holder(state, land) in team for land in lands or range(game.board.size))


def is_met(scenario: Scenario, game: Game[State], state: State) -> bool | None:
    """Return whether the goal is met, or None while that is open. Winning the game meets any."""
    if state.over:
        return scenario.seat in state.winners
    if not game.still_plays(state, scenario.seat):
        return False
    kind, lands, is_late = scenario.kind, scenario.lands, state.round > scenario.last_round
    own = _held(scenario, game, state, lands) if lands else 0
    free = sum(game.holder(state, land) is None for land in lands)
    if kind == "hold" and (own + free < len(lands) or (game.holdings_are_final and not free)):
        return own == len(lands)
    if kind in ("score", "take") and progress(scenario, game, state) >= scenario.count:
        return True
    if kind == "take" and lands and game.holdings_are_final and own + free < scenario.count:
        return False
    return kind in ("hold", "survive") if is_late else None


def end_if_settled(scenario: Scenario, table: Table[State]) -> None:
    game, state = table.game, table.state
    if not state.over and (met := is_met(scenario, game, state)) is not None:
        winners = game.team_of[scenario.seat] if met else game.rivals_of(scenario.seat)
        table.end_early(winners, "goal-met" if met else "goal-missed")


def land_at_stake(scenario: Scenario, game: Game[State], state: State, seat: int) -> int | None:
    """Return the territory of the goal that the bot in `seat` should go for, or guard."""
    team, lands = game.team_of[scenario.seat], list(scenario.lands)
    if scenario.kind == "take" or game.holdings_are_final:
        lands = [land for land in lands if game.holder(state, land) not in team]
    if game.holdings_are_final:
        lands = [land for land in lands if game.holder(state, land) is None]
    return min(lands, key=lambda land: game.steps_to(state, seat, land), default=None)


def measured(scenario: Scenario, game: Game[State], state: State) -> int:
    scores, seat = game.scores(state), scenario.seat
    return {
        "rounds": min(state.round, scenario.last_round) - scenario.first_round + 1,
        "score": scores[seat],
        "lead": scores[seat] - max(scores[rival] for rival in game.rivals_of(seat)),
        "territories": _held(scenario, game, state),
    }[scenario.measure]


def stars_for(scenario: Scenario, game: Game[State], state: State) -> int:
    if scenario.seat not in state.winners:
        return 0
    figure, sign = measured(scenario, game, state), -1 if scenario.measure == "rounds" else 1
    return 1 + sum(sign * figure >= sign * mark for mark in scenario.marks)


def goal_in_words(scenario: Scenario, game: Game[State]) -> str:
    lands = joined_by_and([game.board.names[land] for land in scenario.lands])
    if scenario.kind == "take" and scenario.count != len(scenario.lands):
        any_lands = counted(scenario.count, "territory", "territories")
        lands = f"{scenario.count} of {lands}" if lands else f"your way to {any_lands}"
    rounds, are_claimed = counted(scenario.rounds, "round"), game.holdings_are_final
    hold = f"Let no rival claim {lands}" if are_claimed else f"Hold {lands}"
    return {
        "win": f"Win within {rounds}.",
        "survive": f"Let no rival win for {rounds}.",
        "score": f"Reach a score of {scenario.count} within {rounds}.",
        "take": f"{'Claim' if are_claimed else 'Take'} {lands} within {rounds}.",
        "hold": f"{hold} for {rounds}.",
    }[scenario.kind]


def figure_in_words(measure: Measure, figure: int) -> str:
    return {
        "rounds": f"in {counted(figure, 'round')}",
        "score": f"with a score of {figure}",
        "lead": f"{figure} ahead" if figure > 0 else f"{-figure} behind" if figure else "level",
        "territories": f"with {counted(figure, 'territory', 'territories')}",
    }[measure]


def marks_in_words(scenario: Scenario) -> str:
    two, three = (figure_in_words(scenario.measure, mark) for mark in scenario.marks)
    return f"Two stars for doing it {two}, three {three}."
