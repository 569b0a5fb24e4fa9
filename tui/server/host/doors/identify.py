"""Finding out which player a connection belongs to."""

import asyncio
from typing import Protocol

from whomp.saves.club.codes import guest_id, new_rejoin_code
from whomp.saves.club.devices import Credential
from whomp.tui.protocol.errors import Refused
from whomp.tui.server.club.arrival import AccessLevel, Arrival
from whomp.tui.server.club.guesses import WrongCode
from whomp.tui.server.policy.players import Player
from whomp.tui.server.server import Server

_TRIES, _SECONDS_TO_TYPE = 3, 120
_WELCOME = """This Whomp host is for its members. Type your invitation code, the link code
from your other device, or the rejoin code of an earlier visit.
If you have none, ask the host for an invitation.
"""
_OTHER_KEY = "If another key of yours is a member's, press Ctrl+C and name it: ssh -i KEY.\n"


class Prompt(Protocol):
    """How a door asks a stranger for a code."""

    def say(self, text: str) -> None: ...

    async def ask(self) -> str | None:
        """The next code, or None if they give up."""

    def cancel(self) -> None: ...


def known_player(server: Server, arrival: Arrival) -> Player | None:
    """Return the arrival's player, or None if they have no account yet. Raises `Refused`."""
    if arrival.level is AccessLevel.NEEDS_CODE:
        raise Refused("this host is for its members; connect with no command, and type your code")
    server.membership.check_welcome(arrival.credential_id, arrival.address)
    account = server.club.accounts.opened_by(arrival.credential_id)
    return server.membership.player(account) if account else None


async def log_in(server: Server, arrival: Arrival, prompt: Prompt | None) -> Player:
    """Log the arrival in, asking for a code if there is a `prompt`. Raises `WhompError`."""
    if arrival.level is AccessLevel.REFUSED:
        raise Refused("this host cannot let you in just now")
    if not arrival.credential_id:
        arrival.rejoin_code = new_rejoin_code()
        arrival.credential_id = guest_id(arrival.rejoin_code)
    if account := server.club.accounts.opened_by(arrival.credential_id):
        arrival.name = account.name
    if prompt:
        player = await _log_in_by_code(server, arrival, prompt)
        arrival.level = AccessLevel.MEMBER
    else:
        player = server.membership.log_in(arrival)
    arrival.name = player.name
    return player


async def _log_in_by_code(server: Server, arrival: Arrival, prompt: Prompt) -> Player:
    prompt.say(_WELCOME if Credential(arrival.credential_id).is_browser else _WELCOME + _OTHER_KEY)
    for _ in range(_TRIES):
        try:
            typed = await asyncio.wait_for(prompt.ask(), _SECONDS_TO_TYPE)
        except TimeoutError:
            typed = None
        if typed is None:
            break
        try:
            with server.club.guesses.counted(arrival.address, str(arrival)):
                return server.membership.admit_by_code(typed, arrival)
        except WrongCode as error:
            prompt.say(f"{str(error).capitalize()}.\n")
    raise Refused("no good code was given")
