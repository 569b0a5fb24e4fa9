"""Who is connected, and reaching them wherever they are."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from time import monotonic

from whomp.saves.match import Match
from whomp.tui.protocol.errors import Disconnected
from whomp.tui.protocol.link import Pushed
from whomp.tui.protocol.updates import Bulletin
from whomp.tui.server.policy.players import Player

_LOBBY_BATCH_SECONDS = 0.2
_BROWSERS_TO_A_TERMINAL = 5


@dataclass(eq=False)
class Visit:
    """A connected person: one device, from its log-in until it leaves."""

    player: Player
    push: Callable[[Pushed], object]
    hang_up: Callable[[str], object] = lambda farewell: None
    address: str = ""
    match: Match | None = None  # of the table that it is at
    follows_lobby: bool = False
    last_input: float = field(default_factory=monotonic)
    leave_table: Callable[[], Awaitable[None]] = lambda: asyncio.sleep(0)  # set by its dispatcher
    on_account_changed: Callable[[str], object] = lambda news: None  # likewise
    failed_check: bool = False  # whether the gate objected to it the last time that it was asked
    has_ended: bool = False

    def end(self, farewell: str) -> None:
        """Hang up. Nothing that the client has already sent is answered."""
        self.has_ended = True
        self.hang_up(farewell)

    def check_not_ended(self) -> None:
        if self.has_ended:
            raise Disconnected("the host has hung up")

    def tell(self, text: str = "") -> None:
        self.push(Bulletin(text))

    def is_at(self, match: Match) -> bool:
        return self.match is not None and self.match.id == match.id


class Online:
    def __init__(self) -> None:
        self.visits: list[Visit] = []
        self._timer: asyncio.TimerHandle | None = None
        self._browsers = 0  # kept, not counted, as every update asks for the load

    def add(self, visit: Visit) -> None:
        self.visits.append(visit)
        self._browsers += visit.player.is_in_browser

    def remove(self, visit: Visit) -> None:
        self.visits.remove(visit)
        self._browsers -= visit.player.is_in_browser

    @property
    def load(self) -> float:
        """How many terminals would keep the host as busy as these visits do."""
        return len(self.visits) - self._browsers + self._browsers / _BROWSERS_TO_A_TERMINAL

    def of(self, identity: str) -> list[Visit]:
        return [visit for visit in self.visits if identity in visit.player.identities]

    def people(self) -> list[Visit]:
        """Each player's most lately used connection."""
        visits = sorted(self.visits, key=lambda visit: visit.last_input)
        latest = {visit.player.id: visit for visit in visits}.values()
        return sorted(latest, key=lambda visit: visit.player.name.casefold())

    def tell(self, visits: Iterable[Visit], text: str = "", about: str = "") -> None:
        """News `about` a player is kept from those who have muted them."""
        for visit in visits:
            visit.tell("" if about in visit.player.muted else text)

    def lobby_changed(self) -> None:
        if self._timer is None and any(visit.follows_lobby for visit in self.visits):
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(_LOBBY_BATCH_SECONDS, self.tell_lobby)

    def tell_lobby(self) -> None:
        """Tell those who follow the lobby that it has changed.

        Each follows again only by fetching it, so a slow screen gets no backlog.
        """
        self._timer, following = None, [visit for visit in self.visits if visit.follows_lobby]
        for visit in following:
            visit.follows_lobby = False
        self.tell(following)
