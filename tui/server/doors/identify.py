"""Finding out which player a connection belongs to."""

import asyncio

from whomp.saves.club.codes import guest_id, new_rejoin_code
from whomp.saves.club.devices import Credential
from whomp.tui.protocol.errors import Refused
from whomp.tui.server.club.guesses import WrongCode
from whomp.tui.server.club.membership import Arrival
from whomp.tui.server.doors.admission import AccessLevel, Caller
from whomp.tui.server.doors.code_prompt import CodePrompt
from whomp.tui.server.players import Player
from whomp.tui.server.server import Server

_TRIES, _SECONDS_TO_TYPE = 3, 120
_WELCOME = """This Whomp host is for its members. Type your invitation code, the link code
from your other device, or the rejoin code of an earlier visit.
If you have none, ask the host for an invitation.
"""
_OTHER_KEY = "If another key of yours is a member's, press Ctrl+C and name it: ssh -i KEY.\n"


def known_player(server: Server, caller: Caller) -> Player | None:
    """Return the caller's player, or None if they have no account yet. Raises `Refused`."""
    if caller.level is AccessLevel.NEEDS_CODE:
        raise Refused("this host is for its members; connect with no command, and type your code")
    server.membership.check_welcome(caller.credential_id, caller.address)
    account = server.club.accounts.opened_by(caller.credential_id)
    return server.membership.player(account) if account else None


async def log_in(server: Server, caller: Caller, prompt: CodePrompt | None) -> Player:
    """Log the caller in, asking for a code if there is a `prompt`. Raises `WhompError`."""
    if caller.level is AccessLevel.REFUSED:
        raise Refused("this host cannot let you in just now")
    rejoin_code = "" if caller.credential_id else new_rejoin_code()
    credential = Credential(
        id=caller.credential_id or guest_id(rejoin_code),
        fingerprint=caller.fingerprint,
        used=server.club.clock.unix(),
        name=caller.device,
    )
    arrival = Arrival(credential, caller.login, rejoin_code, caller.address)
    if account := server.club.accounts.opened_by(credential.id):
        caller.name = account.name
    if prompt:
        player = await _log_in_by_code(server, caller, prompt, arrival)
        caller.level = AccessLevel.MEMBER
    else:
        player = server.membership.log_in(arrival)
    caller.name = player.name
    return player


async def _log_in_by_code(
    server: Server, caller: Caller, prompt: CodePrompt, arrival: Arrival
) -> Player:
    prompt.say(_WELCOME if caller.browser_id else _WELCOME + _OTHER_KEY)
    for _ in range(_TRIES):
        try:
            typed = await asyncio.wait_for(prompt.ask(), _SECONDS_TO_TYPE)
        except TimeoutError:
            typed = None
        if typed is None:
            break
        try:
            with server.club.guesses.counted(caller.address, str(caller)):
                return server.membership.admit_by_code(typed, arrival)
        except WrongCode as error:
            prompt.say(f"{str(error).capitalize()}.\n")
    raise Refused("no good code was given")
