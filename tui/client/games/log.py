"""The log: a game's sentences by turn, with notices where they fell."""

from functools import cache

from whomp.core.game import State, TurnBegan
from whomp.saves.match import Note
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.games.terms import EARLY_ENDINGS
from whomp.tui.client.lines import Line, Span, bold, dim, line, listed, seat_chip, spoken_as


class Log:
    """Words a game a turn at a time, on demand, so a long game costs no more than a short one."""

    def __init__(self, presenter: Presenter[State]) -> None:
        self._presenter, self._scene = presenter, presenter.scene

    @property
    def turns(self) -> int:
        return self._scene.turns

    def turn(self, number: int, detail: bool = False) -> list[Line]:
        scene, starts = self._scene, self._scene.turn_starts
        first = starts[number - 1] if number else 0
        last = starts[number] if number < self.turns else scene.shown
        ended = number < self.turns
        heading = [dim("From the given position" if scene.from_position else "Set-up")]
        presenter = self._presenter
        if number:
            presenter = presenter.for_scene(scene.with_stand_ins(range(first, first + 2)))
            began = scene.turn_began(first)
            heading = line(dim(f"Round {began.round}"), spoken_as(" · ", ", ", "dim"))
            heading += [presenter.scene.who(began.side), spoken_as("", "'s turn.")]

        @cache
        def said_before(step: int) -> list[Line]:
            events = scene.events(first, min(step, scene.shown))
            cuts = [index for index, event in enumerate(events) if type(event) is TurnBegan]
            start = cuts.pop(0) + 1 if number else 0
            return presenter.narrate(events[start : cuts[0] if cuts else None], detail)

        lines = [line("  ", said) for said in said_before(last + 1)]
        if scene.state.over and not ended:
            lines += [] if scene.status.called_off else [line("  ", result(self._presenter))]
        place, is_latest = len(lines), not ended and scene.shown == len(scene.steps)
        for note in reversed(scene.notes):
            if (not number or first < note.step) and (note.step <= last or is_latest):
                if note.step < scene.shown:
                    place = min(place, len(said_before(note.step)))
                lines.insert(place, line("  ", Span(note.text, "accent")))
        result_notes = scene.status.result_notes if scene.state.over and not ended else ()
        return [heading, *lines, *(line("  ", Span(text, "accent")) for text in result_notes)]

    def last_sentence(self) -> Line:
        turns = range(max(0, self.turns - 1), self.turns + 1)
        said = [text for turn in turns for text in self.turn(turn)[1:]]
        return said[-1][1:] if said else []


def result(presenter: Presenter[State]) -> Line:
    scene = presenter.scene
    if not scene.winners:
        by_a_bot = "A bot wins, in a seat that was given up."
        return [bold(EARLY_ENDINGS["called-off"] if scene.status.called_off else by_a_bot)]
    names = listed([[scene.who(seat)] for seat in scene.winners])
    is_shared = len({scene.game.team_of[seat] for seat in scene.winners}) > 1
    verb = " share the win." if is_shared else " win." if len(scene.winners) > 1 else " wins."
    return line(names, bold(verb))


def chat_line(note: Note) -> Line:
    if note.seat is None:
        return line(bold(note.speaker), dim(" (watching)"), bold(": "), note.text)
    chip, team = seat_chip(note.seat)._replace(speech=""), Span(" (team)" * note.for_team, "good")
    return line(chip, bold(f" {note.speaker}"), team, bold(": "), note.text)
