"""Everything that is saved of a game: the table, who sits at it, and on what terms."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from whomp.core.game import MAX_PLAYERS, Amount, State
from whomp.core.practice.scenario import Scenario
from whomp.core.table import Table
from whomp.core.text import DAY, sanitized

MAX_NAME, MAX_SAVE_NAME, MAX_NOTE, NOTES_KEPT = 16, 40, 300, 200
Kind = Literal["auto", "quick", "named"]
MatchId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{8}\Z")]
Seconds = Annotated[float, Meta(ge=0, le=DAY)]
Moment = Annotated[float, Meta(ge=0, le=1e11)]  # seconds, such as those since 1970
Word = Annotated[str, Meta(pattern=r"\A[0-9A-Za-z_-]{0,64}\Z")]
Day = Annotated[str, Meta(pattern=r"\A([0-9]{4}-[0-9]{2}-[0-9]{2})?\Z")]
MISSES_ALLOWED = 3  # turns in a row; the last of them can cost the seat
POINTER_ROUNDS = 5
_ABSENCE = 600  # seconds
# Why a game is not rated; `UNRATED_SINCE` has each in words.
Unrated = Literal[
    "", "hint", "load", "copy", "seed", "branch", "seats", "bot", "rules", "think", "stand-in",
    "no-turn", "two-seats", "terms", "daily", "uneven", "scenario",
]  # fmt: skip


class Pointer(Struct, frozen=True):
    """A territory that a player has asked their partners to go for."""

    seat: Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
    land: Amount
    round: Amount
    holder: int | None  # as it was then; once that changes, the pointer has done its work


class Seat(Struct):
    name: str
    bot: str | None = None  # None for a person
    owner: Word = ""  # at a hosted table, the identity that holds this seat
    orders: dict[str, str] = msgspec.field(default_factory=dict)
    invited: Word = ""  # the identity that an open seat is kept for
    quitter: Word = ""  # the identity that gave it up to a bot
    quit_at: Amount = 0  # 1 for the first seat to be given up, and so on
    missed: Amount = 0  # turns in a row that a bot had to finish
    missing_since: Moment = 0  # when the first of them was missed
    stand_in_rounds: tuple[Amount, ...] = ()  # rounds in which a bot decided for the person
    held: bool = False  # whether a bot plays it while its owner is away from a live table
    wants_pause: bool = False
    pointer: Pointer | None = None  # its team's

    @property
    def is_person(self) -> bool:
        return self.bot is None

    @property
    def player(self) -> str:
        """Who began the game in this seat, if a hosted player did."""
        return self.owner or self.quitter

    def is_abandoned(self, now: float) -> bool:
        """Whether its player has missed three turns, starting ten minutes ago or more.

        Bots play three turns in seconds, which is too short to mend a dropped connection.
        """
        return self.missed >= MISSES_ALLOWED and now >= self.missing_since + _ABSENCE


class Terms(Struct, frozen=True):
    """What the opener of a table chose."""

    opener: Word = ""
    code: Word = ""  # empty for a public table
    begun: bool = True  # False while the table waits for players
    hints: bool = True
    loading: bool = True
    grace: Seconds = 60  # until a bot holds an absent player's seat at a live table
    clock: Seconds = 0  # for a whole turn at a live table; 0 for none
    days: Literal[0, 1, 3] | None = None  # allowed for a turn; 0: no limit; None: a live table
    rated: bool = False  # settled as play begins, and from then on it can only be lost
    rematch: bool = False  # it starts only once all who were asked have answered
    unrated_by: Unrated = ""
    daily: Day = ""  # the date of a daily deal
    scored: bool = False  # whether this is the player's one scored try at that deal
    par: Amount = 0  # the round in which the Normal bot wins it
    scenario: Scenario | None = None
    league: Word = ""  # the id of the league that it is a fixture of
    copy_of: Word = ""  # the `Match.position_id` of the save that it goes on from
    void: bool = False  # it ended before everyone had had a turn, so it has no result

    def as_chosen(self) -> "Terms":
        """Return only the terms that an opener may choose, for a new table."""
        return Terms(
            hints=self.hints,
            loading=self.loading,
            grace=self.grace,
            clock=self.clock,
            days=self.days,
        )

    @property
    def is_slow(self) -> bool:
        return self.days is not None

    @property
    def starts_when_full(self) -> bool:
        return self.is_slow or self.rematch


class Note(Struct, frozen=True):
    """A line for the log that is not the game's own: chat, a missed turn, a bot's failure."""

    step: Amount
    text: str
    speaker: str = ""
    important: bool = False  # not to be missed, even where the log is out of sight
    seat: Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)] | None = None  # the speaker's
    identity: Word = ""  # the speaker's
    kept: bool = False  # whether it is saved with the game
    aside: bool = False  # a watcher's, which the players read only once the game is over
    for_team: bool = False
    readers: tuple[Word, ...] = ()  # the identities of that team, who alone are ever sent it


class TurnTime(Struct):
    """How long the turn in progress has taken. Its moments are in the server's running time."""

    round: int = -1
    seat: int = -1
    steps: Amount = 0  # the longest that the history has been: an undo is no progress
    moved: Moment = 0  # when the history reached that length
    used: Moment = 0  # seconds of a live table's clock
    deadline: Moment | None = None
    reminder: Moment | None = None
    set_at: Moment = 0  # when the deadline was set
    excused: Moment = 0  # seconds that it has been put off for holidays since
    announced: bool = False  # whether its player has been told of it
    counted: bool = False  # whether it has been counted as a missed turn
    lapsed: bool = False  # time ran out: a bot finishes the turn, even if its player returns


