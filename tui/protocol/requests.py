"""What a client may ask. Each request names the type of its answer."""

from typing import Annotated, Generic, Literal, TypeVar, get_args

from msgspec import Meta, Struct

from whomp.core.board.model import MapData
from whomp.core.practice.review import Suggestion
from whomp.core.practice.script import Lesson
from whomp.saves.entry import Entry
from whomp.saves.settings import Pace, Settings
from whomp.tui.protocol.tables import Holder, Holders, LastTables, TableSpec
from whomp.tui.protocol.updates import Update, WayOut

MAX_CHAT = 200
Text = Annotated[str, Meta(max_length=2000)]
File = Text  # as `Entry.file` names a save or, with the right to use files, a full path
R = TypeVar("R")


class Request(Struct, Generic[R], frozen=True, tag=True):
    """Answered with an `R`, or refused with a `WhompError`."""


def answer_type(request: Request[R]) -> type[R]:
    kind: type[R] = get_args(vars(type(request))["__orig_bases__"][0])[0]
    return kind


# Saves, maps and settings


class Overview(Struct, frozen=True):
    latest: Entry | None  # the newest unfinished game
    saves: int
    last_tables: LastTables


class GetOverview(Request[Overview], frozen=True):
    pass


class SaveInfo(Struct, frozen=True):
    entry: Entry
    kept_by_others: bool  # whether deleting it only gives up one's seat


class ListSaves(Request[list[SaveInfo]], frozen=True):
    """List the player's saves, newest first."""

    skip: Annotated[int, Meta(ge=0, le=10**9)] = 0
    limit: Annotated[int, Meta(ge=0, le=1000)] = 1000


class GetPreview(Request[Update], frozen=True):
    file: File


class Rename(Request[None], frozen=True):
    file: File
    name: Text


class Delete(Request[None], frozen=True):
    file: File


class ListMaps(Request[list[str]], frozen=True):
    pass


class GetMap(Request[MapData], frozen=True):
    name: Text


class PutSettings(Request[None], frozen=True):
    settings: Settings


# Going to a table. Each of these brings an `Update` with its `game`.


class Start(Request[None], frozen=True):
    spec: TableSpec
    remember: Literal["alone", "shared"] | None = None  # the field of `LastTables` to keep it in
    invite: Text = ""  # the name of a player to keep an open seat for


class Resume(Request[None], frozen=True):
    file: File
    previous: bool = False  # from the previous copy of a damaged save
    paused: bool = False
    seats: Holders | None = None
    think: float | None = None
    confirmed: bool = False  # see `Unconfirmed`
    keeps_tries: bool = False  # never replace an earlier copy that went on from this save


class StartLesson(Request[None], frozen=True):
    lesson: Lesson
    stage: int = 1


class Join(Request[None], frozen=True):
    """Go to a table by its id or code, and take an open seat unless only watching."""

    table: Text
    watch: bool = False


class Rematch(Request[None], frozen=True):
    """Offer a rematch, or accept the offer of one."""


class PlayOn(Request[None], frozen=True):
    step: int  # of the open replay
    confirmed: bool = False


# Choosing a table


class Validate(Request[None], frozen=True):
    """Check `request` without carrying it out. This is refused if it has a mistake."""

    request: Start | Resume


# At a table


class Submit(Request[None], frozen=True):
    revision: int
    seat: int
    moves: Annotated[tuple[Text, ...], Meta(min_length=1, max_length=50)]
    orders: dict[str, str] | None = None


class Undo(Request[None], frozen=True):
    revision: int
    seat: int


class Hint(Request[Suggestion], frozen=True):
    revision: int


class SetOrders(Request[None], frozen=True):
    seat: int
    orders: dict[str, str]


class SetPace(Request[None], frozen=True):
    pace: Pace


class Pause(Request[None], frozen=True):
    """Pause or go on. At a shared table it takes everyone to pause, and one to go on."""

    paused: bool


class Reseat(Request[None], frozen=True):
    seat: int
    holder: Holder


class Begin(Request[None], frozen=True):
    pass


class Invite(Request[None], frozen=True):
    """Keep an open seat for a player, or withdraw their invitation if they have one."""

    name: Text


class Resign(Request[None], frozen=True):
    way: WayOut = "resign"  # as the player saw it, since that must not turn into a worse one


class StartClock(Request[None], frozen=True):
    """Start a clock on the player whose turn it is."""


class HandOver(Request[None], frozen=True):
    """Give another's seat to a bot for good."""

    seat: int


class Save(Request[str], frozen=True):
    name: Text = ""  # empty for the quick-save
    confirmed: bool = False


class Chat(Request[None], frozen=True):
    text: Text
    for_team: bool = False


class Point(Request[None], frozen=True):
    """Point the seat's partners at a territory or, with None, at nothing."""

    seat: int
    land: int | None


class Leave(Request[None], frozen=True):
    unsaved: bool = False  # go even if the game cannot be saved


# In a replay


class OpenReplay(Request[Update], frozen=True):
    file: File = ""  # empty for the game at hand
    result: Text = ""  # the id of a `Result`, in place of a file
    again: bool = False  # the replay that was open last, in place of either


class ReplayPosition(Struct, frozen=True):
    step: int  # earlier than asked for, if today's rules refuse a move on the way
    state: bytes


class Seek(Request[ReplayPosition], frozen=True):
    step: int
