"""Typed commands, and numbered lists to choose from."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from whomp.tui.client.lines import Line, line
from whomp.tui.protocol.errors import Refused, Unconfirmed
from whomp.tui.protocol.permissions import Right

Answer = Awaitable[Sequence[Line] | None]
Offer = tuple[Line, Callable[[], Answer]]


class Command(NamedTuple):
    usage: str  # its word, and what may follow
    help: str
    run: Callable[[str], Answer]  # with the rest of the line
    right: Right | None = None

    @property
    def word(self) -> str:
        return self.usage.split()[0]


class Offers:
    """The latest numbered list, from which typing a number chooses."""

    def __init__(self) -> None:
        self._actions: list[Callable[[], Answer]] = []

    def make(self, offers: Sequence[Offer]) -> list[Line]:
        self._actions = [action for _, action in offers]
        return [line(f"{number}. ", words) for number, (words, _) in enumerate(offers, 1)]

    async def once_confirmed(self, attempt: Callable[[bool], Answer]) -> list[Line]:
        """Try something unconfirmed. If it has a cost, say that, and offer to go ahead."""
        try:
            return list(await attempt(False) or [])
        except Unconfirmed as cost:
            return [line(str(cost)), *self.make([(line("Go ahead."), lambda: attempt(True))])]

    def withdraw(self) -> None:
        self._actions = []

    def take(self, number: int) -> Answer:
        if not 1 <= number <= len(self._actions):
            raise Refused(f"there is no choice {number}; a number chooses from a list just given")
        return self._actions[number - 1]()
