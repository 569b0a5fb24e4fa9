"""Slowing down whoever guesses at codes, however often they connect."""

import contextlib
import logging
from collections.abc import Iterator

from whomp.tui.protocol.errors import Refused
from whomp.tui.server.policy.addresses import network_of
from whomp.tui.server.policy.limits import RateLimit

_AT_ONCE, _SECONDS_EACH = 10, 60
_ADDRESSES_KEPT = 10_000
_log = logging.getLogger("whomp")


class WrongCode(Refused):
    pass


class Guesses:
    def __init__(self) -> None:
        self._limits: dict[str, RateLimit] = {}  # the least lately used first

    @contextlib.contextmanager
    def counted(self, address: str, who: str) -> Iterator[None]:
        """Log and count a `WrongCode` raised in the block as one of the address's tries.

        With no tries left, raise `Refused` before the block runs, even for the right code.
        """
        network = network_of(address)
        limit = self._limits.pop(network, None) or RateLimit(1 / _SECONDS_EACH, _AT_ONCE)
        self._limits[network] = limit
        if len(self._limits) > _ADDRESSES_KEPT:
            del self._limits[next(iter(self._limits))]
        if not limit.take():
            raise Refused("too many wrong codes; wait a minute")
        was_wrong = False
        try:
            yield
        except WrongCode:
            was_wrong = True
            _log.info("%s gave a wrong code", who)
            raise
        finally:
            if not was_wrong:
                limit.give_back()
