"""100 SSH connections at 50 tables beside 5,000 resting slow games, then 200 that come and go."""

import asyncio
from random import Random
from time import perf_counter, time

import psutil

from tests.benchmarks.common import fresh_home, milliseconds, percentile
from tests.support.games import some_match, store_match
from tests.support.hosting import Server, new_key
from whomp.saves.club.codes import key_id
from whomp.saves.match import Terms, TurnTime, new_id

TABLES, RESTING, SECONDS, SIZE = 50, 5000, 40, (120, 40)
ARROWS = "\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A"


def seat_pair(home, number):
    """A game under way for two people and a bot. Returns the people's keys."""
    match, keys = (
        some_match("propaganda", 3, number, rules={"target": "500"}),
        (new_key(), new_key()),
    )
    for seat, key in zip(match.seats, keys, strict=False):
        seat.bot, seat.owner = None, key_id(key.get_fingerprint("sha256"))
    match.terms = Terms(match.seats[0].owner, loading=False)
    store_match(home / "hosted", match)
    return keys


def store_resting_games(home):
    """Ten for each of 500 pairs, with deadlines from a day to three days off."""
    match = some_match("capitals", 3, preset="campaign")
    state, steps = match.table.state, len(match.table.history.steps)
    for number in range(RESTING):
        for index, seat in enumerate(match.seats[:2]):
            seat.bot, seat.owner = None, f"key-{number % 500}-{index}"
            seat.name = seat.owner
        match.id, match.terms = new_id(), Terms(match.seats[0].owner, days=3)
        due = time() + 86_400 * (1 + 2 * number / RESTING)
        match.time = TurnTime(state.round, 0, steps, time(), 0, due, due - 64_800, announced=True)
        store_match(home / "hosted", match)


async def start_and_rest(server):
    starts = []
    for _ in range(3):
        server.process.terminate()
        server.process.wait()
        starts.append(milliseconds(server.start) / 1000)
    print(f"start-up: {min(starts):.2f} to {max(starts):.2f} s")
    await asyncio.sleep(5)  # the fork server is still importing
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    await asyncio.sleep(60)
    print(f"at rest: {sum(process.cpu_times()[:2]) - before:.2f} s of processor time in a minute")


async def hear(visitor, text):
    while text not in visitor.raw:
        visitor.heard.clear()
        await asyncio.wait_for(visitor.heard.wait(), 30)


async def arrive(server, key, first_frames):
    started = perf_counter()
    visitor = await server.visit(key, SIZE)
    await hear(visitor, b"Play alone")
    first_frames.append(perf_counter() - started)
    visitor.send("c")
    await hear(visitor, b"Armies")
    return visitor


async def play(visitor, rng, latencies):
    """About a key a second: the cursor, a dialog, and now and then the end of a phase.

    The key that is timed asks to load, and is refused in words, so that its own frame can be told
    from those that other players cause.
    """
    deadline = perf_counter() + SECONDS
    while perf_counter() < deadline:
        for key in (*rng.choice([*[rng.choices(ARROWS, k=2)] * 3, "ey", "k\r", "m\x7f"]), "l"):
            await asyncio.sleep(rng.uniform(0.5, 1.5))
            visitor.raw, started = b"", perf_counter()
            visitor.send(key)
            if key == "l":
                await hear(visitor, b"Loading is off")
                latencies.append((perf_counter() - started) * 1000)


def megabytes(server):
    process = psutil.Process(server.process.pid)
    return sum(p.memory_full_info().pss for p in (process, *process.children(True))) / 1e6


async def come_and_go(server, keys, count):
    for number in range(count):
        visitor = await arrive(server, keys[number % len(keys)], [])
        visitor.drop() if number % 2 else visitor.connection.close()
    await asyncio.sleep(5)


async def main(home):
    keys = [key for number in range(TABLES) for key in seat_pair(home, number)]
    store_resting_games(home)
    started = perf_counter()
    with Server(home, "--limit", "per-address=200", "--limit", "connections=200") as server:
        print(f"first start-up, with no index or accounts: {perf_counter() - started:.2f} s")
        await start_and_rest(server)
        await come_and_go(server, keys, 2)
        empty, first_frames, latencies = megabytes(server), [], []
        visitors = [await arrive(server, key, first_frames) for key in keys]
        before = psutil.cpu_times()
        await asyncio.gather(*(play(v, Random(n), latencies) for n, v in enumerate(visitors)))
        stolen = (getattr(psutil.cpu_times(), "steal", 0) - getattr(before, "steal", 0)) / SECONDS
        print(f"other machines on this hardware took {stolen:.2f} of a core")
        print(f"first frame: slowest of {len(keys)} {max(first_frames):.2f} s")
        print(
            f"key to frame: p50 {percentile(latencies, 0.5):.0f} ms, "
            f"p95 {percentile(latencies, 0.95):.0f} ms, of {len(latencies)}"
        )
        print(f"memory: {(megabytes(server) - empty) / len(keys):.1f} MB a connection")
        for visitor in visitors:
            visitor.drop()
        await asyncio.sleep(5)
        warm = megabytes(server)
        await come_and_go(server, keys, 200)
        print(f"after 200 more: {megabytes(server):.0f} MB, against {warm:.0f} MB warmed up")
        assert "Traceback" not in server.log, server.log


if __name__ == "__main__":
    with fresh_home() as folder:
        asyncio.run(main(folder))
