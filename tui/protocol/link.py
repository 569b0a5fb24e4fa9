"""How a client reaches the server."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from whomp.tui.protocol.requests import R, Request
from whomp.tui.protocol.updates import Bulletin, Update

Pushed = Update | Bulletin  # what comes without being asked for


class Link(ABC):
    """Updates that a request causes are delivered before its answer."""

    def __init__(self) -> None:
        self._early: list[Pushed] = []
        self._on_update: Callable[[Pushed], object] = self._early.append
        self._on_lost: Callable[[], None] = lambda: None

    def listen(self, on_update: Callable[[Pushed], object], on_lost: Callable[[], None]) -> None:
        """Updates that came before anyone listened are delivered at once."""
        self._on_update, self._on_lost = on_update, on_lost
        while self._early:
            on_update(self._early.pop(0))

    def deliver(self, update: Pushed) -> None:
        self._on_update(update)

    @abstractmethod
    async def call(self, request: Request[R]) -> R:
        """Raises `WhompError` if the server refuses. Only `wire.py`'s kinds survive a socket."""
