"""A client's copy of a table: only what the server has told it."""

from bisect import bisect_left
from collections.abc import Sequence
from copy import copy
from typing import Generic, Self, cast

from msgspec.structs import replace

from whomp.ai.rivals import RIVALS, ratings_at
from whomp.ai.roster import LEVEL_TITLES
from whomp.core.game import Event, Game, S, TurnBegan
from whomp.core.notation import side_letter
from whomp.core.packing import unpack_events, unpack_state
from whomp.core.practice.scenario import Scenario
from whomp.core.text import ZERO_WIDTH_JOINER
from whomp.saves.match import Note, Pointer
from whomp.saves.placing import Rank
from whomp.tui.client.games.picture import NEUTRAL
from whomp.tui.client.games.terms import EARLY_ENDINGS
from whomp.tui.client.lines import (
    Line,
    Span,
    chip_role,
    dim,
    ink_role,
    joined,
    line,
    listed,
    spoken_as,
)
from whomp.tui.protocol.updates import PuzzleStatus, ScenarioStatus, Update

_NOTES_KEPT = 500
_TEAM_SIGNS = "+=~^%"


class Scene(Generic[S]):
    def __init__(self, first: Update, lettered: bool = True) -> None:
        assert first.game is not None
        self.game = cast(Game[S], first.game.setup.build())
        self.from_position = first.game.from_position
        self.board = self.game.board
        # Without zero-width joiners: a terminal's map is drawn cell by cell.
        self.land_names = [
            [name.replace(ZERO_WIDTH_JOINER, "") for name in (land.name, land.short, land.code)]
            for land in self.board.data.territories
        ]
        self.steps: list[tuple[Event, ...]] = []
        self.turn_starts: list[int] = []  # the steps whose events begin a turn
        self.notes: list[Note] = []
        self.chat: list[Note] = []
        self.unread: list[Note] = []  # of the chat
        self.lettered = lettered  # whether the map must name owners by their letters too
        self.cursor = 0
        self.hand_covered = False  # at a shared terminal, until its holder has the keyboard
        self._played_by_bots: set[int] = set()  # seats whose names get "(bot)"
        self.apply_update(first)
        since = self.since_last_turn(self.reader).start if self.chat and self.state.round else 0
        self.unread = [note for note in self.unread_of_others if note.step >= since]

    @property
    def unread_of_others(self) -> list[Note]:
        seats = self.status.seats
        return [note for note in self.unread if note.seat is None or not seats[note.seat].mine]

    def new_events(self, update: Update) -> list[Event]:
        """Return the events that `update` adds, or none if it takes something back."""
        if update.kept < len(self.steps):
            return []
        return [event for step in unpack_events(self.game, update.events) for event in step]

    def apply_update(self, update: Update) -> None:
        self.revision, self.status = update.revision, update.status
        self.state = unpack_state(self.game, update.state)
        self._replace_steps(update.kept, unpack_events(self.game, update.events))
        said = [note for note in update.notes if note.speaker]
        self.notes += [note for note in update.notes if not note.speaker]
        self.chat += said
        self.unread += said
        del self.notes[:-_NOTES_KEPT], self.chat[:-_NOTES_KEPT], self.unread[:-_NOTES_KEPT]

    def _replace_steps(self, kept: int, steps: Sequence[tuple[Event, ...]]) -> None:
        self.steps[kept:] = steps
        self.shown = len(self.steps)  # a replay shows only this many
        while self.turn_starts and self.turn_starts[-1] >= kept:
            self.turn_starts.pop()
        for index in range(kept, len(self.steps)):
            if any(type(event) is TurnBegan for event in self.steps[index]):
                self.turn_starts.append(index)

    def imagine(self, kept: int, steps: Sequence[tuple[Event, ...]], state: S) -> None:
        """Make this a game that had other `steps` after the first `kept`, and so no result."""
        seats = tuple(
            replace(seat, place=Rank(1, True, False) if number in state.winners else None)
            for number, seat in enumerate(self.status.seats)
        )
        self.status, self.state = replace(self.status, seats=seats, result_notes=()), state
        self.notes = [note for note in self.notes if note.step < kept]
        self._replace_steps(kept, steps)

    def at(self, state: S) -> Self:
        """Return a copy of this scene with another position, to be shown but not updated."""
        other = copy(self)
        other.state = state
        return other

    @property
    def ended_early(self) -> bool:
        last = self.steps[-1] if self.steps else ()
        return any(getattr(event, "how", "") in EARLY_ENDINGS for event in last)

    @property
    def scenario(self) -> Scenario | None:
        activity = self.status.activity
        return activity.scenario if isinstance(activity, ScenarioStatus) else None

    @property
    def is_puzzle(self) -> bool:
        return isinstance(self.status.activity, PuzzleStatus)

    @property
    def winners(self) -> list[int]:
        return [n for n, seat in enumerate(self.status.seats) if seat.place and seat.place.won]

    def place(self, side: int) -> int:
        """The seat's place in the game's result; 1 for all if it has none."""
        placed = self.status.seats[side].place
        return placed.place if placed else 1

    def stood_in(self, turn_start: int) -> bool:
        """Whether a bot played in a person's place, in the turn that begins at that step."""
        began = self.turn_began(turn_start)
        return began.round in self.status.seats[began.side].stand_in_rounds

    def with_stand_ins(self, steps: range) -> Self:
        """Return this scene with "(bot)" after the name of anyone a bot played for in `steps`."""
        starts = self.turn_starts
        within = starts[bisect_left(starts, steps.start) : bisect_left(starts, steps.stop - 1)]
        other = copy(self)
        other._played_by_bots = {self.turn_began(at).side for at in within if self.stood_in(at)}
        return other if other._played_by_bots else self

    def events(self, start: int = 0, stop: int | None = None) -> list[Event]:
        steps = self.steps[start : self.shown if stop is None else stop]
        return [event for step in steps for event in step]

    def turn_began(self, step: int) -> TurnBegan:
        return next(event for event in self.steps[step] if type(event) is TurnBegan)

    def recent_turns(self, count: int) -> list[Event]:
        """The events of the present turn and of up to `count` turns before it."""
        first = self.turns - count - 1
        return (
            _since_turn_began(self.events(self.turn_starts[first])) if first >= 0 else self.events()
        )

    @property
    def turns(self) -> int:
        """How many turns have begun; set-up is turn 0."""
        return bisect_left(self.turn_starts, self.shown)

    @property
    def reader(self) -> int | None:
        """The seat that news is addressed to: of ours, the one whose turn it is or comes next."""
        order = self.state.order or (self.state.turn,)
        at = order.index(self.state.turn)
        own = [seat for seat in (*order[at:], *order[:at]) if self.status.seats[seat].mine]
        playing = [seat for seat in own if self.game.still_plays(self.state, seat)]
        return next(iter(playing or own), None)

    def since_last_turn(self, seat: int | None) -> range:
        """Return the steps of others' turns between `seat`'s last turn and its present one, or now.

        Turns that a bot played in its place count as others'. The first step also ends the turn
        before. For a spectator, they are the last round's.
        """
        starts = self.turn_starts[: self.turns]
        # A game from a given position opens in a turn that no event began.
        order, second = self.state.order, self.turn_began(starts[0]).side if starts else None
        opener = self.state.turn if second is None else order[order.index(second) - 1]
        stop = starts.pop() + 1 if starts and self.state.turn == seat else self.shown
        first = stop
        turns_left = self.game.players
        for start in reversed(starts):
            if self.turn_began(start).side == seat:
                if not self.stood_in(start):
                    return range(first, stop)
                turns_left = self.game.players + 1
            first, turns_left = start, turns_left - 1
            if not turns_left:
                break
        in_opening = self.from_position and len(starts) < self.game.players and opener != seat
        return range(0 if in_opening else first, stop)

    def events_of_turns(self, steps: range) -> list[Event]:
        """Return the events of a range from `since_last_turn`, less the end of the turn before."""
        first = self.events(steps.start, steps.start + 1) if steps else []
        return _since_turn_began(first) + self.events(steps.start + 1, steps.stop)

    @property
    def orders(self) -> dict[str, str]:
        """The standing orders of the seat that is deciding, if it is one of ours."""
        return self.status.seats[max(self.state.actor, 0)].orders or {}

    @property
    def has_asked_for_pause(self) -> bool:
        return self.status.paused or any(s.mine and s.wants_pause for s in self.status.seats)

    def colour(self, side: int) -> int:
        return side if side < self.game.players else NEUTRAL

    def team_colour(self, side: int) -> int:
        """The colour of a side's land. Partners share one: ours, if we are among them."""
        team = self.game.team_of[side] if side < self.game.players else (side,)
        own = (seat for seat in team if len(team) > 1 and self.status.seats[seat].mine)
        return self.colour(next(own, team[0]))

    def sign(self, side: int) -> str:
        """What stands for a side's team where there is no colour; "" if it has no partner."""
        has_partner = side < self.game.players and self.game.partners_of(side)
        return _TEAM_SIGNS[self.game.teams.index(self.game.team_of[side])] if has_partner else ""

    def mark(self, side: int) -> str:
        """What says on the map whose a thing is, where its colour does not."""
        if self.lettered:
            return self.sign(side) + self.letter(side)
        return self.letter(side) if self.sign(side) else ""

    def team(self, seat: int) -> Line:
        """Name the seat with its partners, as in "Ada and Owl"."""
        return listed([[self.who(member)] for member in self.game.team_of[seat]])

    def team_chips(self, seat: int) -> Line:
        return [self.chip(member, self.letter(member)) for member in self.game.team_of[seat]]

    def agreeing(self, seat: int, alone: str, together: str) -> str:
        """Return the words that go with the seat's `team`, such as "has" or "have"."""
        return together if self.game.partners_of(seat) else alone

    @property
    def pointer(self) -> Pointer | None:
        """Where the reader's team is pointed."""
        return None if self.reader is None else self.status.seats[self.reader].pointer

    def letter(self, side: int) -> str:
        return side_letter(side, self.game.players)

    def name(self, side: int) -> str:
        name = self.status.seats[side].name if side < self.game.players else "Neutral"
        return f"{name} (bot)" if side in self._played_by_bots else name

    def who(self, side: int, suffix: str = "") -> Span:
        return Span(self.name(side) + suffix, ink_role(self.colour(side)))

    def chip(self, side: int, text: str = "") -> Span:
        return Span(
            text or f"{self.sign(side) or ' '}{self.letter(side)} ", chip_role(self.colour(side))
        )

    def name_tag(self, side: int) -> str:
        """Return a note for beside a name: a bot's rating or level, "away", "open", or ""."""
        seat = self.status.seats[side] if side < self.game.players else None
        words = {"here": "", "away": "away", "held": "bot", "open": "open"}
        if seat and seat.bot in RIVALS:  # whose name says which bot it is
            return str(ratings_at(self.game.name, self.game.players)[seat.bot])
        return (LEVEL_TITLES.get(seat.bot, seat.bot) or words[seat.presence]) if seat else ""

    def land_name(self, land: int, short: bool = False) -> str:
        territory = self.board.data.territories[land]
        return territory.short if short else territory.name

    def borders(self, land: int) -> Line:
        """List a territory's neighbours. Arrows mark borders that can be crossed one way only."""
        exits, entrances = self.board.neighbours[land], self.board.entrances[land]
        marks = dict.fromkeys(exits, line(spoken_as("→", "one way to ", "dim")))
        marks |= dict.fromkeys(entrances, line(spoken_as("←", "one way from ", "dim")))
        marks |= dict.fromkeys(set(exits) & set(entrances), Line())
        names = (line(marks[other], dim(self.land_name(other))) for other in sorted(marks))
        return line(dim("borders "), joined(dim(", "), names))


def _since_turn_began(events: list[Event]) -> list[Event]:
    """Return `events` from the first `TurnBegan` on, or all of them if there is none."""
    first = next((at for at, event in enumerate(events) if type(event) is TurnBegan), 0)
    return events[first:]
