"""Draws the README's pictures from the real screens: `make pictures`."""

import asyncio
import tempfile
from pathlib import Path

from tests.support.games import some_match
from tests.support.png import picture_of
from tests.support.screens import running
from whomp.core.notation import SEAT_NAMES

DOCS = Path(__file__).parents[1] / "docs"


def match_at(game, players, seed, round_, **options):
    """Among Normal bots, at the start of Red's first turn from that round on."""
    match = some_match(
        game, players, seed, lambda s: s.round >= round_ and s.actor == s.turn == 0, **options
    )
    for seat, name in zip(match.seats, SEAT_NAMES, strict=False):
        seat.name = name
    return match


async def draw(path, match, size, *keys):
    look = {"colours": "truecolor", "characters": "unicode"}
    with tempfile.TemporaryDirectory() as home:
        async with running(Path(home), match, size, **look) as player:
            await player.decision()
            await player.press(*keys)
            await player.pilot.pause(0.3)
            picture_of(await player.strips()).save(path, optimize=True)


async def main():
    await draw(DOCS / "capitals.png", match_at("capitals", 4, 5, 4), (120, 40))
    await draw(DOCS / "propaganda.png", match_at("propaganda", 4, 2, 5), (80, 24), "2", "tab")
    await draw(DOCS / "ending.png", match_at("capitals", 4, 3, 500), (100, 30))


if __name__ == "__main__":
    asyncio.run(main())
