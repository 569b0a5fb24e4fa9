"""What all the rooms of a server share."""

from collections.abc import Collection
from dataclasses import dataclass

from whomp.ai.runtime.pool import BotPool
from whomp.saves.store import Store
from whomp.tui.server.club.club import Club
from whomp.tui.server.club.notices import Notices
from whomp.tui.server.policy.access import Access


@dataclass(frozen=True)
class Services:
    store: Store
    access: Access
    club: Club
    notices: Notices
    pool: BotPool
    trusted_bots: Collection[str]
