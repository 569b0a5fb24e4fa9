"""The protocol that every game meets."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import lcm
from numbers import Integral
from random import Random
from typing import Annotated, ClassVar, Generic, Literal, Self, TypeVar

import msgspec
from msgspec import Meta, Struct

from whomp.core.board.files import built_in_name
from whomp.core.board.model import Board
from whomp.core.deals import book_file, read_book
from whomp.core.errors import IllegalAction, ImpossiblePosition, NotationError, SetupError, require
from whomp.core.notation import SEAT_LETTERS, read_number, read_order, read_seat, write_order
from whomp.core.options import HouseRule, resolve_rules
from whomp.core.position_text import Fields, write_line
from whomp.core.teams import draw_order, read_teams, teams_by_side

CHANCE = -1
NOBODY = -2
# How a game ends other than by its rules. In a knockout, the last person has been eliminated.
EarlyEnding = Literal["resignation", "knockout", "called-off", "goal-met", "goal-missed"]
MIN_PLAYERS, MAX_PLAYERS = 2, 6

# In events these two mark the fields that a loader checks against the board and the table.
Land = Annotated[int, Meta(ge=0, title="territory")]
Side = Annotated[int, Meta(ge=0, title="side")]
Amount = Annotated[int, Meta(ge=0, le=10_000_000)]


class Action(Struct, frozen=True):
    """Something a seat or chance does."""


class Event(Struct, frozen=True, array_like=True, gc=False):
    """Something that happened, for logs and replays."""

    notable: ClassVar[bool] = False  # worth a pause when a bot causes it


class TurnBegan(Event, frozen=True, tag="turn"):
    side: Side
    round: Amount


class State(Struct, kw_only=True):
    """A position: plain, mutable data. The rules live in `Game`."""

    actor: int = CHANCE  # who decides next: a seat, CHANCE or NOBODY
    turn: int = 0  # whose turn it is; a defender decides in another's turn
    round: Amount = 0  # 0 during set-up
    order: tuple[int, ...] = ()  # the seats in order of play
    winners: tuple[int, ...] = ()
    phase: str = ""

    def copy(self) -> Self:
        raise NotImplementedError

    @property
    def over(self) -> bool:
        return self.actor == NOBODY

    def next_round(self, seat: int) -> int:
        """The round of the turn that `seat` will next begin."""
        has_played = self.order.index(seat) <= self.order.index(self.turn)
        return max(1, self.round + 1 if has_played else self.round)


class Tally(Struct, frozen=True):
    """One measure of a player's dice: what came, against what was to be expected."""

    name: str
    observed: float
    expected: float
    variance: float
    more_is_better: bool = True


def check_players(players: object) -> None:
    if not (isinstance(players, Integral) and MIN_PLAYERS <= int(players) <= MAX_PLAYERS):
        raise SetupError(f"a table seats {MIN_PLAYERS} to {MAX_PLAYERS}, not {players!r}")


S = TypeVar("S", bound=State)
Events = list[Event] | None
Orders = Mapping[str, str]


