"""How a client reaches the server."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from whomp.tui.protocol.requests import R, Request
from whomp.tui.protocol.updates import Bulletin, Update

Pushed = Update | Bulletin  # what comes without being asked for


class Link(ABC):
    """A client's link to the server. Updates that a request causes arrive before its answer."""

    def __init__(self) -> None:
        self._early: list[Pushed] = []
        self._on_update: Callable[[Pushed], object] = self._early.append
        self._on_lost: Callable[[], None] = lambda: None

    def listen(self, on_update: Callable[[Pushed], object], on_lost: Callable[[], None]) -> None:
        """Set the callbacks, and deliver at once any updates that came before."""
        self._on_update, self._on_lost = on_update, on_lost
        while self._early:
            on_update(self._early.pop(0))

    def deliver(self, update: Pushed) -> None:
        self._on_update(update)

    @abstractmethod
    async def call(self, request: Request[R]) -> R:
        """Send a request and return its answer. Raises `WhompError` if the server refuses.

        Over a socket, any error class that `wire.py` does not list arrives as `Refused`.
        """