def bot_name(bot: str | None) -> str:
    """Return a built-in bot's name, or a custom bot's class without its file; "" for a person."""
    return sanitized(bot.rpartition(":")[2], MAX_NAME) if bot else ""


def new_id() -> str:
    return secrets.token_hex(4)


@dataclass
class Match:
    table: Table[State]
    seats: list[Seat]
    think: float = 1.0
    terms: Terms = field(default_factory=Terms)
    id: str = field(default_factory=new_id)
    title: str = ""
    notes: list[Note] = field(default_factory=list)
    time: TurnTime = field(default_factory=TurnTime)
    rematch_id: str = ""  # the id of the rematch, once someone has offered one
    unlisted_by: tuple[str, ...] = ()  # the identities that have taken it off their lists

    @property
    def name(self) -> str:
        return self.title or f"{self.table.game.name}-{self.id[:6]}"

    @property
    def quick_save_name(self) -> str:
        return f"{self.name}-quick"

    @property
    def position_id(self) -> str:
        return f"{self.id}-{len(self.table.history.steps)}"

    @property
    def identities(self) -> set[str]:
        return {self.terms.opener, *(seat.player for seat in self.seats)} - {""}

    @property
    def owners(self) -> tuple[str, ...]:
        """The identities that list this game, the opener first; "" for one that has unlisted it."""
        named = dict.fromkeys([self.terms.opener, *(seat.owner for seat in self.seats)])
        return tuple("" if owner in self.unlisted_by else owner for owner in named)

    @property
    def join_key(self) -> str:
        """What `Join` finds the table by: its code if it is private, or else its id."""
        return self.terms.code or self.id

    def free_seat(self, identities: Collection[str]) -> Seat | None:
        """The seat that is kept for that player, or else the first that is kept for nobody."""
        seats = [seat for seat in self.open_seats if seat.invited in {"", *identities}]
        return max(seats, key=lambda seat: bool(seat.invited), default=None)

    @property
    def open_seats(self) -> list[Seat]:
        waiting = () if self.terms.begun else self.seats
        return [seat for seat in waiting if seat.is_person and not seat.owner]

    @property
    def people_in_play(self) -> list[int]:
        """The seats of those who have not quit, and whose team has not been eliminated."""
        game, state = self.table.game, self.table.state
        seats = enumerate(self.seats)
        return [n for n, seat in seats if seat.is_person and game.team_still_plays(state, n)]

    @property
    def bots_in_play(self) -> list[int]:
        """The seats of the bots that still play, and not on a person's side."""
        game, state, seats = self.table.game, self.table.state, self.seats
        teams = (team for team in game.teams if all(seats[number].bot for number in team))
        return [number for team in teams for number in team if game.still_plays(state, number)]

    @property
    def people_are_partners(self) -> bool:
        """Whether all who sit as people, or began as people, are on one side."""
        seats, team_of = enumerate(self.seats), self.table.game.team_of
        return len({team_of[n] for n, seat in seats if seat.is_person or seat.quitter}) == 1

    def pointer_of(self, number: int) -> Pointer | None:
        """The pointer of the seat's team, until it is old or its territory has changed hands."""
        game, state, pointer = self.table.game, self.table.state, self.seats[number].pointer
        if not pointer or state.over or pointer.land >= game.board.size:
            return None
        is_fresh = pointer.round <= state.round < pointer.round + POINTER_ROUNDS
        is_open = game.holder(state, pointer.land) == pointer.holder
        return pointer if is_fresh and is_open and pointer.seat in game.team_of[number] else None

    @property
    def is_contest(self) -> bool:
        """Whether several hosted players began it."""
        return self.terms.begun and len({seat.player for seat in self.seats} - {""}) > 1

    @property
    def solo_seat(self) -> int | None:
        """The first person's seat, whose result is recorded, in a game at one terminal; or None."""
        people = (number for number, seat in enumerate(self.seats) if seat.is_person)
        return next(people, None) if self.terms.begun and not self.is_contest else None

    def unrate(self, reason: Unrated) -> bool:
        """Make a rated game unrated. Return whether that changed it."""
        if was_rated := self.terms.rated:
            self.terms = replace(self.terms, rated=False, unrated_by=reason)
        return was_rated

    def has_had_turn(self, seat: int) -> bool:
        """Whether the seat's first turn is over, or has ended the game."""
        state = self.table.state
        if state.round != 1:
            return state.round > 1
        return state.order.index(seat) < state.order.index(state.turn) + state.over

    @property
    def has_result(self) -> bool:
        return self.table.state.over and not self.terms.void

    @property
    def is_paused(self) -> bool:
        """Whether all the people in play agree to pause. Those who have walked away have no say."""
        voters = [self.seats[n] for n in self.people_in_play if not self.seats[n].held]
        return bool(voters) and all(seat.wants_pause for seat in voters)

    @property
    def is_running(self) -> bool:
        return self.terms.begun and self.table.goes_on and not self.is_paused

    @property
    def runs_unattended(self) -> bool:
        return self.terms.is_slow and self.is_running and bool(self.people_in_play)

    @property
    def awaited(self) -> str:
        """The identity whose decision others wait for. A live game played alone has none."""
        counts = self.is_running and (self.is_contest or self.terms.is_slow)
        return self.seats[self.table.state.actor].owner if counts else ""

    @property
    def due(self) -> float | None:
        """When the server must next open the game unattended: 0 for at once, None for never."""
        if not self.is_running:
            return None
        state, time = self.table.state, self.time
        rests = state.actor == state.turn == time.seat and time.announced and not time.lapsed
        if self.runs_unattended and not (rests and self.awaited):
            return 0.0
        return time.deadline if time.reminder is None else time.reminder
