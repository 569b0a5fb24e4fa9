"""Who is at a table, and since when."""

from whomp.saves.match import Match
from whomp.tui.protocol.updates import Presence
from whomp.tui.server.club.online import Visit
from whomp.tui.server.policy.access import Access
from whomp.tui.server.policy.clock import Clock
from whomp.tui.server.policy.players import Player


class Attendance:
    """The visits to one table. A sitting lasts for as long as any player is there."""

    def __init__(self, access: Access, clock: Clock) -> None:
        self._access, self._clock = access, clock
        self.visits: list[Visit] = []
        self.begin_sitting()

    def begin_sitting(self) -> None:
        self._left_at: dict[int, float] = {}  # by seat
        self._sitting_since = self.company_since = self._clock.now()

    def begin_game(self, match: Match) -> None:
        """Start the grace of those who are away as a player begins the game."""
        self.begin_sitting()
        if not match.terms.starts_when_full:
            away = (seat for seat in match.people_in_play if not self.present(match, seat))
            self._left_at = dict.fromkeys(away, self._clock.now())

    def enter(self, visit: Visit, match: Match) -> None:
        if not self.attended(match):  # the grace runs only while someone is kept waiting
            self.begin_sitting()
            for seat in match.seats if match.terms.rated and match.is_running else ():
                seat.held = False
        elif not self.several_players_here(match) and self._access.seats(visit.player, match):
            self.company_since = self._clock.now()
        self.visits.append(visit)

    def leave(self, visit: Visit, match: Match) -> None:
        self.visits.remove(visit)
        for seat in self._access.seats(visit.player, match):
            self._left_at[seat] = self._clock.now()

    def _seated(self, match: Match) -> set[str]:
        return {each.player.id for each in self.visits if self._access.seats(each.player, match)}

    def attended(self, match: Match) -> bool:
        """Whether live play goes on: spectators alone do not keep a table running."""
        return bool(self._seated(match)) or self.opener_here(match)

    def several_players_here(self, match: Match) -> bool:
        return len(self._seated(match)) > 1

    def watchers(self, match: Match) -> int:
        return len({visit.player.id for visit in self.visits} - self._seated(match))

    def opener_here(self, match: Match) -> bool:
        return any(self._access.is_opener(visit.player, match) for visit in self.visits)

    def is_here(self, player: Player) -> bool:
        return any(visit.player.id == player.id for visit in self.visits)

    def present(self, match: Match, seat: int) -> bool:
        return any(seat in self._access.seats(visit.player, match) for visit in self.visits)

    def presence(self, match: Match, seat: int) -> Presence:
        if match.seats[seat].bot or self.present(match, seat):
            return "here"
        if not match.seats[seat].owner:
            return "open"
        return "held" if match.seats[seat].held else "away"

    def grace_left(self, match: Match, seat: int) -> float | None:
        """Return the seconds until a bot holds an absent player's seat, or None if none will.

        In a rated game, nobody's seat is played just because a rival has looked in.
        """
        if match.terms.is_slow or self.present(match, seat) or not self.attended(match):
            return None
        if match.seats[seat].held:
            return 0.0
        is_fresh_rematch = match.terms.rematch and not match.table.state.round
        if (match.terms.rated or is_fresh_rematch) and seat not in self._left_at:
            return None
        return self._left_at.get(seat, self._sitting_since) + match.terms.grace - self._clock.now()
