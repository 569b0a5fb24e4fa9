"""A client's copy of a table: only what the server has told it."""

from typing import Generic, cast

from whomp.ai.roster import LEVEL_TITLES
from whomp.core.game import Event, Game, S, TurnBegan
from whomp.core.notation import side_letter
from whomp.core.packing import unpack_events, unpack_state
from whomp.core.text import ZERO_WIDTH_JOINER
from whomp.tui.client.lines import Line, Span, chip_role, ink_role
from whomp.tui.client.look.look import NEUTRAL
from whomp.tui.protocol.updates import Note, Update

_NOTES_KEPT = 500


class Scene(Generic[S]):
    def __init__(self, first: Update) -> None:
        assert first.game is not None
        self.game = cast(Game[S], first.game.setup.build())
        self.from_position = first.game.from_position
        self.board = self.game.board
        self.steps: list[tuple[Event, ...]] = []
        self.turn_starts: list[int] = []  # the steps whose events begin a turn
        self.notes: list[Note] = []
        self.cursor = 0
        self.hand_covered = False  # at a shared terminal, until its holder has the keyboard
        self.apply_update(first)

    def apply_update(self, update: Update) -> None:
        self.revision, self.status = update.revision, update.status
        self.state = unpack_state(self.game, update.state)
        self.steps[update.kept :] = unpack_events(self.game, update.events)
        self.shown = len(self.steps)  # a replay shows only this many
        while self.turn_starts and self.turn_starts[-1] >= update.kept:
            self.turn_starts.pop()
        for index in range(update.kept, len(self.steps)):
            if any(type(event) is TurnBegan for event in self.steps[index]):
                self.turn_starts.append(index)
        self.notes += update.notes
        del self.notes[:-_NOTES_KEPT]

    def events(self, start: int = 0, stop: int | None = None) -> list[Event]:
        steps = self.steps[start : self.shown if stop is None else stop]
        return [event for step in steps for event in step]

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
        return side_letter(side, self.game.players)

    def name(self, side: int) -> str:
        return self.status.seats[side].name if side < self.game.players else "Neutral"

    def who(self, side: int, suffix: str = "") -> Span:
        return Span(self.name(side) + suffix, ink_role(self.colour(side)))

    def chip(self, side: int, text: str = "") -> Span:
        return Span(text or f" {self.letter(side)} ", chip_role(self.colour(side)))

    def kind(self, side: int) -> str:
        """What holds a seat, where that is not simply a person who is here."""
        seat = self.status.seats[side] if side < self.game.players else None
        words = {"here": "", "away": "away", "held": "bot", "open": "open"}
        return (LEVEL_TITLES.get(seat.bot, seat.bot) or words[seat.presence]) if seat else ""

    def land_names(self, land: int) -> list[str]:
        """For the map, which is drawn cell by cell and so cannot join characters."""
        territory = self.board.data.territories[land]
        names = territory.name, territory.short, territory.code
        return [name.replace(ZERO_WIDTH_JOINER, "") for name in names]

    def borders(self, land: int) -> Line:
        """A territory's neighbours; arrows mark borders that can be crossed one way only."""
        exits, entrances = self.board.neighbours[land], self.board.entrances[land]
        marks = dict.fromkeys(exits, "→") | dict.fromkeys(entrances, "←")
        marks |= dict.fromkeys(set(exits) & set(entrances), "")
        names = [marks[other] + self.board.codes[other] for other in sorted(marks)]
        return [Span("borders " + " ".join(names), "dim")]
