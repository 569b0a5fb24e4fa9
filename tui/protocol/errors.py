"""How the server says no."""

from whomp.core.errors import WhompError


class Refused(WhompError):
    """The server will not do this. The message says why."""


class Stale(Refused):
    """The request was meant for a position that has passed."""


class Unconfirmed(Refused):
    """The request would cost something. The message says what; ask again with `confirmed`."""


class Disconnected(Refused):
    """The visit has ended. The host, or the player's terminal, says why."""
