"""What `whomp host` may ask of a running server, and the socket that only its user can reach."""

import contextlib
import socket
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from whomp.tui.protocol.club import StandingRow
from whomp.tui.protocol.requests import R, Request

CONTROL_FOLDER = "control"  # under the hosted folder; nobody else may look into it
SOCKET_NAME = "socket"


@contextlib.contextmanager
def control_socket(hosted: Path) -> Iterator[socket.socket]:
    """Yield a socket to bind or connect to `SOCKET_NAME`, with its folder as the current one.

    The name is relative because a full path could pass the limit of 104 bytes.
    """
    control = socket.socket(socket.AF_UNIX)
    try:
        with contextlib.chdir(hosted / CONTROL_FOLDER):
            yield control
    except BaseException:
        control.close()
        raise


class HostRequest(Request[R], frozen=True):
    """A request from `whomp host`. A player's link does not accept these."""


class VisitorRow(Struct, frozen=True):
    name: str
    table: str | None
    idle_s: int
    address: str
    connections: int


class ListVisitors(HostRequest[list[VisitorRow]], frozen=True):
    pass


class TableRow(Struct, frozen=True):
    table: str
    game: str
    map: str
    players: tuple[str, ...]
    round: int
    begun: bool
    public: bool
    days: int | None
    rated: bool
    waiting_for: str | None
    deadline: int | None
    watchers: int


class ListTables(HostRequest[list[TableRow]], frozen=True):
    """List the unfinished tables."""


class AccountRow(Struct, frozen=True):
    name: str
    account: str
    keys: tuple[str, ...]
    guest: bool
    invited: bool
    banned: bool
    online: bool
    seen: int


class ListAccounts(HostRequest[list[AccountRow]], frozen=True):
    pass


class LeagueRow(Struct, frozen=True):
    name: str
    game: str
    finished: bool
    round: int  # the one in play, or the last; 0 before it begins
    rounds: int
    standings: list[StandingRow]
    champions: list[str]


class ListAllLeagues(HostRequest[list[LeagueRow]], frozen=True):
    pass


class Say(HostRequest[int], frozen=True):
    """Send a message to everyone online. The answer is how many people were told."""

    text: str


class SetMessage(HostRequest[None], frozen=True):
    text: str


class GetMessage(HostRequest[str], frozen=True):
    pass


class Kick(HostRequest[str], frozen=True):
    """Disconnect a player. The answer, as for `Ban`, is the name as their account spells it."""

    name: str


class Ban(HostRequest[str], frozen=True):
    name: str
    banned: bool
    resign: bool = False  # their games with others too


class Remove(HostRequest[str], frozen=True):
    """Delete an account for good."""

    name: str


class NewInvitation(HostRequest[str], frozen=True):
    pass


class SaveAll(HostRequest[None], frozen=True):
    """Write every open game to disk. This is refused if any play could not be written."""
