"""Who is at a table, and when a bot must hold a person's seat."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

from whomp.saves.match import Match
from whomp.tui.host.messages import Update


@dataclass(eq=False)
class Member:
    """One connection at a table. In local play the identity is empty and holds every person."""

    identity: str
    name: str
    push: Callable[[Update], None]
    steps_sent: int = 0
    notes_sent: int = 0
    knows_game: bool = False
    perspective: int | None = None

    def seats(self, match: Match) -> list[int]:
        return [
            number
            for number, seat in enumerate(match.seats)
            if seat.bot is None and self.identity in ("", seat.owner)
        ]

    def opened(self, match: Match) -> bool:
        return self.identity in ("", match.terms.opener)


def is_shared(match: Match) -> bool:
    """Whether it belongs to several people. The opener counts, and so does an open seat."""
    return len({match.terms.opener, *(s.owner for s in match.seats if s.bot is None)}) > 1


class Attendance:
    def __init__(self) -> None:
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
        self._left_at[member.identity] = monotonic()

    def attended(self, match: Match) -> bool:
        """Whether play goes on: spectators alone do not keep a table running."""
        return any(member.seats(match) or member.opened(match) for member in self.members)

    def present(self, match: Match, seat: int) -> bool:
        return any(seat in member.seats(match) for member in self.members)

    def grace_left(self, match: Match, seat: int) -> float | None:
        if self.present(match, seat):
            return None
        left_at = self._left_at.get(match.seats[seat].owner, self._attended_since)
        return left_at + match.terms.grace - monotonic()

    def seconds_left(self, match: Match, seat: int) -> float | None:
        """Until a bot decides for the person in `seat`; None if it never will."""
        limits = [self.grace_left(match, seat)]
        if match.terms.clock and self.members and self.members[0].identity:
            running = self._waiting and self._waiting[0] == seat and monotonic() - self._waiting[1]
            limits.append(match.terms.clock - self._used.get(seat, 0.0) - (running or 0.0))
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
