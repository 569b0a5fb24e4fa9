"""A club's database with damaged bytes, and a member who asks for all that it holds."""

import contextlib
from pathlib import Path

from tests.support.clients import Client
from tests.support.screens import server_at
from whomp.core import WhompError
from whomp.saves.club.database import CLUB_FILE
from whomp.tui.protocol import club, solo
from whomp.tui.server.host.upkeep import Upkeep
from whomp.tui.server.policy.access import HostedAccess
from whomp.tui.server.policy.limits import Limits

FIXTURES = sorted((Path(__file__).parents[1] / "club" / "fixtures").glob("club-*.sqlite3"))
_REQUESTS = [club.GetAgenda(), club.GetLobby(), club.ListDevices(), club.ListPlayers()]
_REQUESTS += [club.GetLeaderboard(), club.SayInLobby("hello"), club.NewLinkCode()]
_REQUESTS += [solo.GetProfile(), solo.ListResults(), solo.GetSoloSummary(), solo.GetDailies()]


def damaged(data, rng):
    """Cut short, with a sector zeroed, or with one bit changed in a byte that is in use."""
    at, chance = rng.choice([at for at, byte in enumerate(data) if byte]), rng.random()
    if chance < 0.05:
        return data[:at]
    if chance < 0.2:
        at -= at % 512
        return data[:at] + bytes(512) + data[at + 512 :]
    return data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]


async def try_damaged_club(home, rng):
    """Whether all was answered. The only other outcome that is allowed is a message."""
    home.mkdir()
    (home / CLUB_FILE).write_bytes(damaged(rng.choice(FIXTURES).read_bytes(), rng))
    with contextlib.closing(server_at(home, HostedAccess(Limits()))) as server:
        try:
            Upkeep(server).prepare()
            ada = Client(server, "ada")
            for request in _REQUESTS:
                await ada.ask(request)
        except WhompError:
            return False
    return True
