"""Who is connected at either door, and whether there is room for one more."""

from typing import Protocol

from whomp.tui.server.addresses import network_of
from whomp.tui.server.limits import Limits


class Occupant(Protocol):
    address: str


class Occupancy:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.occupants: set[Occupant] = set()

    def _count_from(self, address: str) -> int:
        network = network_of(address)
        return sum(network_of(other.address) == network for other in self.occupants)

    def objection(self, address: str) -> str:
        """Why another connection from `address` is refused; empty if it is not."""
        if len(self.occupants) >= self._limits.connections:
            return "This host is full just now. Please try again later."
        if self._count_from(address) >= self._limits.per_address:
            return "There are too many connections from your address. Please close one."
        return ""

    def is_far_beyond_limits(self, address: str) -> bool:
        """Whether to drop a connection without even the handshake that could say why."""
        return (
            len(self.occupants) > 2 * self._limits.connections + 5
            or self._count_from(address) > 2 * self._limits.per_address + 5
        )
