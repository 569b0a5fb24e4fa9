"""500 browsers at 250 tables beside 5,000 resting slow games, and the bytes on the wire."""

import asyncio
import contextlib
import sys
from itertools import product
from random import Random
from statistics import median
from time import perf_counter

import aiohttp
import psutil

from tests.benchmarks.common import fresh_home, milliseconds, percentile
from tests.benchmarks.hosting import megabytes, store_resting_games
from tests.support.browser import Browser, seat_browsers, web_port
from tests.support.games import some_match
from tests.support.hosting import Server
from tests.support.shapes import BORDERS, PLACES, shaped_board
from whomp.tui.client.web import STATIC_FILES
from whomp.tui.client.web.drawing import Drawing

TABLES, SECONDS, BETWEEN_TAPS = int(sys.argv[1]) if sys.argv[1:] else 250, 60, 2
GAMES = "propaganda", "capitals"


def seat(home, number, people):
    """A campaign for three in its third round. Returns its address, and the people's names."""
    match = some_match(GAMES[number % 2], 3, number, preset="campaign")
    names = [f"Player {number}-{person}" for person in range(people)]
    return seat_browsers(home, match, *names), names


async def tap(page, rng):
    """Take a step of one's own turn, or else look at a territory or the news."""
    state, keys = page.screen.get("map"), page.keys
    if page.parts["dialog"]:
        await page.post("Back", depth=2)
    elif wanted := next((key for key in ("y", "enter", "t") if key in keys), None):
        await page.post("Key", key=wanted)
    elif state["choices"] and ("e" not in keys or rng.random() < 0.8):
        await page.post("Tap", land=rng.choice(state["choices"]))
    elif "e" in keys:
        await page.post("Key", key="e")
    elif rng.random() < 0.2:
        await page.post("Run", word=rng.choice(["news", "armies", "threats"]))
    else:
        await page.post("Tap", land=rng.randrange(42))


async def play(page, rng, latencies):
    answered = asyncio.Event()

    async def listen():
        async for message in page.socket:
            page.take(message.json())
            if page.screen["answered"] == page.sent:
                answered.set()

    listening = asyncio.create_task(listen())
    due = perf_counter() + rng.uniform(0, BETWEEN_TAPS)
    for _ in range(SECONDS // BETWEEN_TAPS):
        await asyncio.sleep(due - perf_counter())
        started = perf_counter()
        due += rng.uniform(0.5, 1.5) * BETWEEN_TAPS
        answered.clear()
        await tap(page, rng)
        await answered.wait()
        latencies.append((perf_counter() - started) * 1000)
    listening.cancel()


class Meter:
    """A proxy that counts what the server sends."""

    def __init__(self, port):
        self._port, self.bytes = port, 0

    async def connect(self, from_browser, to_browser):
        async def copy(reader, writer, counts):
            while data := await reader.read(1 << 16):
                self.bytes += len(data) * counts
                writer.write(data)
            writer.close()

        from_host, to_host = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(copy(from_browser, to_host, 0), copy(from_host, to_browser, 1))


async def weigh(server, http, game, table, name):
    """Play alone on a wide screen, with animation: that makes the biggest updates."""
    meter, sizes, rng = Meter(web_port(server)), [], Random(0)
    with contextlib.closing(await asyncio.start_server(meter.connect, "127.0.0.1", 0)) as proxy:
        browser = Browser.of(name, server, http)
        browser.url = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/"
        for path in STATIC_FILES.iterdir():
            async with http.get(browser.url + path.name, headers={"Connection": "close"}) as file:
                await file.read()
        page = await browser.visit(f"{table}&wide=1")
        await page.until(lambda: "map" in page.screen)
        first = meter.bytes
        while len(sizes) < 150 and "Game over" not in page.text:
            if page.screen["is_my_turn"] and page.screen["answered"] == page.sent:
                await tap(page, rng)
            before = meter.bytes, len(page.raw)
            await page.read()
            sizes.append((meter.bytes - before[0], len(page.raw) - before[1]))
        await page.socket.close()
    sent, unpacked = zip(*sizes, strict=True)
    print(
        f"{game}: the first board, with every file, {first / 1000:.0f} kB; of {len(sizes)} updates "
        f"the median {median(sent) / 1000:.1f} kB, the most {max(sent) / 1000:.1f} "
        f"({max(unpacked) / 1000:.0f} unpacked)"
    )


def processor_seconds(server):
    host = psutil.Process(server.process.pid)
    pages = next(each for each in host.children() if "hosted_pages" in each.cmdline()[-1])
    return [sum(each.cpu_times()[:2]) for each in (host, pages, psutil.Process())]


def draw_awkward_maps():
    boards = (shaped_board(1000, *kind) for kind in product(BORDERS, PLACES))
    times = [milliseconds(lambda board=board: Drawing(board).canvas) / 1000 for board in boards]
    print(f"drawing {len(times)} maps: median {median(times):.1f} s, most {max(times):.1f}")


async def main(home):
    tables = [seat(home, number, people=2) for number in range(TABLES)]
    alone = [seat(home, 1000 + number, people=1) for number in range(len(GAMES))]
    store_resting_games(home)
    jar, unlimited = aiohttp.DummyCookieJar(), aiohttp.TCPConnector(limit=0)
    with Server(home, "--web", 0, "--limit", "per-address=500") as server:
        async with aiohttp.ClientSession(cookie_jar=jar, connector=unlimited) as http:
            for game, (table, names) in zip(GAMES, alone, strict=True):
                await weigh(server, http, game, table, *names)
            empty, pages, latencies = megabytes(server), [], []
            for table, names in tables:
                for number, name in enumerate(names):  # a phone and a desktop
                    browser = Browser.of(name, server, http)
                    pages.append(await browser.visit(f"{table}{'&wide=1' * number}"))
                    await pages[-1].until(lambda: "map" in pages[-1].screen)
            for page in pages:
                await page.send("Point", land=0)
            before, started = processor_seconds(server), perf_counter()
            await asyncio.gather(*(play(p, Random(n), latencies) for n, p in enumerate(pages)))
            took, after = perf_counter() - started, processor_seconds(server)
            print(
                f"{len(pages)} browsers, tap to screen: p50 {median(latencies):.0f} ms, "
                f"p95 {percentile(latencies, 0.95):.0f} ms, of {len(latencies)} in {took:.0f} s"
            )
            loads = (f"{(b - a) / took:.2f}" for a, b in zip(before, after, strict=True))
            print(f"cores used by the tables, the pages and these clients: {', '.join(loads)}")
            print(f"memory: {(megabytes(server) - empty) / len(pages):.2f} MB a browser")
        assert "Traceback" not in server.log, server.log[-3000:]


if __name__ == "__main__":
    with fresh_home() as folder:
        asyncio.run(main(folder))
    draw_awkward_maps()
