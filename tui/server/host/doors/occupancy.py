"""How many are connected at either door, and whether there is room for one more."""

from collections import Counter

from whomp.tui.server.policy.addresses import network_of
from whomp.tui.server.policy.limits import Limits


class Occupancy:
    """It counts each open connection, logged in or not."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._networks, self._terminals = Counter[object](), 0

    def add(self, address: str, is_terminal: bool) -> None:
        self._networks[network_of(address)] += 1
        self._terminals += is_terminal

    def remove(self, address: str, is_terminal: bool) -> None:
        self._networks -= Counter([network_of(address)])
        self._terminals -= is_terminal

    def objection(self, address: str, is_terminal: bool) -> str:
        """Why another connection from `address` is refused; empty if it is not."""
        has_no_terminal = is_terminal and self._terminals >= self._limits.terminals
        if has_no_terminal or self._networks.total() >= self._limits.connections:
            return "This host is full just now. Please try again later."
        if self._networks[network_of(address)] >= self._limits.per_address:
            return "There are too many connections from your address. Please close one."
        return ""

    def is_far_beyond_limits(self, address: str) -> bool:
        """Whether to drop an SSH connection without even the handshake that could say why."""
        return (
            self._terminals > 2 * min(self._limits.terminals, self._limits.connections) + 5
            or self._networks[network_of(address)] > 2 * self._limits.per_address + 5
        )
