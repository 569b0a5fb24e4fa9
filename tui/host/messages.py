"""All that passes between a screen and the host, in one process or over a socket."""

from typing import Annotated, Any, Generic, Literal, TypeVar, get_args

from msgspec import Meta, Struct

from whomp.ai.review import TurnReview
from whomp.core.board.model import MapData
from whomp.core.registry import Setup
from whomp.saves.store import Entry
from whomp.tui.host.seating import TableSpec
from whomp.tui.settings import Pace, Settings

MAX_CHAT = 200
Text = Annotated[str, Meta(max_length=2000)]
R = TypeVar("R")


class SeatInfo(Struct, frozen=True):
    name: str
    bot: str = ""  # its title; empty for a person
    mine: bool = False
    presence: Literal["here", "away", "held", "open"] = "here"  # held: by a bot, for its owner
    orders: dict[str, str] | None = None


class Note(Struct, frozen=True):
    """A line for the log that is not the game's own: chat, comings and goings, a bot's failure."""

    step: int
    text: str
    speaker: str = ""


class Status(Struct, frozen=True):
    """A table as one connection stands to it."""

    seats: tuple[SeatInfo, ...]
    id: str = ""
    name: str = ""
    viewer: int | None = None  # whose hidden cards the state shows
    deciding: bool = False  # whether the host waits for this connection
    thinking: bool = False
    paused: bool = False
    pace: Pace = "normal"
    save_fault: str = ""
    hints: bool = True
    loading: bool = True
    hosted: bool = False
    begun: bool = True
    may_begin: bool = True
    code: str = ""
    seconds_left: float | None = None


class Update(Struct, frozen=True):
    """What changed: the first `kept` steps stand, and `steps` holds the events of the rest."""

    revision: int
    status: Status
    state: Any
    kept: int
    steps: list[Any]
    notes: tuple[Note, ...] = ()
    setup: Setup | None = None  # sent when the game itself is new to this connection


class TableInfo(Struct, frozen=True):
    id: str
    game: str
    map: str
    players: tuple[str, ...]
    open_seats: int
    round: int
    begun: bool


class Request(Struct, Generic[R], frozen=True, tag=True):
    """Answered with an `R`, or refused with a `WhompError`."""


def reply_type(request: Request[Any]) -> Any:
    return get_args(type(request).__orig_bases__[0])[0]  # type: ignore[attr-defined]


class ListSaves(Request[list[Entry]], frozen=True):
    pass


class Preview(Request[Update], frozen=True):
    file: Text


class Rename(Request[None], frozen=True):
    file: Text
    name: Text


class Delete(Request[None], frozen=True):
    file: Text


class HasPrevious(Request[bool], frozen=True):
    file: Text


class Resume(Request[None], frozen=True):
    file: Text
    previous: bool = False
    paused: bool = False


class ListMaps(Request[list[str]], frozen=True):
    pass


class GetMap(Request[MapData], frozen=True):
    name: Text


class PutSettings(Request[None], frozen=True):
    settings: Settings


class Start(Request[None], frozen=True):
    spec: TableSpec


class ListTables(Request[list[TableInfo]], frozen=True):
    pass


class Join(Request[None], frozen=True):
    """Go to a table by its id or code, and take an open seat unless only watching."""

    table: Text
    watch: bool = False


class Rejoin(Request[Settings], frozen=True):
    code: Text


class Leave(Request[None], frozen=True):
    unsaved: bool = False  # go even if the game cannot be saved


class Begin(Request[None], frozen=True):
    pass


class Submit(Request[None], frozen=True):
    revision: int
    seat: int
    moves: Annotated[tuple[Text, ...], Meta(max_length=50)]
    orders: dict[str, str] | None = None


class Undo(Request[None], frozen=True):
    revision: int
    seat: int


class Hint(Request[list[str]], frozen=True):
    """The suggested move, and those that the bot would make next."""

    revision: int


class SetOrders(Request[None], frozen=True):
    seat: int
    orders: dict[str, str]


class SetPace(Request[None], frozen=True):
    pace: Pace
    paused: bool


class Reseat(Request[None], frozen=True):
    seat: int
    holder: Text  # as `--seats` spells it


class Save(Request[str], frozen=True):
    name: Text = ""  # empty for the quick-save


class Chat(Request[None], frozen=True):
    text: Text


class Rematch(Request[None], frozen=True):
    pass


class OpenReplay(Request[Update], frozen=True):
    file: Text = ""  # empty for the game at hand


class Seek(Request[tuple[int, Any]], frozen=True):
    step: int


class ReviewTurn(Request[TurnReview], frozen=True):
    step: int  # where the turn starts


class PlayOn(Request[None], frozen=True):
    step: int
