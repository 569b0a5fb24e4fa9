"""What the server tells a client. States and events are packed by `whomp.core.packing`."""

from typing import Literal

from msgspec import Struct

from whomp.core.goal import Verdict
from whomp.core.practice.scenario import Scenario
from whomp.core.practice.script import Progress
from whomp.core.registry import Setup
from whomp.saves.club.dailies import DailyScore
from whomp.saves.match import Note, Pointer
from whomp.saves.placing import Rank
from whomp.saves.settings import Pace, Settings
from whomp.tui.protocol.permissions import Permissions

Presence = Literal["here", "away", "held", "open"]  # held: by a bot, for its owner
WayOut = Literal["leave-seat", "call-off", "resign"]  # what quitting a table means, mildest first


class Greeting(Struct, frozen=True):
    """All that a client needs to draw its first screen."""

    settings: Settings
    permissions: Permissions
    most_think: float  # the seconds that a table may give its bots
    rejoin_code: str = ""  # a guest's
    notices: tuple[str, ...] = ()
    taken_name: str = ""  # the name that the player logged in under, if it is someone else's
    is_unnamed: bool = False  # whether the player still has a host's placeholder name
    web_url: str = ""  # of the host's page, if it serves browsers


class Bulletin(Struct, frozen=True, tag=True):
    """Something has changed away from the table, so lists are to be fetched again."""

    text: str = ""  # to be shown, wherever the player is
    greeting: Greeting | None = None  # if the player's account has changed, as by a link


class SeatInfo(Struct, frozen=True):
    name: str
    bot: str = ""  # a level, or the class of a user's own bot; empty for a person
    mine: bool = False
    presence: Presence = "here"
    orders: dict[str, str] | None = None  # standing orders, of one's own seats only
    pointer: Pointer | None = None  # their team's, likewise
    invited: str = ""  # the name of the player whom an open seat is kept for
    wants_pause: bool = False
    may_be_handed_over: bool = False
    stand_in_rounds: tuple[int, ...] = ()
    away_until: int | None = None  # Unix time, if its player is on holiday
    place: Rank | None = None  # once the game has a result


class PuzzleStatus(Struct, frozen=True, tag=True):
    id: str
    goal: str
    about: tuple[int, ...]  # the territories that the goal names
    rating: int
    own_rating: str  # with its change, once there is one
    verdict: Verdict | None
    was_helped: bool  # at this try, or by being shown the answer lately
    is_first_try: bool = False  # only that changes the rating


class RetryStatus(Struct, frozen=True, tag=True):
    round: int
    is_done: bool
    is_puzzle: bool  # whether it came among the puzzles, and not from a review
    was_helped: bool


class DailyStatus(Struct, frozen=True, tag=True):
    game: str
    day: str
    score: DailyScore | None  # once it is over
    is_scored: bool = True
    par: int = 0

    @property
    def to_share(self) -> str:
        practice, score = "" if self.is_scored else " (practice)", self.score
        title = f"Whomp daily {self.day}, {self.game.title()}{practice}"
        par = f"Par {self.par}." if self.par else ""
        parts = (f"{title}: {score.words}.", score.course, par) if score else ()
        return " ".join(filter(None, parts))


class ScenarioStatus(Struct, frozen=True, tag=True):
    scenario: Scenario


class Status(Struct, frozen=True):
    """The state of a table, apart from the game on it, for one client."""

    seats: tuple[SeatInfo, ...]
    id: str
    permissions: Permissions
    viewer: int | None = None  # whose hidden cards the state shows
    deciding: bool = False  # whether the server waits for this client
    can_undo: bool = False
    thinking: bool = False
    paused: bool = False
    pace: Pace = "normal"
    save_fault: str = ""
    begun: bool = True
    code: str = ""
    url: str = ""  # the invitation, for a browser
    seconds_left: float | None = None
    activity: Progress | PuzzleStatus | RetryStatus | DailyStatus | ScenarioStatus | None = None
    way_out: WayOut = "resign"
    called_off: bool = False
    result_notes: tuple[str, ...] = ()  # what a finished game counted for
    shared: bool = False  # with people at other terminals
    days: int | None = None  # as in `Terms`, as are the next two
    grace: float = 0
    clock: float = 0
    rated: bool = False
    in_league: bool = False
    watchers: int = 0
    starts_when_full: bool = False
    rematch_offered: bool = False
    crowded: bool = False  # the host has no time to spare for animation

    @property
    def join_key(self) -> str:
        """What `Join` finds the table by, as in `Match`."""
        return self.code or self.id

    @property
    def is_practice(self) -> bool:
        return isinstance(self.activity, Progress | PuzzleStatus | RetryStatus)


class GameInfo(Struct, frozen=True):
    setup: Setup
    from_position: bool  # whether play began at a given position, with no set-up


class Update(Struct, frozen=True, tag=True):
    """What changed: the first `kept` steps stand, and `events` holds those of the rest."""

    revision: int
    status: Status
    state: bytes
    kept: int
    events: bytes
    notes: tuple[Note, ...] = ()
    game: GameInfo | None = None  # sent when the game itself is new to this client
