"""Reads a player's map in a process of its own, so that no file can stall or crash the host."""

import asyncio
import os
import sys

import msgspec
from msgspec import Struct

from whomp.core.board.files import Reading, parse_map
from whomp.core.board.formats.own import write_own
from whomp.core.errors import MapError
from whomp.core.registry import GAMES, most_players

_SECONDS = 20


class Offer(Struct):
    file_name: str
    content: bytes
    reading: Reading


class Outcome(Struct):
    own_json: str = ""
    remarks: tuple[str, ...] = ()
    fault: str = ""


async def read_apart(offer: Offer) -> Outcome:
    """Raises `MapError`."""
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        async with asyncio.timeout(_SECONDS):
            answer, _ = await child.communicate(msgspec.msgpack.encode(offer))
        outcome = msgspec.msgpack.decode(answer, type=Outcome)
    except (TimeoutError, msgspec.DecodeError):
        raise MapError("that map is too hard to read here; try a simpler one") from None
    finally:
        if child.returncode is None:
            child.kill()
        await child.wait()
    if outcome.fault:
        raise MapError(outcome.fault)
    return outcome


def _outcome_of(offer: Offer) -> Outcome:
    try:
        report = parse_map(offer.content, offer.file_name, offer.reading)
    except MapError as error:
        return Outcome(fault=str(error))
    if not any(most_players(game, report.board) for game in GAMES):
        return Outcome(fault="that map is too small for either game")
    return Outcome(write_own(report.board.data), (*report.warnings, *report.notes))


if __name__ == "__main__":
    os.nice(10)  # the games come first
    given = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Offer)
    sys.stdout.buffer.write(msgspec.msgpack.encode(_outcome_of(given)))
