"""Who is at a table, and when a bot must hold a person's seat."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from whomp.saves.match import Match
from whomp.tui.protocol.updates import Presence, Update
from whomp.tui.server.access import Access
from whomp.tui.server.players import Player


@dataclass(eq=False)
class Member:
    """One connection at a table, and how much of the table it has been sent."""

    player: Player
    push: Callable[[Update], object]
    steps_sent: int = 0
    notes_sent: int = 0
    knows_game: bool = False
    log_seat: int | None = None  # as whom it was sent the events


class Attendance:
    def __init__(self, access: Access) -> None:
        self._access = access
        self.members: list[Member] = []
        self._left_at: dict[str, float] = {}
        self._attended_since = monotonic()
        self._turn: tuple[int, int] | None = None
        self._used: dict[int, float] = {}  # of each seat's clock, in this turn
        self._waiting: tuple[int, float] | None = None

    def enter(self, member: Member, match: Match) -> None:
        if not self.attended(match):  # the grace runs only while someone is kept waiting
            self._attended_since = monotonic()
            self._left_at.clear()
        self.members.append(member)

    def leave(self, member: Member) -> None:
        self.members.remove(member)
        self._left_at[member.player.id] = monotonic()

    def attended(self, match: Match) -> bool:
        """Whether play goes on: spectators alone do not keep a table running."""
        seated = any(self._access.seats(member.player, match) for member in self.members)
        return seated or self.opener_here(match)

    def opener_here(self, match: Match) -> bool:
        return any(self._access.is_opener(member.player, match) for member in self.members)

    def present(self, match: Match, seat: int) -> bool:
        return any(seat in self._access.seats(member.player, match) for member in self.members)

    def presence(self, match: Match, seat: int) -> Presence:
        grace = self.grace_left(match, seat)
        if grace is None or match.seats[seat].bot:
            return "here"
        if not match.seats[seat].owner:
            return "open"
        return "away" if grace > 0 else "held"

    def grace_left(self, match: Match, seat: int) -> float | None:
        if self.present(match, seat):
            return None
        left_at = self._left_at.get(match.seats[seat].owner, self._attended_since)
        return left_at + match.terms.grace - monotonic()

    def seconds_left(self, match: Match, seat: int) -> float | None:
        """Until a bot decides for the person in `seat`; None if it never will."""
        limits = [self.grace_left(match, seat)]
        if self._access.runs_clocks and (clock := match.terms.clock):
            used = self._used.get(seat, 0.0)
            if self._waiting and self._waiting[0] == seat:
                used += monotonic() - self._waiting[1]
            limits.append(clock - used)
        return min((limit for limit in limits if limit is not None), default=None)

    def wait_for(self, match: Match, seat: int | None) -> None:
        """Run `seat`'s clock from now, or nobody's."""
        if self._waiting:
            waited, since = self._waiting
            self._used[waited] = self._used.get(waited, 0.0) + monotonic() - since
        state = match.table.state
        if self._turn != (state.round, state.turn):
            self._turn, self._used = (state.round, state.turn), {}
        self._waiting = None if seat is None else (seat, monotonic())
