"""Who is connected at either door, and whether there is room for one more."""

from typing import Protocol

from whomp.tui.server.limits import Limits


class Occupant(Protocol):
    address: str

    def check_still_allowed(self) -> None: ...


class Occupancy:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.occupants: set[Occupant] = set()

    def _count_from(self, address: str) -> int:
        return sum(other.address == address for other in self.occupants)

    def objection(self, address: str) -> str:
        """To one more from there."""
        if len(self.occupants) >= self._limits.connections:
            return "This host is full just now. Please try again later."
        if self._count_from(address) >= self._limits.per_address:
            return "There are too many connections from your address. Please close one."
        return ""

    def is_far_beyond_limits(self, address: str) -> bool:
        """Saying why takes a handshake, and then even that is too much."""
        return (
            len(self.occupants) > 2 * self._limits.connections + 5
            or self._count_from(address) > 2 * self._limits.per_address + 5
        )
