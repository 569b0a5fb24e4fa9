"""The log: a game's sentences by turn, with chat and notices where they fell."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import islice

from whomp.core.game import State, TurnBegan
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.lines import Line, Span, bold, dim, joined, line, wrap
from whomp.tui.protocol.updates import Note


class Log:
    """Only the turns on screen are worded, so a long game costs no more than a short one."""

    def __init__(self, presenter: Presenter[State]) -> None:
        self._presenter, self._scene = presenter, presenter.scene

    @property
    def turns(self) -> int:
        """How many turns have begun; set-up is turn 0."""
        return bisect_left(self._scene.turn_starts, self._scene.shown)

    def turn(self, number: int, detail: bool = False) -> list[Line]:
        scene, starts = self._scene, self._scene.turn_starts
        first = starts[number - 1] if number else 0
        last = starts[number] if number < self.turns else scene.shown
        ended = number < self.turns
        heading = [dim("From the given position" if scene.from_position else "Set-up")]
        if number:
            began = scene.turn_began(first)
            heading = line(dim(f"Round {began.round} · "), scene.who(began.side))

        @cache
        def said_before(step: int) -> list[Line]:
            events = scene.events(first, min(step, scene.shown))
            cuts = [index for index, event in enumerate(events) if type(event) is TurnBegan]
            start = cuts.pop(0) + 1 if number else 0
            return self._presenter.narrate(events[start : cuts[0] if cuts else None], detail)

        lines = [line("  ", said) for said in said_before(last + 1)]
        if scene.state.over and not ended:
            lines.append(line("  ", result(self._presenter)))
        place = len(lines)
        for note in reversed(scene.notes):
            if (not number or first < note.step) and (note.step <= last or not ended):
                if note.step < scene.shown:
                    place = min(place, len(said_before(note.step)))
                lines.insert(place, _note(note))
        return [heading, *lines]

    def _backwards(self, width: int, detail: bool) -> Iterator[Line]:
        for number in range(self.turns, -1, -1):
            for said in reversed(self.turn(number, detail)):
                yield from reversed(wrap(said, width, 4))

    def last_rows(self, width: int, count: int, detail: bool) -> list[Line]:
        return list(islice(self._backwards(width, detail), count))[::-1]

    def missed(self) -> list[Line]:
        """What others have done since this connection's people last had a turn."""
        scene, lines = self._scene, list[Line]()
        for number in range(self.turns, max(0, self.turns - 2 * scene.game.players), -1):
            if not scene.status.seats[scene.turn_began(scene.turn_starts[number - 1]).side].mine:
                lines[:0] = self.turn(number)
            elif number < self.turns:
                break
        return lines


def _note(note: Note) -> Line:
    if note.speaker:
        return line("  ", bold(f"{note.speaker}: "), note.text)
    return line("  ", Span(note.text, "accent"))


def result(presenter: Presenter[State]) -> Line:
    scene = presenter.scene
    names = joined(" and ", ([scene.who(seat)] for seat in scene.state.winners))
    return line(names, bold(" wins." if len(scene.state.winners) == 1 else " share the win."))
