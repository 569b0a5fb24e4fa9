"""How many are connected at either door, and whether there is room for one more."""

from whomp.tui.server.policy.addresses import network_of
from whomp.tui.server.policy.limits import Limits


class Occupancy:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.addresses: list[str] = []  # of each open connection, logged in or not

    def _count_from(self, address: str) -> int:
        network = network_of(address)
        return sum(network_of(other) == network for other in self.addresses)

    def objection(self, address: str) -> str:
        """Why another connection from `address` is refused; empty if it is not."""
        if len(self.addresses) >= self._limits.connections:
            return "This host is full just now. Please try again later."
        if self._count_from(address) >= self._limits.per_address:
            return "There are too many connections from your address. Please close one."
        return ""

    def is_far_beyond_limits(self, address: str) -> bool:
        """Whether to drop a connection without even the handshake that could say why."""
        return (
            len(self.addresses) > 2 * self._limits.connections + 5
            or self._count_from(address) > 2 * self._limits.per_address + 5
        )