class Game(ABC, Generic[S]):
    """The rules of one game, fixed to a board, a number of players and house rules."""

    name: ClassVar[str]
    state_type: type[S]
    event_types: ClassVar[tuple[type[Event], ...]]
    house_rules: ClassVar[tuple[HouseRule, ...]]
    standing_orders: ClassVar[tuple[HouseRule, ...]] = ()
    short_game: ClassVar[Mapping[str, str]]  # house rules that make a campaign take a few minutes
    holdings_are_final: ClassVar[bool] = False  # whether a territory's first `holder` keeps it

    def __init__(self, board: Board, players: int, rules: Mapping[str, str]) -> None:
        check_players(players)
        self.board = board
        self.players = players
        self.sides = players  # more than the players where an army belongs to nobody
        self.rules = resolve_rules(self.house_rules, rules)
        self.teams = read_teams(self.rules["teams"], players)
        self.team_of = teams_by_side(self.teams)
        self.has_teams = len(self.teams) < players
        self.largest_team = max(map(len, self.teams))

    def are_hostile(self, side: int, other: int) -> bool:
        return other not in self.team_of[side]

    def rivals_of(self, seat: int) -> list[int]:
        return [other for other in range(self.players) if self.are_hostile(seat, other)]

    def partners_of(self, seat: int) -> list[int]:
        return [other for other in self.team_of[seat] if other != seat]

    def pooled(self, by_seat: Sequence[int], seat: int) -> int:
        """Add up what `seat` and its partners have."""
        return sum(by_seat[member] for member in self.team_of[seat])

    def per_head(self, pool: int, seat: int) -> int:
        """Scale a team's `pool` so that it compares with those of teams of other sizes."""
        return pool * lcm(*map(len, self.teams)) // len(self.team_of[seat])

    def share_of_target(self, target: int, seat: int) -> int:
        """What the team of `seat` needs, where the largest team needs `target`."""
        return -(-target * len(self.team_of[seat]) // self.largest_team)

    def leaders(self, state: S, seats: Iterable[int]) -> tuple[int, ...]:
        """Return those of `seats` that have the best `rank`, with all their partners."""
        ranks = {seat: self.rank(state, seat) for seat in seats}
        best = [seat for seat, rank in ranks.items() if rank == max(ranks.values())]
        return tuple(sorted({member for seat in best for member in self.team_of[seat]}))

    def _need_territories(self, needed: int) -> None:
        if self.board.size < needed:
            raise SetupError(
                f"{self.board.name} has {self.board.size} territories, and "
                f"{self.name.title()} for {self.players} players needs {needed}"
            )

    @classmethod
    @abstractmethod
    def presets(cls, players: int, territories: int, team: int) -> dict[str, dict[str, str]]:
        """The house rules that each of `PRESETS` sets, where the largest team is of `team`."""

    @abstractmethod
    def start(self) -> S:
        """The position before set-up."""

    @property
    def deals_fairly(self) -> bool:
        """Whether the first act of chance is a `fair_deal`."""
        return self.rules["deal"] == "fair"

    @cached_property
    def book(self) -> Sequence[str]:
        """The deals that proved even in play at such a table, if it has any."""
        has_book = self.deals_fairly and not self.has_teams and self._suits_book()
        name = has_book and built_in_name(self.board)
        return read_book(book_file(self.name, name, self.players)) if name else ()

    def fair_deal(self, rng: Random, number: int | None = None) -> Action:
        """Draw the order of play, and deal from the `book`, or else a `likely_even_deal`.

        Consecutive values of `number` go through the whole book before a deal comes again.
        """
        order = draw_order(self.teams, rng)
        if not self.book:
            return self.likely_even_deal(order, rng)
        index = rng.randrange(len(self.book)) if number is None else number % len(self.book)
        return self._dealt_to(order, self.parse(self.book[index], self.start()))

    @abstractmethod
    def likely_even_deal(self, order: tuple[int, ...], rng: Random) -> Action:
        """A deal that is even by rules of thumb, for that order of play."""

    @abstractmethod
    def _dealt_to(self, order: tuple[int, ...], deal: Action) -> Action:
        """Return a deal of the `book` with its first seat's lot given to `order[0]`, and so on."""

    @abstractmethod
    def _suits_book(self) -> bool:
        """Whether the house rules lay out the board as the campaign's do."""

    def check(self, state: S, action: Action) -> None:
        """Raise `IllegalAction`, with the reason, unless `action` is legal."""
        reason = "the game is over" if state.over else self.objection(state, action)
        if reason:
            raise IllegalAction(reason)

    @abstractmethod
    def objection(self, state: S, action: Action) -> str | None:
        """Why `action` is illegal in an unfinished game, or None."""

    @abstractmethod
    def apply(self, state: S, action: Action, events: Events = None) -> None:
        """Change `state` by an action known to be legal, adding to `events` if given."""

    @abstractmethod
    def chance(self, state: S, rng: Random) -> Action:
        """Roll, shuffle or draw, when the actor is `CHANCE`."""

    @abstractmethod
    def moves(self, state: S) -> list[Action]:
        """Return the deciding seat's legal actions; where they are too many, the usual ones."""

    def random_move(self, state: S, rng: Random) -> Action:
        return rng.choice(self.moves(state))

    @abstractmethod
    def automatic(self, state: S, orders: Orders) -> Action | None:
        """The action to take without asking: the only one, or one a standing order covers."""

    @abstractmethod
    def end_early(
        self, state: S, contenders: Sequence[int], how: EarlyEnding, events: Events
    ) -> None:
        """End a game that is past its set-up. Of the `contenders`, if any, whoever leads wins."""

    def irreversible(self, state: S, action: Action) -> str | None:
        """Why `action`, once made in `state`, cannot be undone: it shows something hidden."""
        return None

    @abstractmethod
    def format(self, action: Action) -> str:
        """`action` in the game's notation."""

    @abstractmethod
    def parse(self, text: str, state: S) -> Action:
        """The action that `text` spells; raises `NotationError`."""

    def as_action(self, move: Action | str, state: S) -> Action:
        """`move`, parsed if it is notation."""
        return self.parse(move, state) if isinstance(move, str) else move

    def format_position(self, state: S) -> str:
        """`state` as one line of text. A card that it hides stays hidden."""
        actors = {CHANCE: "chance", NOBODY: "nobody", **dict(enumerate(SEAT_LETTERS))}
        common: dict[str, object] = {
            "seats": self.players,
            "round": state.round,
            "order": write_order(state.order),
            "turn": SEAT_LETTERS[state.turn],
            "actor": "" if state.actor == state.turn else actors[state.actor],
            "winners": write_order(state.winners),
            "phase": state.phase,
        }
        return write_line(self.name, common | self._position_fields(state))

    def parse_position(self, text: str) -> S:
        """The state that `text` spells. Raises `NotationError` or `ImpossiblePosition`."""
        fields, players = Fields(text, self.name), self.players
        if (seats := fields.read("seats", read_number)) != players:
            raise NotationError(f"the position is for {seats} players, not {players}")
        state = self._read_position_fields(fields)
        state.round = fields.number("round")
        state.order = fields.read("order", lambda word: read_order(word, players), ())
        state.winners = fields.read("winners", lambda word: read_order(word, players), ())
        state.turn = fields.read("turn", lambda letter: read_seat(letter, players))
        actors = {"chance": CHANCE, "nobody": NOBODY}
        state.actor = fields.read(
            "actor", lambda word: actors.get(word.lower()) or read_seat(word, players), state.turn
        )
        fields.check_all_read()
        self.complete(state, Random(0))
        return state

    @abstractmethod
    def _position_fields(self, state: S) -> dict[str, object]:
        """The fields of `format_position` that are this game's own."""

    @abstractmethod
    def _read_position_fields(self, fields: Fields) -> S:
        """Return a state with the phase and this game's own fields; the caller adds the rest."""

    def complete(self, state: S, rng: Random) -> S:
        """A checked copy of a state from outside, with its hidden cards dealt.

        Raises `ImpossiblePosition`.
        """
        try:
            require(type(state) is self.state_type, f"it is not one of {self.name.title()}")
            full = self.deal(msgspec.convert(msgspec.to_builtins(state), self.state_type), rng)
            self.validate(full)
        except (ImpossiblePosition, msgspec.ValidationError, TypeError) as error:
            raise ImpossiblePosition(f"that position cannot be played: {error}") from None
        return full

    def redact(self, state: S, seat: int | None) -> S:
        """A copy of `state` holding only what `seat`, or a spectator, may know."""
        return state.copy()

    def redact_event(self, event: Event, seat: int | None) -> Event:
        return event

    def deal(self, state: S, rng: Random) -> S:
        """Return a copy of `state` with its hidden parts filled in at random."""
        return state.copy()

    @abstractmethod
    def holder(self, state: S, land: int) -> int | None:
        """The side that holds a territory, or has claimed it."""

    @abstractmethod
    def steps_to(self, state: S, seat: int, land: int) -> int:
        """How far the main strength of `seat` is from a territory."""

    def team_still_plays(self, state: S, seat: int) -> bool:
        return any(self.still_plays(state, member) for member in self.team_of[seat])

    def still_plays(self, state: S, seat: int) -> bool:
        """False for a seat that has been eliminated."""
        return True

    @abstractmethod
    def standing(self, state: S) -> Sequence[int]:
        """One number per seat that says roughly how it is doing."""

    def scores(self, state: S) -> Sequence[int]:
        """Each seat's points, where the game is a race for them, or else its standing.

        Partners each have their team's total.
        """
        return [self.pooled(self.standing(state), seat) for seat in range(self.players)]

    def rank(self, state: S, seat: int) -> tuple[int, ...]:
        """The seat's score, and then whatever breaks a tie in it. The highest leads."""
        return (self.per_head(self.scores(state)[seat], seat),)

    @abstractmethod
    def plays_again(self, state: S, seat: int) -> bool:
        """Whether `seat` will begin another turn, unless someone wins outright first."""

    @abstractmethod
    def luck(self, events: Iterable[Event]) -> list[list[Tally]]:
        """Return each seat's tallies of its dice in `events`, against what was expected."""

    def validate(self, state: S) -> None:
        """Raise `ImpossiblePosition` unless `state` keeps every invariant of the game."""
        seats = range(self.players)
        require(state.turn in seats, "the turn belongs to no seat")
        require(NOBODY <= state.actor < self.players, "the decision belongs to no seat")
        require(sorted(state.order) in ([], list(seats)), "the order of play is not the seats")
        require(len(set(state.winners) & set(seats)) == len(state.winners), "a winner is no seat")
        whole = all(set(self.team_of[seat]) <= set(state.winners) for seat in state.winners)
        require(whole, "a team wins together")
        require(state.over or not state.winners, "only a finished game has winners")


class View(Generic[S]):
    """What one seat knows: `state` is a private copy with the hidden parts blanked out."""

    def __init__(self, game: Game[S], state: S, seat: int | None) -> None:
        # `seat` may be any `state.actor`: CHANCE and NOBODY see what a spectator sees.
        if seat is not None and seat not in range(NOBODY, game.players):
            raise SetupError(f"there is no seat {seat!r}; use 0 to {game.players - 1}, or None")
        self.game = game
        self.state = game.redact(state, seat)
        self.seat = seat

    def moves(self) -> list[Action]:
        return self.game.moves(self.state)

    def deal(self, rng: Random) -> S:
        """A full position that agrees with everything this seat knows."""
        return self.game.deal(self.state, rng)
