"""What all the rooms of a server share."""

from collections.abc import Collection
from dataclasses import dataclass

from whomp.ai.runtime.pool import BotPool
from whomp.saves.store import Store
from whomp.tui.server.access import Access
from whomp.tui.server.club.club import Club


@dataclass(frozen=True)
class Services:
    store: Store
    access: Access
    club: Club
    pool: BotPool
    trusted_bots: Collection[str]
