"""How a screen reaches its host."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING

from whomp.tui.home import data_folder, settings_file

if TYPE_CHECKING:
    from whomp.tui.host.desk import Desk
    from whomp.tui.host.hall import Hall
    from whomp.tui.host.messages import R, Request, Update
    from whomp.tui.settings import Pace


class Link(ABC):
    """Updates that a request causes arrive before its answer."""

    hosted = False

    def __init__(self) -> None:
        self.on_update: Callable[[Update], None] = lambda update: None
        self.on_lost: Callable[[], None] = lambda: None

    @abstractmethod
    async def call(self, request: "Request[R]") -> "R":
        """Raises `WhompError` if the host refuses."""

    def close(self) -> list[str]:
        """Returns what could not be saved."""
        return []


class LocalLink(Link):
    """The host in this very process. It is built on first use, so that the menu is quick."""

    def __init__(self, hall: "Hall | None" = None, pace: "Pace | None" = None) -> None:
        super().__init__()
        self._hall, self._pace = hall, pace
        self._desk: Desk | None = None

    async def call(self, request: "Request[R]") -> "R":
        if self._desk is None:
            from whomp.tui.host.desk import Desk
            from whomp.tui.host.hall import Hall

            self._hall = self._hall or Hall(data_folder())
            self._desk = Desk(self._hall, "", settings_file(), lambda u: self.on_update(u))
            self._desk.pace = self._pace
        answer: R = await self._desk.answer(request)
        return answer

    def close(self) -> list[str]:
        return self._hall.close() if self._hall else []
