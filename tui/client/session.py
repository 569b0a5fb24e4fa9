"""What every screen shares: the link to the server, and who is playing."""

import os
from collections.abc import Callable

from msgspec.structs import replace

from whomp.saves.settings import Pace, Settings
from whomp.tui.client.look.look import Look
from whomp.tui.protocol.club import EnterCode, SetName
from whomp.tui.protocol.link import Link
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import PutSettings, SetPace
from whomp.tui.protocol.updates import Greeting


def look_name(settings: Settings) -> str:
    """Return the theme's name, which is the same for any two settings that look alike."""
    return f"whomp-{settings.theme}-{settings.palette}-{settings.colours}-{settings.characters}"


class Session:
    def __init__(self, link: Link, greeting: Greeting, on_new_look: Callable[[], None]) -> None:
        self.link, self.greeting, self.settings = link, greeting, greeting.settings
        self.look = Look(self.settings, os.environ)
        self.notices = list(greeting.notices)  # until a screen has shown them
        self.change_players = False  # whether the next board opens with its options
        self.has_had_lesson = False
        self._on_new_look = on_new_look

    @property
    def is_hosted(self) -> bool:
        return self.greeting.permissions.allows(Right.PLAY_WITH_OTHERS)

    async def enter_code(self, code: str) -> None:
        """Become the player that a link code or a rejoin code stands for."""
        self.greet(await self.link.call(EnterCode(code)))

    def greet(self, greeting: Greeting) -> None:
        self.greeting = greeting
        self.use(greeting.settings)

    async def set_name(self, wanted: str) -> None:
        """Ask the host to rename the player. It refuses a name that is taken."""
        if wanted != self.settings.name:
            self.use(replace(self.settings, name=await self.link.call(SetName(wanted))))
            self.greeting = replace(self.greeting, taken_name="", is_unnamed=False)

    def use(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        if look_name(before) != look_name(settings):
            self.look = Look(settings, os.environ)
            self._on_new_look()

    async def remember(self, settings: Settings) -> None:
        if settings != self.settings:
            self.use(settings)
            await self.link.call(PutSettings(settings))

    async def remember_orders(self, orders: dict[str, str]) -> None:
        await self.remember(replace(self.settings, orders=self.settings.orders | orders))

    async def set_pace(self, pace: Pace) -> None:
        """Set the pace at this table, and remember it for later games."""
        await self.link.call(SetPace(pace))
        await self.remember(replace(self.settings, pace=pace))
