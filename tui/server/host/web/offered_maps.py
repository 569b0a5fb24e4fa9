"""Maps that players offer to the club, within its limits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from whomp.core.text import counted
from whomp.tui.protocol.errors import Refused
from whomp.tui.server.host.web.map_reader import Offer, read_apart
from whomp.tui.server.policy.limits import RateLimit
from whomp.tui.server.policy.players import Player
from whomp.tui.server.server import Server

_A_MINUTE = 10  # offers, from all players
_AT_ONCE = 4  # files in memory
_log = logging.getLogger("whomp")


class OfferedMaps:
    def __init__(self, server: Server) -> None:
        self._server, self._rate = server, RateLimit(_A_MINUTE / 60, _A_MINUTE)
        self._offers = server.club.map_offers
        self._offering: set[str] = set()
        self._reading = asyncio.Lock()

    async def take(
        self, player: Player, file_name: str, receive: Callable[[], Awaitable[Offer]]
    ) -> tuple[str, tuple[str, ...]]:
        """Keep a map, and return its name and what was decided. Raises `WhompError`."""
        self._check_room(player, file_name)
        if player.id in self._offering or len(self._offering) >= _AT_ONCE or not self._rate.take():
            raise Refused("the host is busy with other maps; try again in a minute")
        self._offering.add(player.id)
        try:
            offer = await receive()
            async with self._reading:
                outcome = await read_apart(offer)
        finally:
            self._offering.discard(player.id)
        own = self._check_room(player, file_name)
        name = self._server.maps.name_to_offer(file_name, own)
        self._server.maps.keep(name, outcome.own_json.encode("utf-8-sig"))
        self._offers.note(name, self._server.maps.digests([name])[name], player.id)
        _log.info("%r offered the map %s; whomp maps remove takes it away", player.name, name)
        return name, outcome.remarks

    def _check_room(self, player: Player, file_name: str) -> list[str]:
        """Return the player's own maps, which theirs may replace. Raises `Refused`."""
        server, limits = self._server, self._server.access.limits
        offers = self._offers.all()
        digests = server.maps.digests({each.name for each in offers})
        # A map that the host has since changed or replaced is the host's.
        kept = [each for each in offers if digests.get(each.name) == each.digest]
        own = sorted(each.name for each in kept if each.identity in player.identities)
        if limits.maps < 1:
            raise Refused("this host takes no maps from players")
        if server.maps.name_to_offer(file_name, own) in own:
            return own
        if len(own) >= limits.maps:
            raise Refused(
                f"you have offered {counted(len(own), 'map')}, which is the limit: "
                f"{', '.join(own)}. A file of the same name replaces one"
            )
        if len(kept) >= limits.all_maps:
            raise Refused("the club has all the maps that it has room for; ask the host")
        return own
