"""A link to a server in this very process."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from whomp.saves.settings import Pace
from whomp.tui.protocol.link import Link
from whomp.tui.protocol.requests import R, Request
from whomp.tui.server.policy.players import Player

if TYPE_CHECKING:
    from whomp.tui.server.requests.dispatcher import Dispatcher
    from whomp.tui.server.server import Server


class LocalLink(Link):
    """A link that starts its server at the first request, so the first screen need not wait."""

    def __init__(
        self, start_server: Callable[[], "Server"], player: Player, pace: Pace | None = None
    ) -> None:
        super().__init__()
        self._start_server, self._player, self._pace = start_server, player, pace
        self._server: Server | None = None
        self._dispatcher: Dispatcher | None = None

    async def call(self, request: Request[R]) -> R:
        if self._dispatcher is None:
            from whomp.tui.server.club.online import Visit
            from whomp.tui.server.requests.dispatcher import Dispatcher

            self._server = self._start_server()
            visit = Visit(self._player, self.deliver)
            self._dispatcher = Dispatcher(self._server, visit, self._pace)
        return cast(R, await self._dispatcher.answer(request))

    def close(self) -> list[str]:
        """Stop the server. Returns why anything could not be saved."""
        return self._server.close() if self._server else []
