"""A screen's copy of a table: only what the host has told it."""

from typing import Any, Generic

import msgspec

from whomp.core.game import SEAT_LETTERS, Event, Game, S, TurnBegan
from whomp.core.registry import event_type
from whomp.core.text import ZERO_WIDTH_JOINER
from whomp.tui.host.messages import Note, Update
from whomp.tui.lines import Line, Span
from whomp.tui.look.look import NEUTRAL

_NOTES_KEPT = 500


class Scene(Generic[S]):
    def __init__(self, first: Update) -> None:
        assert first.setup is not None
        self.game: Game[S] = first.setup.build()
        self.board = self.game.board
        self.steps: list[tuple[Event, ...]] = []
        self.turn_starts: list[int] = []  # the steps whose events begin a turn
        self.notes: list[Note] = []
        self.cursor = 0
        self.has_cursor = True  # not when the game is printed as text
        self.veiled = False  # whether the viewer's own cards are covered, at a shared terminal
        self._steps_type: Any = list[tuple[event_type(self.game), ...]]  # type: ignore[misc]
        self.take(first)

    def take(self, update: Update) -> None:
        self.revision, self.status = update.revision, update.status
        self.state: S = msgspec.convert(update.state, self.game.state_type)
        self.steps[update.kept :] = msgspec.convert(update.steps, self._steps_type)
        self.shown = len(self.steps)  # a replay shows only this many
        while self.turn_starts and self.turn_starts[-1] >= update.kept:
            self.turn_starts.pop()
        for index in range(update.kept, len(self.steps)):
            if any(type(event) is TurnBegan for event in self.steps[index]):
                self.turn_starts.append(index)
        self.notes += update.notes
        del self.notes[:-_NOTES_KEPT]

    def events(self, start: int = 0, stop: int | None = None) -> list[Event]:
        return [
            e for step in self.steps[start : self.shown if stop is None else stop] for e in step
        ]

    def turn_began(self, step: int) -> TurnBegan:
        return next(event for event in self.steps[step] if type(event) is TurnBegan)

    def recent_turns(self, count: int) -> list[Event]:
        """The events of the present turn and of up to `count` turns before it."""
        starts = [start for start in self.turn_starts if start < self.shown][-count - 1 :]
        return self.events(starts[0] if starts else 0)

    @property
    def orders(self) -> dict[str, str]:
        """The standing orders of the seat that is deciding, if it is one of ours."""
        return self.status.seats[max(self.state.actor, 0)].orders or {}

    def colour(self, side: int) -> int:
        return side if side < self.game.players else NEUTRAL

    def letter(self, side: int) -> str:
        return SEAT_LETTERS[side] if side < self.game.players else "N"

    def name(self, side: int) -> str:
        return self.status.seats[side].name if side < self.game.players else "Neutral"

    def who(self, side: int, suffix: str = "") -> Span:
        return Span(self.name(side) + suffix, f"side{self.colour(side)}")

    def chip(self, side: int, text: str = "") -> Span:
        return Span(text or f" {self.letter(side)} ", f"chip{self.colour(side)}")

    def kind(self, side: int) -> str:
        """What holds a seat, where that is not simply a person who is here."""
        seat = self.status.seats[side] if side < self.game.players else None
        words = {"here": "", "away": "away", "held": "bot", "open": "open"}
        return (seat.bot or words[seat.presence]) if seat else ""

    def land_names(self, land: int) -> list[str]:
        """For the map, which is drawn cell by cell and so cannot join characters."""
        territory = self.board.data.territories[land]
        names = territory.name, territory.short, territory.code
        return [name.replace(ZERO_WIDTH_JOINER, "") for name in names]

    def borders(self, land: int) -> Line:
        """A territory's neighbours; arrows mark borders that can be crossed one way only."""
        exits, entrances = self.board.neighbours[land], self.board.entrances[land]
        names = [
            "→" * (other not in entrances) + "←" * (other not in exits) + self.board.codes[other]
            for other in sorted({*exits, *entrances})
        ]
        return [Span("borders " + " ".join(names), "dim")]
