"""Who may do what. A server has one of these policies, chosen when it starts."""

from abc import ABC, abstractmethod

from msgspec.structs import replace

from whomp.saves.match import Match, Terms
from whomp.saves.schema import Summary
from whomp.tui.protocol.permissions import Permissions, Right
from whomp.tui.protocol.updates import Greeting
from whomp.tui.server.limits import NO_LIMITS, Limits
from whomp.tui.server.players import Player, new_table_code

_NOT_IN_A_LESSON = {Right.UNDO, Right.SAVE, Right.LOAD, Right.REPLAY, Right.SET_ORDERS}
_NOT_IN_A_LESSON |= {Right.SET_PACE, Right.PAUSE, Right.RESEAT, Right.CHAT, Right.REMATCH}
LESSON_PERMISSIONS = Permissions(
    dict.fromkeys(_NOT_IN_A_LESSON, "that is for real games; the lesson keeps to its script")
)


class Access(ABC):
    limits: Limits
    runs_clocks: bool  # whether a turn clock in the terms of a table holds

    @abstractmethod
    def acts_for(self, player: Player, owner: str) -> bool:
        """Whether `player` counts as `owner`, the id that a seat or a table was saved with."""

    @abstractmethod
    def save_owner(self, player: Player) -> str | None:
        """Whose saves `player` sees; None for all of them."""

    @abstractmethod
    def is_shared(self, match: Match) -> bool:
        """Whether people at several terminals play it, or will."""

    @abstractmethod
    def terms(self, player: Player, asked: Terms, listed: bool) -> Terms:
        """The terms of a table that `player` opens."""

    @abstractmethod
    def _refusals(self, player: Player) -> dict[Right, str]:
        """What `player` may not do anywhere, and why."""

    def seats(self, player: Player, match: Match) -> list[int]:
        people = [(n, seat.owner) for n, seat in enumerate(match.seats) if seat.bot is None]
        return [number for number, owner in people if self.acts_for(player, owner)]

    def is_opener(self, player: Player, match: Match) -> bool:
        return self.acts_for(player, match.terms.opener)

    def is_kept_by_others(self, player: Player, save: Summary) -> bool:
        """Whether it is the autosave of a table at which someone else has a seat."""
        others = [owner for owner in save.owners if owner and not self.acts_for(player, owner)]
        return save.kind == "auto" and bool(others)

    def permissions(self, player: Player) -> Permissions:
        return Permissions(self._refusals(player))

    def greeting(self, player: Player, *notices: str) -> Greeting:
        permissions, think = self.permissions(player), self.limits.think
        return Greeting(player.settings, permissions, think, player.rejoin_code, notices)

    def at_table(self, player: Player, match: Match, opener_here: bool) -> Permissions:
        refusals, terms, shared = self._refusals(player), match.terms, self.is_shared(match)
        opener = self.is_opener(player, match)
        plays = opener or bool(self.seats(player, match))
        if not plays or (shared and not terms.hints):
            refusals[Right.HINT] = "hints are off at this table"
        if not plays or (shared and not terms.loading):
            refusals[Right.LOAD] = "loading is off at this table"
            refusals[Right.SAVE] = "loading is off at this table; the game saves itself as it goes"
        if not plays:
            refusals[Right.UNDO] = refusals[Right.SET_ORDERS] = "you are only watching"
        if not opener:
            refusals[Right.SET_PACE] = "the player who opened the table sets the pace"
        if shared or not opener:
            refusals[Right.PAUSE] = "only a table that is all your own can be paused"
            refusals[Right.RESEAT] = "seats are fixed, except at a table that is all your own"
        if not (plays and match.table.state.over):
            refusals[Right.REMATCH] = "a rematch is for the players of a finished game"
        if terms.begun:
            refusals[Right.BEGIN] = "the game has begun"
        else:
            refusals[Right.SAVE] = "the game has not begun"  # a copy would foretell its dice
            if not (opener or (plays and not opener_here)):
                refusals[Right.BEGIN] = "the player who opened the table starts the game"
        return Permissions(refusals)

    def in_replay(self, player: Player, match: Match) -> Permissions:
        refusals = self._refusals(player)
        if not match.table.state.over:
            refusals[Right.REVIEW] = "a game is reviewed once it is over"
            if self.is_shared(match) and not match.terms.hints:
                refusals[Right.PLAY_ON] = "not while the others are still playing this game"
        return Permissions(refusals)


class LocalAccess(Access):
    """One terminal, whose player holds every person's seat and every save."""

    limits, runs_clocks = NO_LIMITS, False

    def acts_for(self, player: Player, owner: str) -> bool:
        return True

    def save_owner(self, player: Player) -> None:
        return None

    def is_shared(self, match: Match) -> bool:
        return False

    def terms(self, player: Player, asked: Terms, listed: bool) -> Terms:
        return Terms()

    def _refusals(self, player: Player) -> dict[Right, str]:
        rights = Right.PLAY_WITH_OTHERS, Right.CHAT, Right.REJOIN
        return dict.fromkeys(rights, "that is for games on a host; see whomp serve")


class HostedAccess(Access):
    """Strangers, each with their own seats and saves."""

    def __init__(self, limits: Limits) -> None:
        self.limits, self.runs_clocks = limits, True

    def acts_for(self, player: Player, owner: str) -> bool:
        return owner == player.id

    def save_owner(self, player: Player) -> str:
        return player.id

    def is_shared(self, match: Match) -> bool:
        people = {seat.owner for seat in match.seats if seat.bot is None}  # an open seat counts
        return len(people | {match.terms.opener}) > 1

    def terms(self, player: Player, asked: Terms, listed: bool) -> Terms:
        return replace(asked, opener=player.id, code="" if listed else new_table_code())

    def _refusals(self, player: Player) -> dict[Right, str]:
        refusals = {
            Right.USE_FILES: "a host offers only its own saves, maps and bots",
            Right.KNOW_DICE: "a host deals the position and rolls the dice itself",
            Right.ALTER_SAVE: "a host resumes a game as it was saved",
        }
        if not player.rejoin_code:
            refusals[Right.REJOIN] = "only guests have rejoin codes"
        return refusals
