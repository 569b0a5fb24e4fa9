"""Draws the README's pictures from the real screens, and the page's icons: `make pictures`."""

import asyncio
import io
import tempfile
from itertools import pairwise
from pathlib import Path
from time import monotonic

from PIL import Image

from tests.benchmarks.common import fresh_home
from tests.support.chromium import PHONE, chromium
from tests.support.games import some_match
from tests.support.openssh import ClubServer
from tests.support.png import picture_of
from tests.support.screens import Player, running
from tests.web.tour import lay_tables, tour
from whomp.core.notation import SEAT_NAMES
from whomp.tui.client.web import STATIC_FILES

DOCS = Path(__file__).parents[1] / "docs"
LOOK = {"colours": "truecolor", "characters": "unicode"}
KEY_SECONDS, FRAME_SECONDS, LAST_FRAME_SECONDS = 0.6, 0.1, 3


def match_at(game, players, seed, round_, **options):
    """Among Normal bots, at the start of Red's first turn from that round on."""
    match = some_match(
        game, players, seed, lambda s: s.round >= round_ and s.actor == s.turn == 0, **options
    )
    for seat, name in zip(match.seats, SEAT_NAMES, strict=False):
        seat.name = name
    return match


async def draw(path, match, size, *keys):
    with tempfile.TemporaryDirectory() as home:
        async with running(Path(home), match, size, **LOOK) as player:
            await player.decision()
            await player.press(*keys)
            await player.pilot.pause(0.3)
            picture_of(await player.strips()).save(path, optimize=True)


class SlowPlayer(Player):
    """Waits before each key that decides something, and for its animation after it."""

    async def press(self, *keys):
        for key in keys:
            await asyncio.sleep(KEY_SECONDS * (key in ("enter", "e")))
            await super().press(key)
            await self.until(lambda: not self.app.screen.view.animator.frame)


async def record(path, match, size):
    """Record one round, in which Red's moves are made by keys."""
    first_round, frames = match.table.state.round, []
    with tempfile.TemporaryDirectory() as home:
        async with running(Path(home), match, size, pace="normal", **LOOK) as player:
            await player.decision()
            slow = SlowPlayer(player.app, player.pilot)
            playing = asyncio.create_task(slow.play(until=lambda s: s.round > first_round))
            while not playing.done():
                await asyncio.sleep(FRAME_SECONDS)
                frames.append((monotonic(), await player.strips()))
            await playing
    times = [*(at for at, _ in frames), frames[-1][0] + LAST_FRAME_SECONDS]
    first, *rest = (picture_of(strips) for _, strips in frames)
    durations = [round((end - start) * 1000) for start, end in pairwise(times)]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def draw_icons(browser):
    """For a home screen, which rounds the corners itself."""
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f"<body style='margin:0'>{(STATIC_FILES / 'icon.svg').read_text()}")
        page.evaluate("document.querySelector('rect').removeAttribute('rx')")
        page.screenshot(path=STATIC_FILES / f"icon-{size}.png")


def draw_phones(browser):
    wanted, shots = {"menu": "dark", "force": "dark", "propaganda": "light"}, []
    with fresh_home() as home:
        addresses = lay_tables(home)
        with ClubServer(home, "--web", 0) as server:
            for name, tab in tour(browser, server, addresses, PHONE):
                if name in wanted:
                    tab.page.emulate_media(color_scheme=wanted[name])
                    shots.append(Image.open(io.BytesIO(tab.page.screenshot())))
    (width, height), gap = PHONE, 24
    picture = Image.new("RGBA", (len(shots) * (width + gap) - gap, height))
    for number, shot in enumerate(shots):
        picture.paste(shot, (number * (width + gap), 0))
    picture.save(DOCS / "phones.png", optimize=True)


async def main():
    campaign = match_at("capitals", 3, 5, 2, preset="campaign")
    await record(DOCS / "capitals.gif", campaign, (100, 30))
    await draw(DOCS / "propaganda.png", match_at("propaganda", 4, 2, 5), (80, 24), "2", "tab")
    await draw(DOCS / "ending.png", match_at("capitals", 4, 3, 500), (100, 30))


if __name__ == "__main__":
    asyncio.run(main())
    with chromium() as browser:
        draw_icons(browser)
        draw_phones(browser)
