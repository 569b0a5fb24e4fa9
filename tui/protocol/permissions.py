"""What a player may do. The server decides, and a client offers exactly that."""

from enum import StrEnum, auto

import msgspec
from msgspec import Struct

from whomp.tui.protocol.errors import Refused


class Right(StrEnum):
    # Anywhere
    PLAY_WITH_OTHERS = auto()
    REJOIN = auto()
    USE_FILES = auto()  # saves, maps and bots by their paths
    KNOW_DICE = auto()  # a chosen seed or position, or a copy of a game with its dice
    ALTER_SAVE = auto()  # other seats or another thinking time, on resuming
    # At a table
    HINT = auto()
    UNDO = auto()
    SAVE = auto()
    LOAD = auto()
    REPLAY = auto()
    SET_ORDERS = auto()
    SET_PACE = auto()
    PAUSE = auto()
    RESEAT = auto()
    SIT = auto()
    BEGIN = auto()
    CHAT = auto()
    TEAM_CHAT = auto()
    POINT = auto()
    REMATCH = auto()
    INVITE = auto()
    RESIGN = auto()  # or, before the game has begun, give up one's seat
    START_CLOCK = auto()
    HAND_OVER = auto()
    # In a replay
    PLAY_ON = auto()
    REVIEW = auto()


class Permissions(Struct, frozen=True):
    refusals: dict[Right, str] = msgspec.field(default_factory=dict)  # each with its reason

    def allows(self, right: Right) -> bool:
        return right not in self.refusals

    def require(self, right: Right) -> None:
        """Raise `Refused`, with the reason, unless `right` is allowed."""
        if right in self.refusals:
            raise Refused(self.refusals[right])
