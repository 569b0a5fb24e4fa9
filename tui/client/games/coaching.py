"""What a review found, in words."""

from whomp.core.game import CHANCE, Event, Game, State, TurnBegan
from whomp.core.practice.review import Consequence, Fork, Moves
from whomp.core.practice.turns import positions_along
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.lines import Line, capitalised, joined, line

_WHEN = {
    "prize": "this turn",
    "next prize": "by the end of your next turn",
    "rival's prize": "before your next turn",
    "lost army": "before your next turn",
    "win": "within a round",
    "defeat": "within a round",
}


def _without_last_draw(game: Game[State], start: State, moves: Moves) -> Moves:
    """What chance does as a turn ends, such as dealing a card, says nothing of either way."""
    *_, before, end = positions_along(game, start, moves)
    return moves[:-1] if before.actor == CHANCE and not end.over else moves


class Way:
    """One of a fork's lines, cut into stops: after each thing that shows on the map."""

    def __init__(self, presenter: Presenter[State], start: State, moves: Moves) -> None:
        self._presenter, game = presenter, presenter.scene.game
        self.steps: list[tuple[Event, ...]] = []
        self.stops = [(0, start)]  # each is a count of steps, and the position after them
        state = start.copy()
        for count, move in enumerate(moves := _without_last_draw(game, start, moves), 1):
            game.apply(state, game.parse(move, state), events := list[Event]())
            self.steps.append(tuple(events))
            if count == len(moves) or any(event.notable for event in events):
                self.stops.append((count, state.copy()))

    def events(self, first_stop: int, last_stop: int) -> list[Event]:
        """Return what happens between two stops, but nothing of the next turn."""
        steps = self.steps[self.stops[first_stop][0] : self.stops[last_stop][0]]
        events = [event for step in steps for event in step]
        return events[: next((at for at, e in enumerate(events) if type(e) is TurnBegan), None)]

    def in_words(self, first_stop: int = 0, last_stop: int = -1) -> Line:
        said = self._presenter.narrate(self.events(first_stop, last_stop), detail=False)
        mover = self._presenter.scene.who(self.stops[0][1].turn)
        return joined(" ", said) if said else line(mover, " ends the turn.")


def when_of(fork: Fork) -> str:
    return f"Round {fork.round}" if fork.round else "Set-up"


def chances_of(fork: Fork) -> str:
    other = "not" if fork.cost > 0 else "against Easy's"
    return f"{fork.chance_as_played:.0%} to win, {other} {fork.chance_otherwise:.0%}"


def other_way(fork: Fork) -> str:
    return "the better way" if fork.cost > 0 else "the Easy bot's way"


def why(presenter: Presenter[State], start: State, fork: Fork) -> str:
    """Say what follows from each line of a fork, in the turn of `start`."""
    # A mistake starts in the last phase that could have avoided it, but the map shows later ones.
    cause = presenter.phase_causes.get(start.phase, "") if fork.cost > 0 else ""
    return f"{cause} {capitalised(_consequence(presenter, start, fork))}.".strip()


def _consequence(presenter: Presenter[State], start: State, fork: Fork) -> str:
    found, other = fork.consequence, other_way(fork)
    if found.sequel == "gauge":
        when = "after your next turn" if fork.round else "after three rounds"
        is_rough = abs(found.as_played - found.otherwise) >= 3 and round(found.as_played) != 1
        digits = 0 if is_rough else 1  # never "1 points"
        own = presenter.gauge_words[found.gauge].format(f"{found.as_played:.{digits}f}")
        return f"{when} {own} on average as you played, and {found.otherwise:.{digits}f} {other}"
    when = _WHEN[found.sequel] if fork.round else "within three rounds"
    said = f"{_what_happens(presenter, start, found)} {when}"
    if found.is_certain:
        lines = ("as you played", other) if found.as_played else (other, "as you played")
        return f"{lines[0]}, {said}; {lines[1]}, you do not"
    own, others = _often(found.as_played), _often(found.otherwise)
    return f"the chance that {said} is {own} as you played, and {others} {other}"


def _what_happens(presenter: Presenter[State], start: State, found: Consequence) -> str:
    scene, (verb, prize) = presenter.scene, presenter.prize_words(start, found.land)
    is_rivals = found.sequel in ("defeat", "rival's prize", "lost army")
    if found.sequel in ("win", "defeat"):
        verb, prize = "win", ""
    elif found.sequel == "lost army":
        where = "main army" if found.land is None else f"army in {scene.board.names[found.land]}"
        verb, prize = "destroy", f"your {where}"
    if found.side == start.turn or (found.side is None and not is_rivals):
        is_held = found.land is not None and scene.game.holder(start, found.land) == start.turn
        return f"you {verb}{' back' * is_held} {prize}".strip()
    who = "a rival" if found.side is None else scene.name(found.side)
    return f"{who} {verb}s {prize}".strip()


def _often(share: float) -> str:
    """A few dozen play-outs cannot tell more than this."""
    return (
        "under 5%" if share < 0.05 else "over 95%" if share > 0.95 else f"{round(20 * share) * 5}%"
    )
